#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

constexpr Type BitsType{Type::Unsigned, 8};

Expr asIndex(const Expr &E) { return convert(IndexType, E); }

/// How many steps of the positive size Step it takes From to reach To.
Expr stepsBetween(const Expr &From, const Expr &To, Wide Extra,
                  const Expr &Step) {
  const Type Room =
      From->Ty.isInteger() && From->Ty.Bytes == 8 ? WideType : IndexType;
  const Expr Gap =
      binary(Op::Add, binary(Op::Sub, convert(Room, To), convert(Room, From)),
             integer(Room, Extra));
  const Expr Ahead = asIndex(binary(Op::Max, Gap, integer(Room, 0)));
  return binary(Op::Div,
                binary(Op::Add, Ahead, binary(Op::Sub, Step, index(1))), Step);
}

/// A variable that every iteration moves by the same Step, of IndexType.
struct Induction {
  Expr Step;
  bool Wraps = false;
};

Expr valueAfter(const Expr &Start, const Induction &I, const Expr &Trips) {
  if (Start->Ty.isAddress())
    return I.Step->Kind == Op::Integer
               ? advance(Start, Trips, std::int64_t(I.Step->Value))
               : advance(Start, binary(Op::Mul, Trips, I.Step), 1);
  const Type Ty = I.Wraps ? BitsType : Start->Ty;
  return convert(Start->Ty, binary(Op::Add, convert(Ty, Start),
                                   binary(Op::Mul, convert(Ty, Trips),
                                          convert(Ty, I.Step))));
}

/// Counts one While loop.
class Counter {
public:
  Counter(const Stmt &Loop, const Known &Before, const UnsureValues &Values,
          VariablePool &Variables)
      : Loop(Loop), Before(Before), Variables(Variables),
        Changing(assignedIn(Loop)), HasExits(leavesEarly(Loop)) {
    for (const auto &[V, Record] : Values)
      Unsure.insert(V);
  }

  /// Gives nothing if the loop cannot be counted.
  Block count(bool MaySpeculate) {
    const bool TestsLast = Loop.Body.empty();
    if (!TestsLast && !llvm::all_of(Loop.Other, [](const Stmt &S) {
          return S.Kind == Stmt::Assign && !S.value()->HasLoad;
        }))
      return {};
    execute(Loop.Other);
    const Expr Test = substitute(Loop.condition(), Now);
    execute(Loop.Body);
    findInductions();
    if (!addLimits(Test, /*MustBeSafe=*/TestsLast) ||
        (!MaySpeculate &&
         (Test->HasLoad || !Assumed.empty() || !Fitting.empty())) ||
        countReadsUnsure())
      return {};
    if (TestsLast) {
      Trips = binary(Op::Add, Trips, index(1));
      End = nullptr;
    }
    return build(TestsLast);
  }

private:
  bool countReadsUnsure() const {
    return readsAny(Trips, Unsure) ||
           llvm::any_of(Fitting, [&](const auto &Each) {
             return readsAny(Each.second, Unsure);
           });
  }

  /// A loop that never runs does not read its steps.
  Expr lastValue(const Expr &Start, const Induction &I) const {
    Expr Last = valueAfter(Start, I, Trips);
    if (!readsAny(I.Step, Unsure))
      return Last;
    return select(binary(Op::Greater, Trips, index(0)), Last, Start);
  }

  /// Follows the discrete variables, in terms of their values at the top.
  void execute(const Block &B) {
    for (const Stmt &S : B) {
      constexpr unsigned MostNodes = 200;
      if (S.Kind == Stmt::Assign && S.Target->Ty.isDiscrete())
        if (Expr Value = substitute(S.value(), Now); Value->Size <= MostNodes) {
          Now[S.Target] = std::move(Value);
          continue;
        }
      for (const Var V : assignedIn(S))
        Now[V] = call(Op::Runtime, V->Ty, "", {});
    }
  }

  bool isInvariant(const Expr &E) const {
    return !readsAny(E, Changing) && !anyNode(E, [](const Expr &Node) {
      return Node->Kind == Op::Runtime;
    });
  }

