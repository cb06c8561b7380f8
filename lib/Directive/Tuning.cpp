#include "Directive/Tuning.h"

#include "Directive/Scanner.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <map>

using llvm::StringRef;

namespace acccc {
namespace {

constexpr std::int64_t MostCount = std::numeric_limits<int>::max();

Scanner::Words keywordsOf(StringRef Name) {
  if (Name == "vector")
    return Scanner::wordsOf(
        "aligned unaligned always assert nontemporal temporal vecremainder "
        "novecremainder mask_readwrite nomask_readwrite dynamic_align "
        "nodynamic_align vectorlength");
  if (Name == "simd")
    return Scanner::wordsOf(
        "vectorlength vectorlengthfor private firstprivate lastprivate linear "
        "reduction assert noassert vecremainder novecremainder");
  return Scanner::wordsOf(Name == "loop_count" ? "min max avg" : "");
}

class TuningParser : Scanner {
public:
  TuningParser(std::vector<PragmaToken> Tokens, ConstantLookup ValueOf)
      : Scanner(Sentinel::Acc, std::move(Tokens)), ValueOf(ValueOf) {}

  std::variant<TuningPragma, SyntaxError> parse() {
    if (matchBrackets() && pragma(text(0)) &&
        (Next == size() || fail(Next, "unexpected " + quoted(text(Next)))))
      return std::move(Out);
    return Error;
  }

private:
  bool pragma(StringRef Name) {
    if (Name == "vector")
      return vector();
    if (Name == "simd")
      return simd();
    if (Name == "loop_count")
      return loopCount();
    if (Name.ends_with("prefetch"))
      return prefetch(Name == "prefetch");
    add({.Kind = Name == "ivdep" ? LoopControl::Ivdep : LoopControl::NoVector},
        Name.str(), 0);
    return true;
  }

  void add(LoopControl Control, std::string Text, unsigned Token) {
    Out.Requests.push_back({.Control = std::move(Control),
                            .Text = std::move(Text),
                            .Token = Token});
  }

  bool accept(StringRef Word) {
    const bool IsThere = text(Next) == Word;
    Next += IsThere ? 1 : 0;
    return IsThere;
  }

  bool expect(StringRef Word) {
    return accept(Word) || fail(Next, "expected " + quoted(Word));
  }

  /// One or more of Item, with commas between them.
  bool list(llvm::function_ref<bool()> Item) {
    do
      if (!Item())
        return false;
    while (accept(","));
    return true;
  }

  bool keyword(StringRef &Word) {
    const Words Known = keywordsOf(text(0));
    Word = text(Next);
    if (Next == size())
      return fail(Next, "expected a clause, such as " + quoted(Known.front()));
    if (!llvm::is_contained(Known, Word))
      return failUnknown(Next, "clause", Known);
    ++Next;
    return true;
  }

  void leaveUnused() {
    Out.Unused.push_back(Next - 1);
    if (text(Next) == "(")
      Next = Closer[Next] + 1;
  }

  bool name(std::string &Name) {
    for (;;) {
      if (!isWord(Next))
        return fail(Next, "expected the name of a variable");
      Name += text(Next++);
      if (!llvm::is_contained({".", "->", "::"}, text(Next)))
        return true;
      Name += text(Next++);
    }
  }

  bool factor(std::int64_t &Value) {
    constexpr unsigned MostNesting = 256;
    if (++Nesting > MostNesting)
      return fail(Next, "the expression is too long");
    if (accept("("))
      return expression(0, Value) && expect(")");
    if (accept("-")) {
      const bool IsValid = factor(Value);
      Value = std::int64_t(-std::uint64_t(Value));
      return IsValid;
    }
    if (isWord(Next)) {
      const std::optional<std::int64_t> Named = ValueOf(text(Next));
      Value = Named.value_or(0);
      if (!Named)
        return fail(Next, quoted(text(Next)) + " is not an integer constant");
    } else if (text(Next).rtrim("uUlL").getAsInteger(0, Value)) {
      return fail(Next, "expected an integer constant");
    }
    ++Next;
    return true;
  }

