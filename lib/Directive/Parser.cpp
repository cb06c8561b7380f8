#include "Directive/Parser.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using llvm::StringRef;
using Words = llvm::SmallVector<StringRef>;

constexpr StringRef ReductionOperators = "+ - * max min & | ^ && ||";

Words wordsOf(StringRef List) {
  Words All;
  llvm::SplitString(List, All);
  return All;
}

std::string quoted(StringRef Text) { return "'" + Text.str() + "'"; }

/// The candidate that Word is a likely misspelling of, if any.
StringRef nearest(StringRef Word, llvm::ArrayRef<StringRef> Candidates) {
  StringRef Best;
  size_t Limit = (Word.size() + 2) / 3 + 1;
  for (const StringRef Candidate : Candidates) {
    const unsigned Distance = Word.edit_distance_insensitive(Candidate);
    if (Distance < Limit && Distance < Word.size() && Candidate != Word) {
      Best = Candidate;
      Limit = Distance;
    }
  }
  // Two letters swapped count as two edits, which is many for a short word.
  for (const StringRef Candidate : Candidates)
    if (Best.empty() && Candidate != Word &&
        std::ranges::is_permutation(Word, Candidate))
      Best = Candidate;
  return Best;
}

/// Each step gives false after it has recorded an error.
class Parser {
public:
  explicit Parser(std::vector<PragmaToken> Tokens)
      : D{.Tokens = std::move(Tokens)} {}

  std::variant<Directive, SyntaxError> run(bool SectionsHaveLengths) {
    if (!matchBrackets() || !parseName() || !parseClauses() || !checkClauses())
      return std::move(Error);
    if (!SectionsHaveLengths)
      readLegacySections();
    return std::move(D);
  }

private:
  Directive D;
  SyntaxError Error;
  unsigned Next = 0;
  /// For an opening bracket, its closing one; for any other token, itself.
  std::vector<unsigned> Closer;

  unsigned size() const { return D.Tokens.size(); }
  StringRef text(unsigned At) const {
    return At < size() ? StringRef(D.Tokens[At].Text) : StringRef();
  }
  bool isWord(unsigned At) const { return At < size() && D.Tokens[At].IsWord; }

  bool fail(unsigned At, std::string Message) {
    Error = {.Token = At, .Message = std::move(Message)};
    return false;
  }

  bool failUnknown(unsigned At, StringRef What,
                   llvm::ArrayRef<StringRef> Known) {
    fail(At, "unknown " + What.str() + " " + quoted(text(At)));
    Error.Replacement = nearest(text(At), Known);
    if (!Error.Replacement.empty())
      Error.Message += "; did you mean " + quoted(Error.Replacement) + "?";
    return false;
  }

  bool matchBrackets() {
    const Words Opening = wordsOf("( [ {");
    const Words Closing = wordsOf(") ] }");
    std::vector<std::pair<unsigned, StringRef>> Open;
    for (unsigned At = 0; At < size(); ++At) {
      Closer.push_back(At);
      if (const auto *Kind = llvm::find(Opening, text(At));
          Kind != Opening.end())
        Open.emplace_back(At, Closing[Kind - Opening.begin()]);
      if (!llvm::is_contained(Closing, text(At)))
        continue;
      if (Open.empty())
        return fail(At, "extraneous " + quoted(text(At)));
      if (Open.back().second != text(At))
        return fail(At, "expected " + quoted(Open.back().second));
      Closer[Open.back().first] = At;
      Open.pop_back();
    }
    return Open.empty() ||
           fail(size(), "expected " + quoted(Open.back().second));
  }

  /// The number of tokens that spell Name at Next; 0 if they do not.
  unsigned match(StringRef Name) const {
    unsigned Count = 0;
    for (const StringRef Word : llvm::split(Name, ' '))
      if (text(Next + Count++) != Word)
        return 0;
    return Count;
  }

  template <class Spec, class Filter>
  const Spec *longestMatch(llvm::ArrayRef<Spec> Table, Filter Allows) const {
    const Spec *Best = nullptr;
    for (const Spec &Row : Table)
      if (Allows(Row) && match(Row.Name) > (Best ? match(Best->Name) : 0))
        Best = &Row;
    return Best;
  }