  /// Adds to I what E, a sum with V in it, adds to V.
  bool addStep(const Expr &E, Var V, Induction &I) const {
    if (isRead(E, V))
      return true;
    if (!E->Ty.isDiscrete() || E->Ty.Bytes < V->Ty.Bytes)
      return false;
    I.Wraps |= E->Ty.Kind == Type::Unsigned || E->Kind == Op::Convert;
    if (E->Kind == Op::Convert)
      return E->Ty.isInteger() && V->Ty.isInteger() &&
             addStep(E->Operands[0], V, I);
    Expr Amount = index(E->Value);
    bool IsOnRight = false;
    if (E->Kind == Op::Add || E->Kind == Op::Sub || E->Kind == Op::Advance) {
      IsOnRight = E->Kind == Op::Add && reads(E->Operands[1], V);
      const Expr &Other = E->Operands[IsOnRight ? 0 : 1];
      if (!isInvariant(Other) || mayTrap(Other))
        return false;
      Amount = E->Kind == Op::Advance
                   ? binary(Op::Mul, Other, Amount)
                   : asIndex(convert({Type::Signed, V->Ty.Bytes}, Other));
    } else if (E->Kind != Op::Field) {
      return false;
    }
    I.Step = binary(E->Kind == Op::Sub ? Op::Sub : Op::Add, I.Step, Amount);
    return addStep(E->Operands[IsOnRight ? 1 : 0], V, I);
  }

  void findInductions() {
    for (const auto &[V, Value] : Now)
      if (Induction I{.Step = index(0)};
          V->Ty != BoolType && addStep(Value, V, I))
        Inductions[V] = I;
  }

  /// How much E moves in an iteration; null unless that is always the same.
  /// With StopsInTime, the loop ends before E could wrap.
  Expr stepOf(const Expr &E, bool StopsInTime = false) {
    if (isInvariant(E))
      return index(0);
    Expr Step;
    bool Wraps = E->Ty.Kind == Type::Unsigned;
    const std::vector<Expr> &X = E->Operands;
    if (E->Kind == Op::Read && Inductions.contains(E->Name)) {
      Step = Inductions[E->Name].Step;
      Wraps = Inductions[E->Name].Wraps || (HasExits && E->Ty.isInteger());
    } else if (E->Kind == Op::Field ||
               (E->Kind == Op::Convert && X[0]->Ty.isDiscrete() &&
                E->Ty != BoolType)) {
      Step = stepOf(X[0]);
      Wraps = X[0]->Ty.isInteger() && !E->Ty.holds(X[0]->Ty);
    } else if (E->Kind == Op::Add || E->Kind == Op::Sub ||
               E->Kind == Op::Advance) {
      const Expr Left = stepOf(X[0]);
      const Expr Right = stepOf(X[1]);
      if (Left && Right)
        Step =
            E->Kind == Op::Advance
                ? binary(Op::Add, Left, binary(Op::Mul, Right, index(E->Value)))
                : binary(E->Kind, Left, Right);
    } else if (E->Kind == Op::Mul) {
      const bool IsOnRight = X[0]->Kind == Op::Integer;
      if (X[IsOnRight ? 0 : 1]->Kind == Op::Integer)
        if (const Expr Inner = stepOf(X[IsOnRight ? 1 : 0]))
          Step = binary(Op::Mul, Inner, asIndex(X[IsOnRight ? 0 : 1]));
    }
    const bool IsUnit = Step && (isInteger(Step, 1) || isInteger(Step, -1));
    if (Step && Wraps && !(StopsInTime && IsUnit))
      Fitting.emplace_back(E, Step);
    return Step;
  }

  Expr atStart(const Expr &E) const { return substitute(E, Before.Values); }

  bool addLimits(Expr Test, bool MustBeSafe) {
    if (Test->Kind == Op::And)
      return addLimits(Test->Operands[0], MustBeSafe) &&
             addLimits(Test->Operands[1], /*MustBeSafe=*/true);
    if (Test->Kind == Op::Convert && Test->Operands[0]->Ty.isDiscrete())
      Test = binary(Op::NotEqual, Test->Operands[0],
                    integer(Test->Operands[0]->Ty, 0));
    if (!isComparison(Test->Kind) || Test->Kind == Op::Equal ||
        !Test->Operands[0]->Ty.isDiscrete() || (MustBeSafe && mayTrap(Test)))
      return false;
    if (isInvariant(Test->Operands[0]))
      return addLimit(mirrored(Test->Kind), Test->Operands[1],
                      Test->Operands[0]);
    return addLimit(Test->Kind, Test->Operands[0], Test->Operands[1]);
  }