  static std::optional<std::int64_t> apply(StringRef Operator, std::int64_t X,
                                           std::int64_t Y) {
    if (Operator == "+")
      return llvm::checkedAdd(X, Y);
    if (Operator == "-")
      return llvm::checkedSub(X, Y);
    if (Operator == "*")
      return llvm::checkedMul(X, Y);
    if (Operator == "/" || Operator == "%")
      return Y <= 0 ? std::nullopt
                    : std::optional(Operator == "/" ? X / Y : X % Y);
    if (Y < 0 || Y >= std::numeric_limits<std::int64_t>::digits)
      return std::nullopt;
    return Operator == ">>" ? X >> Y
                            : llvm::checkedMul(X, std::int64_t(1) << Y);
  }

  bool expression(size_t Precedence, std::int64_t &Value) {
    constexpr std::array<StringRef, 3> Operators = {"<< >>", "+ -", "* / %"};
    if (Precedence == Operators.size())
      return factor(Value);
    if (!expression(Precedence + 1, Value))
      return false;
    while (llvm::is_contained(wordsOf(Operators[Precedence]), text(Next))) {
      const unsigned At = Next++;
      std::int64_t Other = 0;
      if (!expression(Precedence + 1, Other))
        return false;
      const std::optional<std::int64_t> Result = apply(text(At), Value, Other);
      if (!Result)
        return fail(At, "this operation has no value in range");
      Value = *Result;
    }
    return true;
  }

  bool number(StringRef What, std::int64_t Least, std::int64_t Most,
              std::int64_t &Value) {
    const unsigned Start = Next;
    Nesting = 0;
    return expression(0, Value) &&
           ((Least <= Value && Value <= Most) ||
            fail(Start, What.str() + " must be from " + llvm::itostr(Least) +
                            " to " + llvm::itostr(Most)));
  }

  bool stores(LoopControl::Request Kind, const std::string &Text) {
    if (!accept("(")) {
      add({.Kind = Kind}, Text, Next - 1);
      return true;
    }
    return list([&] {
             const unsigned At = Next;
             std::string Name;
             const bool IsValid = name(Name);
             add({.Kind = Kind, .Name = Name}, Text + "(" + Name + ")", At);
             return IsValid;
           }) &&
           expect(")");
  }

  bool vector() {
    do {
      StringRef Word;
      if (!keyword(Word))
        return false;
      const std::string Text = "vector " + Word.str();
      if (Word == "assert")
        return fail(Next - 1, "'assert' must follow 'always'");
      if (Word == "always") {
        add({.Kind = LoopControl::Always}, Text, Next - 1);
        Out.Requests.back().Asserts = accept("assert");
      } else if (Word.ends_with("aligned")) {
        add({.Kind = Word == "aligned" ? LoopControl::Aligned
                                       : LoopControl::Unaligned},
            Text, Next - 1);
      } else if (!Word.ends_with("temporal")) {
        leaveUnused();
      } else if (!stores(Word == "temporal" ? LoopControl::NoStream
                                            : LoopControl::Stream,
                         Text)) {
        return false;
      }
    } while (accept(",") || Next != size());
    return true;
  }

  bool length(LoopControl &Control) {
    const unsigned At = Next;
    std::int64_t Lanes = 0;
    if (!number("a vector length", 1, MostCount, Lanes))
      return false;
    Control.Count = std::max(Control.Count, Lanes);
    return llvm::isPowerOf2_64(Lanes) ||
           fail(At, "a vector length must be a power of two");
  }

  bool variable(StringRef Clause) {
    TuningPragma::Variable &V = Out.Variables.emplace_back();
    V.Token = Next;
    V.IsPrivate = Clause.ends_with("private");
    if (!name(V.Name))
      return false;
    if (Clause != "linear" || !accept(":"))
      return true;
    // The optimiser finds the step for itself.
    const unsigned Step = Next;
    while (text(Next) != "," && text(Next) != ")")
      Next = Closer[Next] + 1;
    return Next != Step || fail(Next, "expected a step");
  }

  bool simdClause(StringRef Word, LoopControl &Control) {
    if (!expect("("))
      return false;
    if (Word == "reduction") {
      const Words Known = wordsOf(ReductionOperators);
      if (!llvm::is_contained(Known, text(Next)))
        return failUnknown(Next, "reduction operator", Known);
      ++Next;
      Control.Level |= LoopControl::MayReorder;
      if (!expect(":"))
        return false;
    }
    return list([&] {
             return Word == "vectorlength" ? length(Control) : variable(Word);
           }) &&
           expect(")");
  }

