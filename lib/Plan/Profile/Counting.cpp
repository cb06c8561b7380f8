#include "Plan/Profile/Counting.h"

#include "Analysis/Addresses/Accesses.h"
#include "Analysis/Measures/Tally.h"
#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Expr amount(double Number) { return floating(DoubleType, Number); }

bool isAmount(const Expr &E, double Number) {
  return E->Kind == Op::Floating && E->Number == Number;
}

/// Either may be null, for nothing.
Expr plus(const Expr &X, const Expr &Y) {
  if (!X || (Y && isAmount(X, 0)))
    return Y;
  if (!Y || isAmount(Y, 0))
    return X;
  return X->Kind == Op::Floating && Y->Kind == Op::Floating
             ? amount(double(X->Number + Y->Number))
             : binary(Op::Add, X, Y);
}

Expr times(const Expr &Trips, const Expr &Each) {
  if (Trips->Kind == Op::Floating && Each->Kind == Op::Floating)
    return amount(double(Trips->Number * Each->Number));
  return isAmount(Each, 0)   ? Each
         : isAmount(Each, 1) ? Trips
                             : binary(Op::Mul, Trips, Each);
}

Expr asAmount(const Expr &Count) {
  return Count->Kind == Op::Integer ? amount(double(Count->Value))
                                    : convert(DoubleType, Count);
}

std::array<Expr *, 3> figuresOf(WorkCount &W) {
  return {&W.Iterations, &W.Operations, &W.Bytes};
}

WorkCount nothing() { return {.Operations = amount(0), .Bytes = amount(0)}; }

void add(WorkCount &Sum, WorkCount Part) {
  append(Sum.Code, std::move(Part.Code));
  for (const auto [Total, Own] : llvm::zip(figuresOf(Sum), figuresOf(Part)))
    *Total = plus(*Total, *Own);
  Sum.IsWhole &= Part.IsWhole;
}

bool dependsOn(const WorkCount &W, const VarSet &Vars) {
  VarSet Read = readIn(W.Code);
  for (const Expr &Each : {W.Iterations, W.Operations, W.Bytes})
    if (Each)
      addReads(Each, Read);
  return !common(Read, Vars).empty();
}

/// The count evaluates only what the program would, with the same values. So it
/// can neither fault nor take longer than the loops themselves.
class WorkCounter {
public:
  WorkCounter(const Block &Whole, bool MayLoad, VariablePool &Variables)
      : MayLoad(MayLoad), Variables(Variables), Changing(assignedIn(Whole)) {
    forEachStmt(Whole, [&](const Stmt &S) {
      if (S.Kind == Stmt::Store && llvm::none_of(Stores, [&](const Stmt *Old) {
            return Old->value()->Ty == S.value()->Ty &&
                   isUntyped(*Old) == isUntyped(S);
          }))
        Stores.push_back(&S);
    });
  }

  WorkCount walk(const Block &B) {
    WorkCount Sum = nothing();
    for (const Stmt &S : B) {
      if (S.Kind == Stmt::Assume)
        continue;
      const bool WasSure = IsSure;
      add(Sum, walk(S));
      IsSure = WasSure && !leavesEarly(S);
      const Tally Own = tallyOf(withoutCells(S));
      add(Sum, {.Operations = amount(double(Own.Operations)),
                .Bytes = amount(double(Own.Bytes))});
    }
    return Sum;
  }

private:
  static bool isUntyped(const Stmt &Store) {
    return !Store.Source || Store.Source->IsUntyped;
  }

  /// Sizes and pointers at fixed addresses are kept in variables by the time
  /// that a loop is planned, so they count nowhere.
  Stmt withoutCells(const Stmt &S) const {
    Stmt Own{.Kind = S.Kind};
    for (const Expr &Operand : S.Operands)
      Own.Operands.push_back(rewrite(Operand, [&](const Expr &E) {
        const bool IsCell =
            E->Kind == Op::Load && E->Ty.isDiscrete() && !readsAny(E, Changing);
        return IsCell ? call(Op::Runtime, E->Ty, "", {}) : nullptr;
      }));
    return Own;
  }

  bool isSteady(const Expr &Load) const {
    return MayLoad && !isAtomic(Load) &&
           llvm::none_of(Stores, [&](const Stmt *S) {
             return typesMayAlias(Load->Ty, Load->Source.get(), S->value()->Ty,
                                  S->Source.get());
           });
  }