  /// An unsigned counter that goes down through zero, and is stopped by its
  /// wrapping: `i != -1` or `i < n`.
  bool addWrapLimit(Op Kind, const Expr &Moving, const Expr &Bound) {
    const Type Ty = Moving->Ty;
    if (Trips || HasExits || Ty.Kind != Type::Unsigned ||
        Moving->Kind != Op::Read || !Inductions.contains(Moving->Name) ||
        !isInteger(Inductions[Moving->Name].Step, -1) || !isInvariant(Bound) ||
        (Kind != Op::Less &&
         (Kind != Op::NotEqual || !isInteger(Bound, Ty.highest()))))
      return false;
    const Expr Start = atStart(Moving);
    Trips = asIndex(binary(Op::Add, Start, integer(Ty, 1)));
    if (Kind == Op::Less)
      Trips = select(binary(Op::Less, Start, atStart(Bound)), Trips, index(0));
    return true;
  }

  bool addLimit(Op Kind, const Expr &Moving, const Expr &Bound) {
    if (addWrapLimit(Kind, Moving, Bound))
      return true;
    const bool IsInclusive = Kind == Op::LessEqual || Kind == Op::GreaterEqual;
    const Expr Mine = stepOf(Moving, !IsInclusive && isInvariant(Bound));
    const Expr Theirs = stepOf(Bound);
    if (!Mine || !Theirs)
      return false;
    const Expr Closing = binary(Op::Sub, Mine, Theirs);
    const bool Rises = Kind == Op::NotEqual
                           ? Closing->Kind != Op::Integer || Closing->Value > 0
                           : Kind == Op::Less || Kind == Op::LessEqual;
    Expr Size = Rises ? Closing : binary(Op::Sub, index(0), Closing);
    if (Size->Kind == Op::Integer && Size->Value <= 0)
      return false;
    assumeThat(binary(Op::Greater, Size, index(0)));
    Size = binary(Op::Max, Size, index(1));
    const Expr From = atStart(Rises ? Moving : Bound);
    const Expr To = atStart(Rises ? Bound : Moving);
    // Otherwise a program that misses its bound overflows.
    if (Kind == Op::NotEqual &&
        (HasExits || !Fitting.empty() || Moving->Ty.Kind == Type::Unsigned ||
         Moving->Ty.Bytes < IntType.Bytes || followsWrapping(Moving))) {
      assumeThat(binary(Op::LessEqual, From, To));
      if (!isInteger(Size, 1))
        assumeThat(
            binary(Op::Equal,
                   binary(Op::Rem, stepsBetween(From, To, 0, index(1)), Size),
                   index(0)));
    }
    const Expr Steps = stepsBetween(From, To, IsInclusive, Size);
    if (HasExits && From->Ty.isInteger() && From->Ty.Bytes == 8)
      assumeThat(binary(
          Op::Less,
          binary(Op::Sub, convert(WideType, To), convert(WideType, From)),
          integer(WideType, IndexType.highest() / 2)));
    const bool IsPlain = !Trips && Moving->Kind == Op::Read &&
                         canCount(Moving->Name) && isInvariant(Bound);
    End = IsPlain ? binary(Rises ? Op::Add : Op::Sub, Bound,
                           integer(Bound->Ty, IsInclusive))
                  : nullptr;
    Trips = Trips ? binary(Op::Min, Trips, Steps) : Steps;
    for (const auto &[V, I] : Inductions)
      if (!Leader && reads(Moving, V) && canCount(V))
        Leader = V;
    return true;
  }

  /// As a signed counter does under -fwrapv.
  bool followsWrapping(const Expr &E) const {
    return llvm::any_of(Inductions, [&](const auto &Each) {
      return Each.second.Wraps && reads(E, Each.first);
    });
  }

  bool canCount(Var V) const {
    const Expr &Step = Inductions.at(V).Step;
    return V->Ty.isInteger() && V->Ty.Bytes >= IntType.Bytes &&
           Step->Kind == Op::Integer && Step->Value != 0;
  }

  void assumeThat(const Expr &Condition) {
    if (!isInteger(Condition, 1))
      Assumed.push_back(Condition);
  }

