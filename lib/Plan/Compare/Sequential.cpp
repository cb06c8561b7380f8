#include "Plan/Compare/Sequential.h"

#include "Analysis/Known.h"
#include "Analysis/Liveness.h"
#include "Plan/Compare/Calls.h"
#include "Plan/Compare/Naming.h"
#include "Plan/Compare/Rounding.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc::compare {
namespace {

int kindOf(Type Ty) {
  switch (Ty.Kind) {
  case Type::Signed:
    return acccc_signed;
  case Type::Real:
    return acccc_real;
  case Type::Complex:
    return acccc_complex;
  case Type::Address:
    return acccc_pointer;
  default:
    return acccc_unsigned;
  }
}

/// The integer that Loop's test watches, or null.
Var counterOf(const Stmt &Loop) {
  VarSet Tested = readIn(Loop.Other);
  addReads(Loop.condition(), Tested);
  const VarSet Changing = common(assignedIn(Loop.Body), liveBefore(Loop));
  for (const Var V : common(Tested, Changing))
    if (V->Ty.isInteger() && !V->IsMadeUp)
      return V;
  return nullptr;
}

/// Whether the Select E picks one of the two values that it compares.
bool isExtreme(const Expr &E) {
  const std::vector<Expr> &X = E->Operands;
  const std::vector<Expr> &Sides = X[0]->Operands;
  return E->Ty.isFloating() && isComparison(X[0]->Kind) &&
         ((same(Sides[0], X[1]) && same(Sides[1], X[2])) ||
          (same(Sides[0], X[2]) && same(Sides[1], X[1])));
}

class Writer {
public:
  Writer(Fragment &F, Assertions &Loops, bool RoundsFreely)
      : F(F), Loops(Loops), Errors(F, RoundsFreely) {}

  Block write(const VarSet &Results) {
    Block Body = F.Body;
    removeDeadCode(Body, Results);
    studyPointers(Body);
    for (const Var V : Results)
      Lines[V] = F.Variables.add("line_of_" + V->Name, IntType);
    Block Code = statements(Body);
    for (const Var V : Results) {
      const Var Access = declare({V->Name}, V->Ty, {}, F.Where);
      put(Access, Errors.ofVariable(V), Code);
      Code.push_back(tell("expect", {read(Access), read(Lines.at(V))}));
    }
    append(Prologue, std::move(Code));
    return std::move(Prologue);
  }

private:
  void studyPointers(const Block &Body) {
    std::map<Var, std::vector<Expr>, VarOrder> Values;
    forEachStmt(Body, [&](const Stmt &S) {
      if (S.Kind == Stmt::Assign && S.Target->Ty.isAddress())
        Values[S.Target].push_back(S.value());
    });
    const VarSet Incoming = liveBefore(Body);
    for (const auto &[V, All] : Values)
      if (V->IsOuter && Incoming.contains(V)) {
        const Var Start = F.Variables.add("start_of_" + V->Name, AddressType);
        Prologue.push_back(assign(Start, read(V)));
        Known.Starts[V] = read(Start);
      } else if (All.size() == 1 && !All[0]->HasLoad && !mayTrap(All[0]) &&
                 !reads(All[0], V)) {
        Known.Values[V] = All[0];
      }
  }

  Var declare(const Naming &Names, Type Ty, Checks Checked,
              const SourceSpan &Where) {
    const Var Access = F.Variables.add("access", AddressType);
    Prologue.push_back(assign(
        Access,
        ask(AddressType, "access",
            {text(Names.Pattern), small(Names.Leading), small(kindOf(Ty)),
             small(Ty.Bytes), small(Checked.Flags), small(Checked.Levels),
             text(Where.File), small(Where.Line)})));
    return Access;
  }

  /// Gives the operands of acccc_compare_load or acccc_compare_store.
  std::vector<Expr> prepare(const Reference *Given, const Expr &Address,
                            Type Ty, Block &Code) {
    const Reference Unnamed{.Text = "a temporary"};
    const Reference &Source = Given ? *Given : Unnamed;
    const Naming Names = nameAccess(Source, Address, Ty, Known);
    Checks Checked = Loops.checksOf(Source, Address);
    if (Ty.Kind == Type::Unsigned && (Source.IsUntyped || isPatching()))
      Checked.Flags |= acccc_any_bytes;
    const Var Access =
        declare(Names, Ty, Checked, Source.Where.Line ? Source.Where : Here);
    for (const auto [Number, Each] : llvm::enumerate(Names.Shape))
      (Each->Kind == Op::Integer ? Prologue : Code)
          .push_back(store(field(read(Access), Number * IndexType.Bytes), Each,
                           ofRuntime()));
    return {read(Access), Address, Names.Base, index(Ty.Bytes)};
  }