  /// The second words of the directives whose first is the pragma's.
  Words continuations() const {
    Words All;
    for (const DirectiveSpec &Row : directiveTable())
      if (const auto [First, Second] = Row.Name.split(' ');
          First == text(0) && !Second.empty())
        All.push_back(Second);
    return All;
  }

  bool parseName() {
    if (!isWord(0))
      return fail(0, "expected the name of a directive");
    D.Spec = longestMatch(directiveTable(), [](const auto &) { return true; });
    if (D.Spec) {
      Next = D.Spec->NameIsClause ? 0 : match(D.Spec->Name);
      return true;
    }
    if (const Words Rest = continuations(); !Rest.empty()) {
      fail(1, "expected " + quoted(Rest.front()) + " after " + quoted(text(0)));
      Error.Replacement = nearest(text(1), Rest);
      return false;
    }
    Words Known;
    for (const DirectiveSpec &Row : directiveTable())
      Known.push_back(Row.Name.split(' ').first);
    return failUnknown(0, "directive", Known);
  }

  bool parseClauses() {
    std::optional<unsigned> DeviceType;
    while (Next < size()) {
      if (text(Next) == ",")
        ++Next;
      Clause C;
      if (!parseClause(C))
        return false;
      if (C.Spec->Kind == ClauseKind::DeviceType)
        DeviceType = D.Clauses.size();
      // What names variables holds for every device, wherever it stands.
      if (C.Items.empty() && C.Spec->Kind != ClauseKind::If)
        C.DeviceType = DeviceType;
      D.Clauses.push_back(std::move(C));
    }
    return true;
  }

  bool failClauseName() {
    if (!isWord(Next))
      return fail(Next, "expected a clause");
    Words Known = Next == 1 ? continuations() : Words();
    for (const ClauseSpec &Row : clauseTable()) {
      if (match(Row.Name) != 0)
        return fail(Next, "clause " + quoted(Row.Name) + " is not allowed on " +
                              quoted(D.Spec->Name));
      if (D.is(Row.On) && !Row.Name.contains(' '))
        Known.push_back(Row.Name);
    }
    return failUnknown(Next, "clause", Known);
  }

  bool parseClause(Clause &C) {
    C.Spec = longestMatch(clauseTable(),
                          [&](const ClauseSpec &Row) { return D.is(Row.On); });
    if (!C.Spec)
      return failClauseName();
    const std::string Name = quoted(C.Spec->Name);
    C.Tokens.Begin = Next;
    Next += match(C.Spec->Name);
    if (text(Next) == "(") {
      if (C.Spec->Takes == Arguments::None)
        return fail(Next, Name + " takes no arguments");
      if (!parseArguments(C, {Next + 1, Closer[Next]}))
        return false;
      Next = Closer[Next] + 1;
    } else if (C.Spec->Takes != Arguments::None &&
               !C.Spec->has(ClauseSpec::Optional)) {
      return fail(Next, "expected '(' after " + Name);
    }
    C.Tokens.End = Next;
    return true;
  }

  /// The first Separator outside brackets and `? :`, else the range's end.
  unsigned find(TokenRange Range, StringRef Separator) const {
    unsigned Conditionals = 0;
    for (unsigned At = Range.Begin; At < Range.End; At = Closer[At] + 1) {
      if (Conditionals == 0 && text(At) == Separator)
        return At;
      if (text(At) == "?")
        ++Conditionals;
      else if (text(At) == ":" && Conditionals != 0)
        --Conditionals;
    }
    return Range.End;
  }

  std::vector<TokenRange> split(TokenRange Range) const {
    std::vector<TokenRange> Pieces;
    do {
      Pieces.push_back({Range.Begin, find(Range, ",")});
      Range.Begin = Pieces.back().End + 1;
    } while (Range.Begin <= Range.End);
    return Pieces;
  }

  bool parseArguments(Clause &C, TokenRange Range) {
    switch (C.Spec->Takes) {
    case Arguments::Sections:
      return parseModifiers(C, Range) && parseItems(C, Range);
    case Arguments::Reduction:
      return parseOperator(C, Range) && parseItems(C, Range);
    case Arguments::Names:
      return parseNames(C, Range);
    case Arguments::Condition:
      return parseValue(C, Range, Operand::Condition);
    case Arguments::Integers:
      return parseValues(C, Range, Operand::Integer);
    case Arguments::Sizes:
      return parseValues(C, Range, Operand::Width);
    case Arguments::Integer:
      return parseOnlyValue(C, Range, Operand::Integer);
    case Arguments::Width:
      return parseOnlyValue(C, Range, Operand::Width);
    case Arguments::Count:
      return parseOnlyValue(C, Range, Operand::Count);
    case Arguments::None:
      break;
    }
    return true;
  }