  /// E, or a copy of it that the loop cannot change.
  Expr fixed(const Expr &E, const std::string &Name, Block &Out) {
    if (isPlain(E) && !readsAny(E, Changing))
      return E;
    const Var Copy =
        Variables.add({.Name = Name, .Ty = E->Ty, .IsMadeUp = true});
    Out.push_back(assign(Copy, E, Loop.Where));
    return read(Copy);
  }

  void assumeNoWrap(const Expr &Tested) {
    for (const auto &[E, Step] : Fitting) {
      const Expr Last = binary(
          Op::Add, convert(WideType, atStart(E)),
          binary(Op::Mul, convert(WideType, Tested), convert(WideType, Step)));
      if (Step->Kind != Op::Integer || Step->Value > 0)
        assumeThat(
            binary(Op::LessEqual, Last, integer(WideType, E->Ty.highest())));
      if (Step->Kind != Op::Integer || Step->Value < 0)
        assumeThat(
            binary(Op::GreaterEqual, Last, integer(WideType, E->Ty.lowest())));
    }
  }

  Block build(bool TestsLast) {
    Block Out;
    assumeNoWrap(binary(Op::Sub, Trips, index(TestsLast)));
    for (const Expr &Condition : Assumed) {
      if (isInteger(Condition, 0))
        return {};
      Out.push_back(assume(Condition));
      Out.back().Loop = Loop.Loop;
    }
    // After the last test of a do-while loop, the leader may wrap once more.
    if (TestsLast && Leader && Inductions[Leader].Wraps)
      Leader = nullptr;
    Substitution Starts;
    for (const auto &[V, I] : Inductions)
      Starts[V] = fixed(atStart(read(V)), V->Name + "_first", Out);
    Trips = fixed(Trips, "trips", Out);

    const Var Trip =
        Variables.add({.Name = "trip", .Ty = IndexType, .IsMadeUp = true});
    Stmt For = forLoop(Trip, index(0), Trips, 1, Loop.Other, Loop.Loop);
    append(For.Body, Loop.Body);
    if (Leader) {
      For.Target =
          Variables.add({.Name = Leader->Name,
                         .Ty = Leader->Ty,
                         .IsMadeUp = Leader->IsMadeUp || movesEarly(For.Body)});
      For.Step = std::int64_t(Inductions[Leader].Step->Value);
      For.Operands = {
          Starts[Leader],
          End ? End : valueAfter(Starts[Leader], Inductions[Leader], Trips)};
    }
    Block Top;
    for (const auto &[V, I] : Inductions)
      Top.push_back(assign(V,
                           V == Leader
                               ? read(For.Target)
                               : valueAfter(Starts[V], I, tripsSoFar(For)),
                           Loop.Where));
    if (Leader)
      useCounter(For);
    For.Body.insert(For.Body.begin(), Top.begin(), Top.end());
    Out.push_back(std::move(For));
    for (const auto &[V, I] : Inductions)
      Out.push_back(assign(V, lastValue(Starts[V], I), Loop.Where));
    if (!TestsLast)
      append(Out, Loop.Other);
    return Out;
  }

  /// Whether Body has work to do after the leader has moved, as with `i-- > 0`.
  /// The counter's value is then not what the user knows by its name.
  bool movesEarly(const Block &Body) const {
    const auto Moves = llvm::find_if(
        Body, [&](const Stmt &S) { return assignedIn(S).contains(Leader); });
    return std::any_of(Moves, Body.end(), [](const Stmt &S) {
      return S.Kind != Stmt::Assign || !isPlain(S.value());
    });
  }

  /// Reads the counter itself for as long as the leader equals it.
  void useCounter(Stmt &For) const {
    const auto Moves = llvm::find_if(For.Body, [&](const Stmt &S) {
      return assignedIn(S).contains(Leader);
    });
    Block Front(std::make_move_iterator(For.Body.begin()),
                std::make_move_iterator(Moves));
    rewriteExprs(Front, [&](const Expr &E) {
      return isRead(E, Leader) ? read(For.Target) : nullptr;
    });
    std::ranges::move(Front, For.Body.begin());
  }

  const Stmt &Loop;
  const Known &Before;
  VariablePool &Variables;
  VarSet Changing;
  VarSet Unsure;
  bool HasExits;
  Substitution Now;
  std::map<Var, Induction, VarOrder> Inductions;
  /// Values that could wrap, each with its step. The count is right if they do
  /// not.
  std::vector<std::pair<Expr, Expr>> Fitting;
  std::vector<Expr> Assumed;
  Expr Trips;
  /// The variable that can serve as the counter, and the user's bound on it.
  Var Leader = nullptr;
  Expr End;
};