  /// Whether the statement sets some bits of a word, and keeps the others.
  bool isPatching() const {
    return Current->Kind == Stmt::Store &&
           Current->value()->Kind == Op::BitOr &&
           Current->value()->Operands[0]->Kind == Op::BitAnd;
  }

  void put(Var Access, const Bounded &Stored, Block &Code) const {
    Code.push_back(store(valueIn(Access), Stored.Value, ofRuntime()));
    if (Stored.Bound)
      Code.push_back(store(boundIn(Access), Stored.Bound, ofRuntime()));
  }

  Bounded fetch(const Expr &Load, Block &Code) {
    const Expr Address = evaluate(Load->Operands[0], Code).Value;
    const std::vector<Expr> Operands =
        prepare(Load->Source.get(), Address, Load->Ty, Code);
    Bounded Result{Errors.hold(
        load(Load->Ty, ask(AddressType, "load", Operands), ofRuntime()), Code)};
    if (Load->Ty.isAddress())
      Known.LoadedFrom[Result.Value->Name] = Address;
    if (Load->Ty.isFloating() && Errors.isNeeded()) {
      Result.Bound = Errors.hold(
          load(DoubleType, boundIn(Operands[0]->Name), ofRuntime()), Code);
      Result.Total = Errors.totalOf(Load, Current);
    }
    return Result;
  }

  /// A variable whose recurrence is asserted away is watched as memory is.
  void watch(Var V, bool IsStore, Block &Code) {
    const Checks Checked = Loops.checksOf(V);
    if (Checked.Levels == 0)
      return;
    Var &Home = Homes[V];
    if (!Home) {
      Home = F.Variables.add("home_of_" + V->Name, AddressType);
      Prologue.push_back(assign(Home, storageFor(index(V->Ty.Bytes))));
    }
    const Var Access = declare({V->Name}, V->Ty, Checked, Here);
    if (IsStore)
      put(Access, {read(V)}, Code);
    Code.push_back(
        tell(IsStore ? "store" : "load",
             {read(Access), read(Home), read(Home), index(V->Ty.Bytes)}));
  }

  Expr storageFor(const Expr &Bytes) {
    return ask(AddressType, "storage",
               {small(Arrays++), convert(IndexType, Bytes)});
  }

  Bounded choose(const Expr &Test, const Expr &Then, const Expr &Else,
                 Block &Code) {
    const Expr Condition = evaluate(Test, Code).Value;
    std::array<Block, 2> Arms;
    const std::array<Bounded, 2> Values = {evaluate(Then, Arms[0]),
                                           evaluate(Else, Arms[1])};
    const Var Result = F.Variables.add("chosen", Then->Ty);
    const Var Bound = Values[0].Bound || Values[1].Bound
                          ? F.Variables.add("bound", DoubleType)
                          : nullptr;
    for (const unsigned Arm : {0, 1}) {
      Arms[Arm].push_back(assign(Result, Values[Arm].Value));
      if (Bound)
        Arms[Arm].push_back(assign(Bound, orZero(Values[Arm].Bound)));
    }
    Code.push_back(ifThen(Condition, std::move(Arms[0]), std::move(Arms[1])));
    return {read(Result), Bound ? read(Bound) : nullptr,
            Values[Values[0].Total.empty() ? 1 : 0].Total};
  }

  /// A close call changes an extreme by no more than the bounds of the two.
  Bounded chooseExtreme(const Expr &E, Block &Code) {
    const Expr &Test = E->Operands[0];
    const Bounded X = evaluate(Test->Operands[0], Code);
    const Bounded Y = evaluate(Test->Operands[1], Code);
    const bool IsInOrder = same(Test->Operands[0], E->Operands[1]);
    Bounded Result{Errors.hold(select(withOperands(Test, {X.Value, Y.Value}),
                                      (IsInOrder ? X : Y).Value,
                                      (IsInOrder ? Y : X).Value),
                               Code)};
    if (X.Bound || Y.Bound)
      Result.Bound = Errors.hold(call(Op::Maths, DoubleType, "fmax",
                                      {orZero(X.Bound), orZero(Y.Bound)}),
                                 Code);
    return Result;
  }