  /// E in terms of the start and of Counters; null if that cannot be done.
  Expr resolve(const Expr &E) const {
    constexpr unsigned MostNodes = 200;
    if (!IsSure || E->Size > MostNodes || anyNode(E, [&](const Expr &Node) {
          if (Node->Kind == Op::Read)
            return Values.contains(Node->Name) && !Values.at(Node->Name);
          return Node->Kind == Op::PureCall || Node->Kind == Op::Runtime ||
                 (Node->Kind == Op::Load && !isSteady(Node));
        }))
      return nullptr;
    const Expr Result = substitute(E, Values);
    return Result->Size <= MostNodes ? Result : nullptr;
  }

  /// To follow such a value would be another pass over the data.
  bool loadsAnew(const Expr &E) const {
    return anyNode(E, [&](const Expr &Node) {
      return Node->Kind == Op::Load && readsAny(Node, Counters);
    });
  }

  void forget(const Stmt &S) {
    for (const Var V : assignedIn(S))
      Values[V] = nullptr;
  }

  WorkCount walk(const Stmt &S) {
    if (S.Kind == Stmt::Assign) {
      Values[S.Target] =
          S.Target->Ty.isDiscrete() ? resolve(S.value()) : nullptr;
      return nothing();
    }
    if (S.Target)
      Values[S.Target] = nullptr;
    WorkCount Result = S.isLoop()           ? loop(S)
                       : S.Kind == Stmt::If ? branch(S)
                                            : walk(S.Body);
    forget(S);
    return Result;
  }

  /// The figures of Part, summed over each time that Wrap runs it.
  WorkCount summed(WorkCount Part, llvm::function_ref<Stmt(Block)> Wrap) {
    WorkCount Sum{.IsWhole = Part.IsWhole};
    for (const auto [Total, Own] : llvm::zip(figuresOf(Sum), figuresOf(Part))) {
      *Total = *Own;
      if (!*Own || isAmount(*Own, 0))
        continue;
      const Var V = Variables.add("count", DoubleType);
      Sum.Code.push_back(assign(V, amount(0)));
      Part.Code.push_back(assign(V, plus(read(V), *Own)));
      *Total = read(V);
    }
    Sum.Code.push_back(Wrap(std::move(Part.Code)));
    return Sum;
  }

  WorkCount onlyIf(const Expr &Condition, WorkCount Part) {
    return summed(std::move(Part), [&](Block Code) {
      return ifThen(Condition, std::move(Code));
    });
  }

  /// The figures of Body, summed over Loop. The middle trip of a stretch stands
  /// for all of it, which is exact if the figures grow evenly. The first and
  /// the last trip are often special, and stand alone.
  WorkCount sampled(const Stmt &Loop, WorkCount Body) {
    constexpr int FewestStretches = 16;
    // The iterations that pay for a sample, which may itself take many.
    const int Paying = (hasLoop(Body.Code) ? FewestStretches : 1) << 14;
    const Var Trips = Variables.add("trips", IndexType);
    const Var Done = Variables.add("done", IndexType);
    const Var Width = Variables.add("width", IndexType);
    const Var Last = Variables.add("sample", DoubleType);
    const Expr One = index(1);

    Body.Code.insert(
        Body.Code.begin(),
        assign(Loop.Target,
               counterAfter(Loop,
                            binary(Op::Add, read(Done),
                                   binary(Op::Div, read(Width), index(2))))));
    Body.Code.push_back(assign(Last, Body.Iterations));
    for (Expr *Each : figuresOf(Body))
      *Each = times(asAmount(read(Width)), *Each);

    const Expr Cheap =
        select(binary(Op::Less, read(Last), amount(Paying)),
               binary(Op::Div, index(Paying),
                      binary(Op::Max, convert(IndexType, read(Last)), One)),
               One);
    const Expr Room =
        binary(Op::Sub, binary(Op::Sub, read(Trips), read(Done)), index(2));
    const Expr Widest = binary(
        Op::Min, binary(Op::Div, read(Trips), index(FewestStretches)), Room);
    // An odd stretch has a middle.
    const Expr Next = binary(
        Op::BitOr, binary(Op::Max, binary(Op::Min, Cheap, Widest), One), One);

    WorkCount Sum = summed(std::move(Body), [&](Block Code) {
      Code.push_back(assign(Done, binary(Op::Add, read(Done), read(Width))));
      Code.push_back(assign(Width, Next));
      Stmt Samples = whileLoop({}, binary(Op::Less, read(Done), read(Trips)),
                               std::move(Code));
      Samples.Vector.Kind = VectorHint::Never;
      return Samples;
    });
    Sum.Code.insert(Sum.Code.begin(),
                    {assign(Trips, tripsOf(Loop)), assign(Done, index(0)),
                     assign(Width, One)});
    return Sum;
  }