  bool addOperand(Operand::Role Use, TokenRange Range, OperandId &Id) {
    if (Range.empty())
      return fail(Range.Begin, "expected an expression");
    for (const StringRef Stray : {":", ";"})
      if (const unsigned At = find(Range, Stray); At != Range.End)
        return fail(At, "unexpected " + quoted(Stray));
    Id = D.Operands.size();
    D.Operands.push_back({Use, Range});
    return true;
  }

  bool checkLabel(const Clause &C, unsigned At) {
    const Words Labels = wordsOf(C.Spec->Words);
    return llvm::is_contained(Labels, text(At)) ||
           failUnknown(At, "modifier", Labels);
  }

  bool parseValue(Clause &C, TokenRange Range, Operand::Role Use) {
    Clause::Value V;
    if (isWord(Range.Begin) && text(Range.Begin + 1) == ":") {
      if (!checkLabel(C, Range.Begin))
        return false;
      V.Label = text(Range.Begin);
      Range.Begin += 2;
    }
    // In `wait(devnum: d : 1)` a colon, and no comma, ends the first value.
    const unsigned End = V.Label == "devnum" ? find(Range, ":") : Range.End;
    const bool IsStar = C.Spec->Takes == Arguments::Sizes &&
                        text(Range.Begin) == "*" && End == Range.Begin + 1;
    if (!IsStar && !addOperand(Use, {Range.Begin, End}, V.Id))
      return false;
    C.Values.push_back(std::move(V));
    return End == Range.End || parseValue(C, {End + 1, Range.End}, Use);
  }

  bool parseValues(Clause &C, TokenRange Range, Operand::Role Use) {
    return llvm::all_of(split(Range), [&](TokenRange Piece) {
      return parseValue(C, Piece, Use);
    });
  }

  bool parseOnlyValue(Clause &C, TokenRange Range, Operand::Role Use) {
    // A comma after `<` may be that of a template's arguments.
    const unsigned Comma = find(Range, ",");
    if (Comma < find(Range, "<"))
      return fail(Comma, quoted(C.Spec->Name) + " takes one argument");
    return parseValue(C, Range, Use);
  }

  bool parseNames(Clause &C, TokenRange Range) {
    const Words Allowed = wordsOf(C.Spec->Words);
    for (const TokenRange Piece : split(Range)) {
      if (Piece.empty())
        return fail(Piece.Begin, "expected a name");
      C.Words.push_back(D.textOf(Piece));
      if (!Allowed.empty() && !llvm::is_contained(Allowed, C.Words.back()))
        return failUnknown(Piece.Begin, "argument", Allowed);
    }
    return true;
  }

  bool parseOperator(Clause &C, TokenRange &Range) {
    const Words Operators = wordsOf(ReductionOperators);
    const bool HasColon = text(Range.Begin + 1) == ":";
    if (!llvm::is_contained(Operators, text(Range.Begin)))
      return HasColon
                 ? failUnknown(Range.Begin, "reduction operator", Operators)
                 : fail(Range.Begin, "expected a reduction operator and ':'");
    if (!HasColon)
      return fail(Range.Begin + 1, "expected ':' after the reduction operator");
    C.Words.emplace_back(text(Range.Begin));
    Range.Begin += 2;
    return true;
  }

  /// Modifiers tell a device how to copy; they change nothing that is accessed.
  bool parseModifiers(Clause &C, TokenRange &Range) {
    unsigned Last = Range.Begin;
    while (isWord(Last) && text(Last + 1) == ",")
      Last += 2;
    if (!isWord(Last) || text(Last + 1) != ":")
      return true;
    for (; Range.Begin <= Last; Range.Begin += 2) {
      if (!checkLabel(C, Range.Begin))
        return false;
      C.Words.emplace_back(text(Range.Begin));
    }
    return true;
  }