  bool simd() {
    LoopControl Control{.Kind = LoopControl::Simd,
                        .Level = LoopControl::MayAssume};
    bool Asserts = false;
    while (Next != size()) {
      StringRef Word;
      if (!keyword(Word))
        return false;
      if (Word.ends_with("assert"))
        Asserts = Word == "assert";
      else if (Word.ends_with("vecremainder") || Word == "vectorlengthfor")
        leaveUnused();
      else if (!simdClause(Word, Control))
        return false;
      // It limits the lanes that the user vouches for, to an unknown number.
      if (Word == "vectorlengthfor")
        Control.Level &= ~LoopControl::MayAssume;
      accept(",");
    }
    add(Control, "simd", 0);
    Out.Requests.back().Asserts = Asserts;
    return true;
  }

  bool prefetched(bool IsWanted) {
    constexpr std::int64_t MostHint = 7;
    const unsigned Start = Next;
    LoopControl Control{.Kind = IsWanted ? LoopControl::Prefetch
                                         : LoopControl::NoPrefetch,
                        .Count = -1};
    std::int64_t Hint = -1;
    if (Next != size() && !accept("*") && !name(Control.Name))
      return false;
    if (IsWanted && accept(":") &&
        !(number("a prefetch hint", 0, MostHint, Hint) &&
          (!accept(":") ||
           number("a prefetch distance", 0, MostCount, Control.Count))))
      return false;
    Control.Level = int(Hint);
    std::string Text = text(0).str();
    if (Start != Next)
      Text += " " + (Control.Name.empty() ? "*" : Control.Name);
    for (const std::int64_t Given : {Hint, Control.Count})
      if (Given >= 0)
        Text += ":" + llvm::itostr(Given);
    add(Control, Text, Start == Next ? 0 : Start);
    return true;
  }

  bool prefetch(bool IsWanted) {
    return list([&] { return prefetched(IsWanted); });
  }

  /// Of several counts, the mean.
  bool counts(std::int64_t &Mean) {
    const bool IsEnclosed = !accept("=");
    std::int64_t Sum = 0;
    std::int64_t Many = 0;
    if (IsEnclosed && !expect("("))
      return false;
    do {
      if (!number("a loop count", 0, MostCount, Mean))
        return false;
      Sum += Mean;
      ++Many;
    } while (!llvm::is_contained(keywordsOf(text(0)), text(Next + 1)) &&
             accept(","));
    Mean = Sum / Many;
    return !IsEnclosed || expect(")");
  }

  bool loopCount() {
    std::map<StringRef, std::int64_t> Given;
    do {
      const unsigned At = Next;
      StringRef Word = "avg";
      if (isWord(Next) && !keyword(Word))
        return false;
      if (Given.contains(Word))
        return fail(At, "this count is given twice");
      if (!counts(Given[Word]))
        return false;
      std::int64_t Lower = 0;
      for (const StringRef Each : {"min", "avg", "max"})
        if (Given.contains(Each) &&
            std::exchange(Lower, Given[Each]) > Given[Each])
          return fail(At, "the counts must be in the order min, avg, max");
    } while (accept(",") || Next != size());
    LoopControl Control{.Kind = LoopControl::Trips};
    if (Given.contains("avg"))
      Control.Count = Given["avg"];
    else if (Given.contains("max"))
      Control.Count = Given.contains("min") ? (Given["min"] + Given["max"]) / 2
                                            : Given["max"];
    else // A loop that has no upper bound counts as long.
      Control.Count = std::max<std::int64_t>(Given["min"], 128);
    add(Control, "loop_count", 0);
    return true;
  }

  ConstantLookup ValueOf;
  TuningPragma Out;
  unsigned Next = 1;
  unsigned Nesting = 0;
};

} // namespace

llvm::ArrayRef<StringRef> tuningPragmaNames() {
  static constexpr StringRef Names[] = {"ivdep",     "novector", "vector",
                                        "simd",      "prefetch", "noprefetch",
                                        "loop_count"};
  return Names;
}

bool isTuningKeyword(StringRef Name, StringRef Word) {
  return llvm::is_contained(keywordsOf(Name), Word);
}

std::variant<TuningPragma, SyntaxError>
parseTuning(std::vector<PragmaToken> Tokens, ConstantLookup ValueOf) {
  return TuningParser(std::move(Tokens), ValueOf).parse();
}

} // namespace acccc
