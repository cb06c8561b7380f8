#include "Directive/TaskItems.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using llvm::StringRef;

class ItemParser {
public:
  /// AfterColon is what the second bound of `[a:b]` is.
  ItemParser(Scanner &In, TaskItem &Item, TaskItem::Range::Form AfterColon)
      : In(In), Item(Item), AfterColon(AfterColon) {}

  bool run(TokenRange Range) {
    Item.Tokens = Range;
    if (!parseIterated(Range))
      return false;
    Item.EndOfOperands = In.D.Operands.size();
    return true;
  }

private:
  Scanner &In;
  TaskItem &Item;
  TaskItem::Range::Form AfterColon;

  bool isEnclosed(TokenRange Range, StringRef Bracket) const {
    return !Range.empty() && In.text(Range.Begin) == Bracket &&
           In.Closer[Range.Begin] + 1 == Range.End;
  }

  bool add(Operand::Role Use, TokenRange Range, unsigned &Id) {
    OperandId Added;
    const bool IsValid = In.addOperand(Use, Range, Added);
    Id = Added.value_or(0);
    return IsValid;
  }

  bool parseIterated(TokenRange Range) {
    if (!isEnclosed(Range, "{"))
      return parseData(Range);
    const std::vector<TokenRange> Pieces = In.split(In.inside(Range.Begin));
    if (Pieces.size() == 1)
      return In.fail(Range.End - 1,
                     "expected ',' and an iterator, such as 'i = 0;n'");
    return llvm::all_of(
               llvm::drop_begin(Pieces),
               [&](TokenRange Piece) { return parseIterator(Piece); }) &&
           parseIterated(Pieces.front());
  }

  bool parseIterator(TokenRange Range) {
    const unsigned Name = Range.Begin;
    if (Range.empty() || !In.isWord(Name) || In.text(Name + 1) != "=")
      return In.fail(Name, "expected an iterator, such as 'i = 0;n'");
    TaskItem::Iterator &Out = Item.Iterators.emplace_back();
    Range.Begin += 2;
    const bool IsValid = isEnclosed(Range, "{")
                             ? parseList(In.inside(Range.Begin), Out.List)
                             : parseValues(Range, Out);
    return IsValid && add(Operand::Iterator, {Name, Name + 1}, Out.Name);
  }

  bool parseList(TokenRange Range, std::vector<unsigned> &Out) {
    return llvm::all_of(In.split(Range), [&](TokenRange Piece) {
      return add(Operand::Integer, Piece, Out.emplace_back());
    });
  }

  bool parseValues(TokenRange Range, TaskItem::Iterator &Out) {
    const unsigned Middle = separator(Range);
    if (Middle == Range.End)
      return In.fail(Middle, "expected ':' or ';' in the iterator's range");
    const unsigned End = In.find({Middle + 1, Range.End}, ":");
    Out.Values.Is = In.text(Middle) == ";" ? TaskItem::Range::Length
                                           : TaskItem::Range::LastIndex;
    return In.addOperand(Operand::Integer, {Range.Begin, Middle},
                         Out.Values.Start) &&
           In.addOperand(Operand::Integer, {Middle + 1, End},
                         Out.Values.Limit) &&
           (End == Range.End ||
            In.addOperand(Operand::Integer, {End + 1, Range.End}, Out.Step));
  }

  unsigned separator(TokenRange Range) const {
    return std::min(In.find(Range, ":"), In.find(Range, ";"));
  }

  unsigned firstSection(TokenRange Range) const {
    unsigned At = Range.Begin;
    while (At < Range.End &&
           (In.text(At) != "[" || separator(In.inside(At)) == In.Closer[At]))
      At = In.Closer[At] + 1;
    return At;
  }

  /// Whether Range starts with parentheses around a shape or a section.
  bool startsWithItem(TokenRange Range) const {
    if (Range.empty() || In.text(Range.Begin) != "(")
      return false;
    const TokenRange Inner = In.inside(Range.Begin);
    return In.text(Inner.Begin) == "[" || firstSection(Inner) != Inner.End ||
           startsWithItem(Inner);
  }

  bool parseData(TokenRange Range) {
    if (startsWithItem(Range))
      return parseData(In.inside(Range.Begin)) &&
             parseSteps({In.Closer[Range.Begin] + 1, Range.End});
    for (; !Range.empty() && In.text(Range.Begin) == "[";
         Range.Begin = In.Closer[Range.Begin] + 1)
      if (!add(Operand::Integer, In.inside(Range.Begin),
               Item.Shape.emplace_back()))
        return false;
    const unsigned Section = firstSection(Range);
    if (Section == Range.Begin)
      return In.fail(Section, "expected a variable");
    if (Section != Range.End && !Item.Shape.empty())
      return In.fail(Section, "a section of a shaped pointer needs "
                              "parentheses, as in '([n]p)[i;k]'");
    if (Section != Range.End && In.text(Range.Begin) == "*")
      return In.fail(Range.Begin, "a section cannot be dereferenced; write "
                                  "'(*p)[i;n]' or 'p[i;n][0]'");
    return add(Operand::Variable, {Range.Begin, Section}, Item.Base) &&
           parseSteps({Section, Range.End});
  }