  bool parseItems(Clause &C, TokenRange Range) {
    return llvm::all_of(split(Range), [&](TokenRange Piece) {
      return parseItem(C.Items.emplace_back(), Piece);
    });
  }

  bool opensSection(unsigned At) const {
    return text(At) == "[" && find({At + 1, Closer[At]}, ":") != Closer[At];
  }

  bool parseItem(Item &I, TokenRange Range) {
    unsigned At = Range.Begin;
    while (At < Range.End && !opensSection(At))
      At = Closer[At] + 1;
    if (At == Range.Begin)
      return fail(At, "expected a variable");
    OperandId Base;
    if (!addOperand(Operand::Variable, {Range.Begin, At}, Base))
      return false;
    I.Base = Base.value_or(0);
    for (; At < Range.End; At = Closer[At] + 1) {
      if (text(At) != "[")
        return fail(At, "expected ',' or ')' after an array section");
      if (!parseDimension(I.Dimensions.emplace_back(), {At + 1, Closer[At]}))
        return false;
    }
    return true;
  }

  bool parseDimension(Item::Dimension &Out, TokenRange Range) {
    const unsigned Colon = find(Range, ":");
    if (Colon == Range.End) {
      // A plain subscript is a section of one element.
      const bool IsValid = addOperand(Operand::Integer, Range, Out.Start);
      Out.Limit = Out.Start;
      Out.IsInclusive = true;
      return IsValid;
    }
    const TokenRange Start{Range.Begin, Colon};
    const TokenRange Limit{Colon + 1, Range.End};
    return (Start.empty() || addOperand(Operand::Integer, Start, Out.Start)) &&
           (Limit.empty() || addOperand(Operand::Integer, Limit, Out.Limit));
  }

  /// Legacy schedule clauses combine freely, since each strip-mines the loop.
  bool excludes(ClauseKind A, ClauseKind B) const {
    using enum ClauseKind;
    if (A == Auto && B == Independent)
      return true;
    return A == Seq && D.Spec->Spelling == Dialect::OpenACC &&
           llvm::is_contained({Auto, Independent, Gang, Worker, Vector}, B);
  }

  bool checkPair(const Clause &Earlier, const Clause &Later) {
    if (Earlier.DeviceType != Later.DeviceType)
      return true;
    const ClauseSpec &A = *Earlier.Spec;
    const ClauseSpec &B = *Later.Spec;
    if (&A == &B && A.has(ClauseSpec::Once))
      return fail(Later.Tokens.Begin,
                  "clause " + quoted(B.Name) + " appears more than once");
    if (excludes(A.Kind, B.Kind) || excludes(B.Kind, A.Kind))
      return fail(Later.Tokens.Begin, "clause " + quoted(B.Name) +
                                          " cannot be combined with " +
                                          quoted(A.Name));
    return true;
  }

  bool checkClauses() {
    if (D.is(part::NeedsClause) && D.Clauses.empty())
      return fail(size(), quoted(D.Spec->Name) + " needs a clause");
    for (size_t Later = 0; Later < D.Clauses.size(); ++Later)
      for (size_t Earlier = 0; Earlier < Later; ++Earlier)
        if (!checkPair(D.Clauses[Earlier], D.Clauses[Later]))
          return false;
    return true;
  }

  /// A clause that only OpenACC has shows that its author thinks in lengths.
  void readLegacySections() {
    const auto IsNew = [&](const Clause &C) {
      return C.Spec->has(ClauseSpec::OpenACCOnly) &&
             C.Spec->Name != D.Spec->Name;
    };
    if (llvm::any_of(D.Clauses, IsNew))
      return;
    if (D.is(part::Update))
      D.Bounds = Directive::Either;
    if (D.Spec->Spelling != Dialect::Legacy)
      return;
    D.Bounds = Directive::LastIndices;
    for (Clause &C : D.Clauses)
      for (Item &I : C.Items)
        for (Item::Dimension &Dimension : I.Dimensions)
          Dimension.IsInclusive = true;
  }
};

} // namespace

std::variant<Directive, SyntaxError>
parseDirective(std::vector<PragmaToken> Tokens, bool SectionsHaveLengths) {
  return Parser(std::move(Tokens)).run(SectionsHaveLengths);
}

} // namespace acccc
