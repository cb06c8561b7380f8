#include "Analysis/Evidence/Naming.h"

#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::optional<std::string> numberOf(const Expr &E, const Known &Values) {
  const Expr Value = substitute(E, Values.Values);
  if (Value->Kind != Op::Integer)
    return std::nullopt;
  return llvm::itostr(std::int64_t(Value->Value));
}

bool holds(const Block &B, const Stmt *Site) {
  return anyStmt(B, [&](const Stmt &S) { return &S == Site; });
}

/// The subscripts that lead to Address, innermost first. Null stands for one
/// that cannot be told from the extents that it is multiplied by.
std::vector<Expr> subscriptsOf(Expr Address) {
  std::vector<Expr> Subscripts;
  Wide Inner = 0;
  for (; Address->Kind == Op::Advance || Address->Kind == Op::Field ||
         Address->Kind == Op::Load;
       Address = Expr(Address->Operands[0])) {
    if (Address->Kind != Op::Advance) {
      Inner = 0;
      continue;
    }
    Expr Count = Address->Operands[1];
    // The rows of an array of variable length are counted in elements.
    if (std::exchange(Inner, Address->Value) == Address->Value)
      Count = Count->Kind == Op::Mul && Count->Operands[1]->Kind != Op::Integer
                  ? Count->Operands[0]
                  : nullptr;
    Subscripts.push_back(std::move(Count));
  }
  return Subscripts;
}

/// Whether a subscript of a row of fixed length is beyond that row's ends.
bool isOutsideRow(const Expr &Address, const Known &Values) {
  return anyNode(Address, [&](const Expr &E) {
    if (E->Kind != Op::Advance || E->Operands[0]->Kind != Op::Advance ||
        E->Operands[0]->Value <= E->Value)
      return false;
    const Expr Column = substitute(E->Operands[1], Values.Values);
    return Column->Kind == Op::Integer &&
           (Column->Value < 0 ||
            Column->Value * E->Value >= E->Operands[0]->Value);
  });
}

/// The length of the brackets that Text starts with, and what is in them.
size_t bracketsOf(llvm::StringRef Text) {
  int Depth = 0;
  for (const auto &[At, C] : llvm::enumerate(Text))
    if (C == '[')
      ++Depth;
    else if (C == ']' && --Depth == 0)
      return At + 1;
  return Text.size();
}

} // namespace

std::string userNameOf(Symbol S, const Nest &N) {
  const Var V = N.variableOf(S);
  return V && V->Ty.isInteger() && !V->IsMadeUp ? V->Name : "";
}

std::string counterNameOf(const Level &L) {
  const Var V = L.Loop->Target;
  if (!V || L.Loop->Loop->IsInlined)
    return "";
  const auto FollowsIt = [&](const Stmt &S) {
    return S.Target && !S.Target->IsMadeUp && S.Target->Name == V->Name;
  };
  return !V->IsMadeUp || llvm::any_of(L.Loop->Body, FollowsIt) ? V->Name : "";
}

std::string tupleOf(const std::vector<std::string> &Items) {
  return Items.size() == 1 ? Items[0] : "(" + llvm::join(Items, ", ") + ")";
}

SampleNames::SampleNames(const Block &Code, const Known &OnEntry, const Nest &N,
                         const SamplePoint &Sample)
    : Code(Code), OnEntry(OnEntry), N(N), Sample(Sample) {
  for (const auto &[Column, Value] : Sample.Values)
    if (const Var V = N.variableOf(Column.second[0]); V && V->Ty.isInteger())
      AtStart.Values[V] = integer(V->Ty, Value);
  const Substitution Parameters = AtStart.Values;
  for (const auto &[V, Value] : OnEntry.Values)
    if (V->Ty.isInteger())
      AtStart.Values.try_emplace(V, substitute(Value, Parameters));
}

void SampleNames::enter(const Level &L, int Instance, Known &Values) const {
  const Stmt &Loop = *L.Loop;
  const std::optional<Wide> Value = Sample.valueOf(L.Counter, Instance);
  Expr Counter;
  if (Loop.Target && Value)
    Counter = L.IsDirect ? integer(Loop.Target->Ty, *Value)
                         : substitute(counterAfter(Loop, index(*Value)),
                                      Values.Values);
  Values = Values.inBody(Loop);
  if (Counter)
    Values.Values[Loop.Target] = Counter;
}

void SampleNames::walkTo(const Block &B, const Stmt *Site, const Point &At,
                         int Instance, Known &Values) const {
  for (const Stmt &S : B) {
    if (&S == Site)
      return;
    const bool IsInBody = holds(S.Body, Site);
    if (!IsInBody && !holds(S.Other, Site)) {
      Values.pass(S);
      continue;
    }
    if (const auto L = std::ranges::find(At.Loops, &S, &Level::Loop);
        L != At.Loops.end())
      enter(*L, Instance, Values);
    return walkTo(IsInBody ? S.Body : S.Other, Site, At, Instance, Values);
  }
}

void SampleNames::stateStart(const Level &L, const Point &At, int Instance) {
  Known Formulas{.Values = OnEntry.Values};
  walkTo(Code, L.Loop, At, Instance, Formulas);
  const Expr Start = substitute(L.Loop->begin(), Formulas.Values);
  for (Symbol S = 0; S < N.Symbols.next(); ++S)
    if (!userNameOf(S, N).empty() && reads(Start, N.variableOf(S)))
      Stated.insert(S);
}