  bool parseSteps(TokenRange Range) {
    while (!Range.empty()) {
      TaskItem::Step &Step = Item.Steps.emplace_back();
      if (!parseStep(Range, Step))
        return false;
      Range.Begin = Step.Tokens.End;
      if (Item.Steps.size() < Item.Shape.size())
        continue;
      Step.Result = In.D.Operands.size();
      In.D.Operands.push_back(
          {Operand::Prefix, {Item.Tokens.Begin, Step.Tokens.End}});
    }
    return true;
  }

  bool parseStep(TokenRange Range, TaskItem::Step &Out) {
    const unsigned At = Range.Begin;
    if (In.text(At) == "[") {
      Out.Tokens = {At, In.Closer[At] + 1};
      return parseSubscript(In.inside(At), Out.Subscript);
    }
    if (In.text(At) != "." && In.text(At) != "->")
      return In.fail(At, "expected ',' or ')' after an array section");
    if (Item.Steps.size() <= Item.Shape.size())
      return In.fail(At,
                     "expected a subscript for each dimension of the shape");
    if (At + 1 == Range.End || !In.isWord(At + 1))
      return In.fail(At + 1, "expected the name of a member");
    Out.Tokens = {At, At + 2};
    Out.IsMember = true;
    return true;
  }

  bool parseSubscript(TokenRange Range, TaskItem::Range &Out) {
    const unsigned Middle = separator(Range);
    if (Middle == Range.End)
      return In.addOperand(Operand::Integer, Range, Out.Start);
    Out.Is = In.text(Middle) == ";" ? TaskItem::Range::Length : AfterColon;
    const TokenRange Start{Range.Begin, Middle};
    const TokenRange Limit{Middle + 1, Range.End};
    return (Start.empty() ||
            In.addOperand(Operand::Integer, Start, Out.Start)) &&
           (Limit.empty() || In.addOperand(Operand::Integer, Limit, Out.Limit));
  }
};

/// Takes `+:` or `name:` off the front of Range.
bool parseOperator(Scanner &In, Clause &C, TokenRange &Range) {
  const unsigned Colon = In.find(Range, ":");
  if (Colon == Range.End || Colon == Range.Begin)
    return In.fail(Range.Begin, "expected a reduction operator and ':'");
  const Scanner::Words Operators = Scanner::wordsOf(ReductionOperators);
  C.Words.push_back(In.D.textOf({Range.Begin, Colon}));
  if (!In.isWord(Colon - 1) && !llvm::is_contained(Operators, C.Words.back()))
    return In.failUnknown(Range.Begin, "reduction operator", Operators);
  Range.Begin = Colon + 1;
  return true;
}

/// Takes `in:` or `weak, in:` off the front of Range, and makes C that clause.
bool parseKind(Scanner &In, Clause &C, TokenRange &Range) {
  const unsigned Colon = In.find(Range, ":");
  if (Colon == Range.End || Colon == Range.Begin)
    return In.fail(Range.Begin, "expected a kind of dependence and ':'");
  std::string Name;
  for (const TokenRange Piece : In.split({Range.Begin, Colon})) {
    const std::string Word = In.D.textOf(Piece);
    Name.insert(Word == "weak" ? 0 : Name.size(), Word);
  }
  Scanner::Words Known;
  for (const ClauseSpec &Row : taskClauseTable()) {
    if (!ordersTasks(Row.Kind) || Row.Takes != Arguments::TaskItems ||
        !In.D.is(Row.On))
      continue;
    Known.push_back(Row.Name);
    if (Row.Name == Name)
      C.Spec = &Row;
  }
  Range.Begin = Colon + 1;
  return C.Spec->Takes != Arguments::Depend ||
         In.failUnknown(Colon - 1, "kind of dependence", Known);
}

} // namespace

bool parseTaskItems(Scanner &In, Clause &C, TokenRange Range) {
  const Arguments Takes = C.Spec->Takes;
  if ((Takes == Arguments::TaskReduction && !parseOperator(In, C, Range)) ||
      (Takes == Arguments::Depend && !parseKind(In, C, Range)))
    return false;
  const TaskItem::Range::Form AfterColon = Takes == Arguments::Depend
                                               ? TaskItem::Range::Length
                                               : TaskItem::Range::LastIndex;
  return llvm::all_of(In.split(Range), [&](TokenRange Piece) {
    return ItemParser(In, C.TaskItems.emplace_back(), AfterColon).run(Piece);
  });
}

bool parseSchedule(Scanner &In, Clause &C, TokenRange Range) {
  if (const unsigned Colon = In.find(Range, ":"); Colon != Range.End)
    Range.Begin = Colon + 1;
  StringRef Kind = In.text(Range.Begin);
  for (const StringRef Prefix : {"ompss_", "omp_", "openmp_"})
    Kind.consume_front(Prefix);
  const Scanner::Words Known = Scanner::wordsOf(C.Spec->Words);
  if (!llvm::is_contained(Known, Kind))
    return In.failUnknown(Range.Begin, "schedule", Known);
  C.Words.emplace_back(Kind);
  if (++Range.Begin == Range.End)
    return true;
  if (In.text(Range.Begin) != ",")
    return In.fail(Range.Begin, "expected ',' or ')' after the schedule");
  return In.addOperand(Operand::Integer, {Range.Begin + 1, Range.End},
                       C.Values.emplace_back().Id);
}

} // namespace acccc
