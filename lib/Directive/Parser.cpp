#include "Directive/Parser.h"

#include "Directive/TaskItems.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using llvm::StringRef;

class Parser : Scanner {
public:
  using Scanner::Scanner;

  std::variant<Directive, SyntaxError> run(bool SectionsHaveLengths) {
    if (!matchBrackets() || !parseName() || !parseClauses() || !checkClauses())
      return std::move(Error);
    if (!SectionsHaveLengths && !isOmpSs())
      readLegacySections();
    return std::move(D);
  }

private:
  unsigned Next = 0;

  bool isOmpSs() const { return D.Family != Sentinel::Acc; }
  llvm::ArrayRef<DirectiveSpec> directives() const {
    return isOmpSs() ? taskDirectiveTable() : directiveTable();
  }
  llvm::ArrayRef<ClauseSpec> clauses() const {
    return isOmpSs() ? taskClauseTable() : clauseTable();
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
    for (const DirectiveSpec &Row : directives())
      if (const auto [First, Second] = Row.Name.split(' ');
          First == text(0) && !Second.empty())
        All.push_back(Second);
    return All;
  }

  bool parseName() {
    if (!isWord(0))
      return fail(0, "expected the name of a directive");
    D.Spec = longestMatch(directives(), [](const auto &) { return true; });
    if (D.Spec) {
      Next = D.Spec->NameIsClause ? 0 : match(D.Spec->Name);
      if (D.is(part::Foreign))
        Next = size();
      return true;
    }
    if (const Words Rest = continuations(); !Rest.empty()) {
      fail(1, "expected " + quoted(Rest.front()) + " after " + quoted(text(0)));
      Error.Replacement = nearest(text(1), Rest);
      return false;
    }
    Words Known;
    for (const DirectiveSpec &Row : directives())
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
      if (C.Spec->Kind == ClauseKind::DeviceType && !D.is(part::Setting))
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
    for (const ClauseSpec &Row : clauses()) {
      if (match(Row.Name) != 0)
        return fail(Next, "clause " + quoted(Row.Name) + " is not allowed on " +
                              quoted(D.Spec->Name));
      if (D.is(Row.On) && !Row.Name.contains(' '))
        Known.push_back(Row.Name);
    }
    return failUnknown(Next, "clause", Known);
  }

  bool parseClause(Clause &C) {
    C.Spec = longestMatch(clauses(),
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
    case Arguments::TaskItems:
    case Arguments::TaskReduction:
    case Arguments::Depend:
      return parseTaskItems(*this, C, Range);
    case Arguments::Expressions:
      return parseValues(C, Range, Operand::Variable);
    case Arguments::Schedule:
      return parseSchedule(*this, C, Range);
    case Arguments::Text:
      return !Range.empty() || fail(Range.Begin, "expected an argument");
    case Arguments::None:
      break;
    }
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
    if (!V.Label.empty() && C.Spec->Kind == ClauseKind::Wait &&
        C.Values.size() > (V.Label == "queues" && !C.Values.empty() &&
                           C.Values.front().Label == "devnum"))
      return fail(Range.Begin - 2,
                  quoted(V.Label) + " must come before the queues");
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
    if ((A == Auto && B == Independent) || (A == CopyDeps && B == NoCopyDeps) ||
        (A == NdRange && B == Grid) || (A == GrainSize && B == NumTasks))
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
    if (D.is(part::NeedsClause | part::Release) && D.Clauses.empty())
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
parseDirective(Sentinel Family, std::vector<PragmaToken> Tokens,
               bool SectionsHaveLengths) {
  return Parser(Family, std::move(Tokens)).run(SectionsHaveLengths);
}

} // namespace acccc