  /// Both arms count, unless they hold loops and the choice is known.
  WorkCount branch(const Stmt &S) {
    Expr Test =
        hasLoop(S.Body) || hasLoop(S.Other) ? resolve(S.condition()) : nullptr;
    if (Test && loadsAnew(Test))
      Test = nullptr;
    const Stmt *Outer = std::exchange(Parent, nullptr);
    WorkCount Sum = nothing();
    for (const Block *Arm : {&S.Body, &S.Other}) {
      if (Arm->empty())
        continue;
      IsSure = Test != nullptr;
      WorkCount Part = walk(*Arm);
      forget(S);
      add(Sum, !Test ? std::move(Part)
                     : onlyIf(Arm == &S.Body ? Test : unary(Op::Not, Test),
                              std::move(Part)));
    }
    Parent = Outer;
    return Sum;
  }

  /// Where each row starts at the end of the last, as in a sparse matrix, the
  /// first and the last give their mean length. Null for any other loop.
  Expr meanTrips(const Stmt &Row) const {
    if (!Parent || Parent->Step != 1 || Row.Step != 1)
      return nullptr;
    const Var Counter = Parent->Target;
    const auto At = [&](const Expr &Bound, const Expr &Value) {
      return substitute(Bound, {{Counter, Value}});
    };
    const Expr One = integer(Counter->Ty, 1);
    if (!same(At(Row.begin(), binary(Op::Add, read(Counter), One)), Row.end()))
      return nullptr;
    const Stmt All =
        forLoop(Row.Target, At(Row.begin(), Parent->begin()),
                At(Row.end(), binary(Op::Sub, Parent->end(), One)), 1, {});
    return binary(Op::Div, asAmount(tripsOf(All)), asAmount(tripsOf(*Parent)));
  }

  WorkCount loop(const Stmt &S) {
    WorkCount Unknown = nothing();
    Unknown.IsWhole = false;
    const bool IsPlain = S.Kind == Stmt::For && !leavesEarly(S);
    const Expr Begin = IsPlain ? resolve(S.begin()) : nullptr;
    const Expr End = Begin ? resolve(S.end()) : nullptr;
    if (!End)
      return Unknown;
    const Var Counter = Variables.add(S.Target->Name, S.Target->Ty);
    Stmt Header = forLoop(Counter, Begin, End, S.Step, {});
    const bool IsRow = loadsAnew(Begin) || loadsAnew(End);
    const Expr Trips = IsRow ? meanTrips(Header) : asAmount(tripsOf(Header));
    if (!Trips || loadsAnew(Trips))
      return Unknown;

    forget(S);
    Values[S.Target] = read(Counter);
    Counters.insert(Counter);
    const Stmt *Outer = std::exchange(Parent, &Header);
    // A row may be empty though the mean is not.
    IsSure = !IsRow;
    WorkCount Body = walk(S.Body);
    Parent = Outer;
    Counters.erase(Counter);
    if (!Body.Iterations)
      Body.Iterations = amount(1);

    if (dependsOn(Body, {Counter}))
      return sampled(Header, std::move(Body));
    bool NeedsTest = !Body.Code.empty();
    for (Expr *Each : figuresOf(Body)) {
      NeedsTest |= mayTrap(*Each);
      *Each = times(Trips, *Each);
    }
    return NeedsTest ? onlyIf(runsAtAll(Header), std::move(Body)) : Body;
  }

  const bool MayLoad;
  VariablePool &Variables;
  const VarSet Changing;
  /// One for each type.
  std::vector<const Stmt *> Stores;
  /// Null for a variable whose value is not known at the start.
  Substitution Values;
  /// They stand for those of the loops around the current statement.
  VarSet Counters;
  /// The innermost of those loops, if no branch lies between.
  const Stmt *Parent = nullptr;
  /// The program gets here whenever the count does.
  bool IsSure = true;
};

} // namespace

WorkCount countWork(const Block &B, bool MayLoad, VariablePool &Variables) {
  return WorkCounter(B, MayLoad, Variables).walk(B);
}

} // namespace acccc