  Bounded evaluate(const Expr &E, Block &Code) {
    const std::vector<Expr> &X = E->Operands;
    switch (E->Kind) {
    case Op::Read:
      watch(E->Name, /*IsStore=*/false, Code);
      return Errors.ofVariable(E->Name);
    case Op::Load:
      return fetch(E, Code);
    case Op::And:
      return choose(X[0], X[1], boolean(false), Code);
    case Op::Or:
      return choose(X[0], boolean(true), X[1], Code);
    case Op::Select:
      return isExtreme(E) ? chooseExtreme(E, Code)
                          : choose(X[0], X[1], X[2], Code);
    default:
      break;
    }
    if (X.empty())
      return {E};
    std::vector<Bounded> Operands;
    Operands.reserve(X.size());
    for (const Expr &Each : X)
      Operands.push_back(evaluate(Each, Code));
    return Errors.apply(E, Operands, Here, Code);
  }

  void assignment(const Stmt &S, Block &Code) {
    const Bounded New = evaluate(S.value(), Code);
    if (const Var Bound = Errors.boundOf(S.Target))
      Code.push_back(assign(Bound, orZero(New.Bound)));
    Code.push_back(assign(S.Target, New.Value, S.Where));
    watch(S.Target, /*IsStore=*/true, Code);
    if (const auto Line = Lines.find(S.Target); Line != Lines.end())
      Code.push_back(
          assign(Line->second,
                 small((Here.File == F.Where.File ? Here : F.Where).Line)));
  }

  void repeat(const Stmt &S, Block &Code) {
    Block Head = statements(S.Other);
    visit(S);
    const Expr Condition = evaluate(S.condition(), Head).Value;
    const std::optional<unsigned> Level =
        S.Loop ? Loops.enter(*S.Loop) : std::nullopt;
    Block Body = statements(S.Body);
    if (S.Loop)
      Loops.leave();
    if (Level) {
      const Var Counter = counterOf(S);
      const SourceSpan &Where = S.Loop->Where;
      Code.push_back(
          tell("loop", {small(*Level), text(Counter ? Counter->Name : ""),
                        text(Where.File), small(Where.Line)}));
      Body.insert(Body.begin(),
                  tell("iteration", {small(*Level),
                                     Counter ? convert(IndexType, read(Counter))
                                             : index(0)}));
    }
    Code.push_back(whileLoop(std::move(Head), Condition, std::move(Body)));
  }

  void visit(const Stmt &S) {
    Current = &S;
    if (S.Where.Line != 0)
      Here = S.Where;
  }

  void statement(const Stmt &S, Block &Code) {
    visit(S);
    if (S.Kind == Stmt::Assign)
      return assignment(S, Code);
    if (S.Kind == Stmt::While)
      return repeat(S, Code);
    if (S.Kind == Stmt::Store) {
      const Bounded New = evaluate(S.value(), Code);
      const Expr Address = evaluate(S.address(), Code).Value;
      const std::vector<Expr> Operands =
          prepare(S.Source.get(), Address, New.Value->Ty, Code);
      put(Operands[0]->Name, New, Code);
      return Code.push_back(tell("store", Operands));
    }
    if (S.Kind == Stmt::Storage) {
      const Expr Bytes = evaluate(S.value(), Code).Value;
      Code.push_back(assign(S.Target, storageFor(Bytes)));
      return append(Code, statements(S.Body));
    }
    Stmt Copy{.Kind = S.Kind, .Where = S.Where, .Label = S.Label};
    for (const Expr &Each : S.Operands)
      Copy.Operands.push_back(evaluate(Each, Code).Value);
    Copy.Body = statements(S.Body);
    Copy.Other = statements(S.Other);
    Code.push_back(std::move(Copy));
  }

  Block statements(const Block &B) {
    Block Code;
    for (const Stmt &S : B)
      statement(S, Code);
    return Code;
  }

  Fragment &F;
  Assertions &Loops;
  Rounding Errors;
  Pointers Known;
  Block Prologue;
  /// For each result, the line that last assigned it.
  std::map<Var, Var, VarOrder> Lines;
  std::map<Var, Var, VarOrder> Homes;
  std::size_t Arrays = 0;
  const Stmt *Current = nullptr;
  SourceSpan Here = F.Where;
};

} // namespace

Block runInShadow(Fragment &F, const VarSet &Results, Assertions &Loops,
                  bool RoundsFreely) {
  return Writer(F, Loops, RoundsFreely).write(Results);
}

} // namespace acccc::compare