std::string SampleNames::iteration(const Point &At, int Instance) {
  std::vector<std::string> Names;
  std::vector<std::string> Numbers;
  for (const Level &L : At.Loops) {
    const std::string Name = counterNameOf(L);
    if (Name.empty())
      break;
    Known Values = AtStart;
    walkTo(Code, L.Loop, At, Instance, Values);
    enter(L, Instance, Values);
    // The test of `i-- > 0` changes the counter before the body sees it.
    Var Counter = L.Loop->Target;
    for (const Stmt &S : L.Loop->Body) {
      if (S.Kind != Stmt::Assign || !isPlain(S.value()))
        break;
      Values.pass(S);
      if (S.Target->Name == Name && !S.Target->IsMadeUp)
        Counter = S.Target;
    }
    const std::optional<std::string> Number = numberOf(read(Counter), Values);
    if (!Number || Counter->IsMadeUp)
      break;
    Names.push_back(Name);
    Numbers.push_back(*Number);
    stateStart(L, At, Instance);
  }
  if (!Names.empty())
    return tupleOf(Names) + " = " + tupleOf(Numbers);
  // The root's first iteration may depend on parameters.
  const Level &Root = At.Loops[0];
  stateStart(Root, At, Instance);
  Known Values = AtStart;
  walkTo(Code, Root.Loop, At, Instance, Values);
  const Expr Counter =
      index(Sample.valueOf(Root.Counter, Instance).value_or(0));
  const Expr First =
      Root.IsDirect ? convert(IndexType, Root.Loop->begin()) : index(0);
  const std::optional<std::string> Number = numberOf(
      binary(Op::Add, binary(Op::Sub, Counter, First), index(1)), Values);
  return Number ? "number " + *Number : "";
}

std::optional<std::string> SampleNames::element(const Access &A, int Instance) {
  llvm::StringRef Rest = A.Source->Text;
  if (!Rest.consume_front(A.Source->Name) || !Rest.starts_with("["))
    return std::nullopt;
  Known Values = AtStart;
  walkTo(Code, A.Site, A.At, Instance, Values);
  LeavesRow |= isOutsideRow(A.Address, Values);
  std::vector<Expr> Subscripts = subscriptsOf(A.Address);
  VarSet Used;
  std::string Text = A.Source->Name;
  while (!Rest.empty()) {
    const size_t Length = Rest[0] == '[' ? bracketsOf(Rest) : 1;
    const llvm::StringRef Part = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
    // A subscript of zero leaves no trace in the address.
    if (Length == 1 || Part == "[0]") {
      Text += Part;
      continue;
    }
    if (Subscripts.empty())
      return std::nullopt;
    const Expr Subscript = Subscripts.back();
    Subscripts.pop_back();
    if (llvm::all_of(Part.drop_front().drop_back(), llvm::isDigit)) {
      Text += Part;
      continue;
    }
    const auto Number = Subscript ? numberOf(Subscript, Values) : std::nullopt;
    if (!Number)
      return std::nullopt;
    Text += "[" + *Number + "]";
    addReads(Subscript, Used);
  }
  if (!Subscripts.empty())
    return std::nullopt;
  // The extents of an array are in its offsets, but not in its subscripts.
  VarSet Extents;
  addReads(A.Address, Extents);
  Extents = without(std::move(Extents), Used);
  std::set<Symbol> Needed = parametersOf(A.Offset);
  for (auto Row = N.Rows.find(A.Base); Row != N.Rows.end();
       Row = N.Rows.find(Row->second.first))
    Needed.merge(parametersOf(Row->second.second));
  std::erase_if(Needed, [&](Symbol S) {
    return N.variableOf(S) && Extents.contains(N.variableOf(S));
  });
  if (llvm::any_of(Needed, [&](Symbol S) { return userNameOf(S, N).empty(); }))
    return std::nullopt;
  Stated.merge(Needed);
  return Text;
}

std::set<Symbol> SampleNames::parametersOf(const Polynomial &P) const {
  std::set<Symbol> Seen;
  for (Facts Pending{P}; !Pending.empty();) {
    const Polynomial Next = Pending.back();
    Pending.pop_back();
    Next.anySymbol([&](Symbol S) {
      const SymbolInfo &Info = N.Symbols[S];
      if (!Seen.insert(S).second)
        return false;
      Pending = std::move(Pending) + Info.Operands + Info.Holds;
      for (const SymbolInfo::Case &Each : Info.Cases)
        Pending = std::move(Pending) + Each.When + Facts{Each.Value};
      return false;
    });
  }
  std::erase_if(Seen, [&](Symbol S) {
    return N.Symbols[S].Kind != SymbolInfo::Parameter;
  });
  return Seen;
}

bool SampleNames::state(const Polynomial &P) {
  bool IsNamed = true;
  for (const Symbol S : parametersOf(P))
    if (userNameOf(S, N).empty())
      IsNamed = false;
    else
      Stated.insert(S);
  return IsNamed;
}

std::string SampleNames::given() const {
  std::vector<std::string> Values;
  for (const Symbol S : Stated)
    if (const std::optional<Wide> Value = Sample.valueOf(S, 0))
      Values.push_back(userNameOf(S, N) + " = " +
                       llvm::itostr(std::int64_t(*Value)));
  return llvm::join(Values, " and ");
}

} // namespace acccc