/// Counts `while (a && b)` by a alone, and leaves when b fails.
Block countByFirstTest(const Stmt &Loop, const Known &Before,
                       const CountingRules &Rules, VariablePool &Variables) {
  const Expr &Test = Loop.condition();
  if (Test->Kind != Op::And || !Loop.Other.empty())
    return {};
  const unsigned Label = Variables.newLabel();
  Stmt Simpler = Loop;
  Simpler.Operands = {Test->Operands[0]};
  Simpler.Body.insert(Simpler.Body.begin(),
                      ifThen(unary(Op::Not, Test->Operands[1]),
                             {leave(Label, Loop.Where)}, {}, Loop.Where));
  Block Counted = Counter(Simpler, Before, Rules.Unsure, Variables)
                      .count(Rules.MaySpeculate);
  return Counted.empty() ? Block() : Block{scope(Label, std::move(Counted))};
}

/// Those that are still unsure once Loop has been reached.
UnsureValues unsureWithin(const Stmt &Loop, UnsureValues Before) {
  if (Loop.Kind != Stmt::While || Before.empty() ||
      llvm::any_of(Loop.Other, leavesEarly))
    return Before;
  Expr First = Loop.condition();
  while (First->Kind == Op::And || First->Kind == Op::Or)
    First = Expr(First->Operands[0]);
  std::vector<Expr> Records;
  for (const auto &[V, Record] : Before)
    if (reads(First, V))
      Records.push_back(Record);
  std::erase_if(Before, [&](const auto &Each) {
    return llvm::any_of(
        Records, [&](const Expr &Record) { return same(Record, Each.second); });
  });
  return Before;
}

} // namespace

void countLoops(Block &B, Known AtStart, const CountingRules &Around,
                VariablePool &Variables) {
  Block Result;
  for (Stmt &S : B) {
    const CountingRules Rules{Around.MaySpeculate, Around.Excluded,
                              unsureWithin(S, Around.Unsure)};
    if (!S.Other.empty())
      countLoops(S.Other, AtStart.inOther(S), Rules, Variables);
    if (!S.Body.empty())
      countLoops(S.Body, AtStart.inBody(S), Rules, Variables);
    Block Counted;
    if (S.Kind == Stmt::While && !Rules.Excluded.contains(S.Loop.get())) {
      Counted = Counter(S, AtStart, Rules.Unsure, Variables)
                    .count(Rules.MaySpeculate);
      if (Counted.empty() && Rules.MaySpeculate)
        Counted = countByFirstTest(S, AtStart, Rules, Variables);
    }
    if (Counted.empty())
      Counted.push_back(std::move(S));
    for (Stmt &Each : Counted) {
      AtStart.pass(Each);
      Result.push_back(std::move(Each));
    }
  }
  B = std::move(Result);
}

Expr runsAtAll(const Stmt &Loop) {
  return binary(Loop.Step > 0 ? Op::Less : Op::Greater, Loop.begin(),
                Loop.end());
}

Expr tripsOf(const Stmt &Loop) {
  const bool Rises = Loop.Step > 0;
  return stepsBetween(Rises ? Loop.begin() : Loop.end(),
                      Rises ? Loop.end() : Loop.begin(), 0,
                      index(std::abs(Loop.Step)));
}

Expr counterAfter(const Stmt &Loop, const Expr &Trips) {
  const Type Ty = Loop.Target->Ty;
  if (Ty.Kind == Type::Unsigned)
    return valueAfter(Loop.begin(), {.Step = index(Loop.Step), .Wraps = true},
                      Trips);
  return convert(
      Ty, valueAfter(asIndex(Loop.begin()), {.Step = index(Loop.Step)}, Trips));
}

Expr tripsSoFar(const Stmt &Loop) {
  const Type Ty = Loop.Target->Ty.Bytes == 8 ? Loop.Target->Ty : IndexType;
  const Expr Now = convert(Ty, read(Loop.Target));
  const Expr Begin = convert(Ty, Loop.begin());
  return binary(Op::Div,
                asIndex(Loop.Step > 0 ? binary(Op::Sub, Now, Begin)
                                      : binary(Op::Sub, Begin, Now)),
                index(std::abs(Loop.Step)));
}

} // namespace acccc
