#include "Plan/Cost.h"

#include "Analysis/Variables/Cells.h"
#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"
#include "Plan/Controls.h"
#include "Plan/Threads/Team.h"

#include "llvm/ADT/ArrayRef.h"

namespace acccc {
namespace {

constexpr double Operation = 0.5;
/// What vectors of doubles leave of a loop's time, memory traffic included.
constexpr double VectorShare = 0.2;
// Guesses for what cannot be known in advance.
constexpr double OuterTrips = 1000;
constexpr double InnerTrips = 16;
constexpr unsigned ShortcutLabel = 1;

double workOf(const Expr &E) {
  double Sum = Operation;
  switch (E->Kind) {
  case Op::Integer:
  case Op::Floating:
  case Op::Read:
    return 0;
  case Op::Advance:
  case Op::Field: // The hardware does most of an address for nothing.
    return E->HasLoad ? Operation : 0;
  case Op::Div:
  case Op::Rem:
    Sum *= 8;
    break;
  case Op::Maths:
  case Op::PureCall:
  case Op::Runtime:
    Sum *= E->Callee.starts_with("fabs")   ? 1
           : E->Callee.starts_with("sqrt") ? 12
                                           : 60;
    break;
  default:
    break;
  }
  for (const Expr &Operand : E->Operands)
    Sum += workOf(Operand);
  return Sum;
}

double ownWork(const Stmt &S) {
  double Sum = isAtomicStore(S)        ? 20 * Operation
               : S.Kind == Stmt::Store ? 2 * Operation
                                       : 0;
  for (const Expr &E : S.Operands)
    Sum += workOf(E);
  return Sum;
}

/// What is left of a loop's time. Narrow elements give more lanes.
double shareOf(const Stmt &Loop) {
  if (Loop.Vector.Kind == VectorHint::None)
    return 1;
  bool IsNarrow = true;
  forEachNode(Loop.Body, [&](const Expr &E) {
    IsNarrow &= E->Ty.Bytes < DoubleType.Bytes ||
                (E->Kind != Op::Load && !E->Ty.isFloating());
  });
  return IsNarrow ? VectorShare / 2 : VectorShare;
}

Expr real(double Number) { return floating(DoubleType, Number); }

Expr fold(Op Kind, const Expr &X, const Expr &Y) {
  const auto Is = [](const Expr &E, double Number) {
    return E->Kind == Op::Floating && E->Number == Number;
  };
  if (X->Kind == Op::Floating && Y->Kind == Op::Floating)
    return real(double(Kind == Op::Add ? X->Number + Y->Number
                                       : X->Number * Y->Number));
  const double Neutral = Kind == Op::Add ? 0 : 1;
  if (Is(X, Neutral) || (Kind == Op::Mul && Is(Y, 0)))
    return Y;
  return Is(Y, Neutral) ? X : binary(Kind, X, Y);
}

class Estimator {
public:
  Estimator(const VarSet &Reassigned, bool Whole)
      : Reassigned(Reassigned), IsCounting(Whole) {}

  Estimate walk(llvm::ArrayRef<Stmt> B) {
    Estimate Sum{real(0), real(0)};
    while (!B.empty()) {
      const Stmt &S = B.consume_front();
      const Estimate Part = S.Kind == Stmt::If && S.Label == ShortcutLabel
                                ? either(S, std::exchange(B, {}))
                                : walk(S);
      Sum = {fold(Op::Add, Sum.Work,
                  fold(Op::Add, Part.Work, real(IsCounting ? ownWork(S) : 0))),
             fold(Op::Add, Sum.Meetings, Part.Meetings)};
    }
    return Sum;
  }

private:
  /// E in terms of the start; null if it cannot be evaluated there.
  Expr resolve(const Expr &E, unsigned MostSize = MostNodes) const {
    bool IsKnown = E->Size <= MostSize;
    const Expr Result =
        !IsKnown ? E : rewrite(E, [&](const Expr &Node) -> Expr {
          if (Node->Kind == Op::Load) {
            const Expr Address = resolve(Node->Operands[0]);
            const Expr Record = Address && Address->Kind == Op::Field
                                    ? Address->Operands[0]
                                    : Address;
            IsKnown &= Address &&
                       (isAlwaysReadable(Address, Node->Ty.Bytes, Reassigned) ||
                        (IsSure && Record->Kind == Op::Read));
            return IsKnown ? withOperands(Node, {Address}) : Node;
          }
          const auto Found =
              Node->Kind == Op::Read ? Values.find(Node->Name) : Values.end();
          if (Found == Values.end()) {
            IsKnown &= Node->HasLoad
                           ? Node->Kind != Op::Div && Node->Kind != Op::Rem &&
                                 Node->Kind != Op::PureCall
                           : !mayTrap(Node);
            IsKnown &= Node->Kind != Op::Runtime;
            return nullptr;
          }
          IsKnown &= Found->second != nullptr;
          return Found->second ? Found->second : Node;
        });
    return IsKnown && Result->Size <= MostSize ? Result : nullptr;
  }

  void forget(const Stmt &S) {
    for (const Var V : assignedIn(S))
      Values[V] = nullptr;
  }

  Estimate walk(const Stmt &S) {
    if (S.Kind == Stmt::Assign) {
      Values[S.Target] =
          S.Target->Ty.isDiscrete() ? resolve(S.value()) : nullptr;
      return walk(Block());
    }
    if (S.isLoop())
      return loop(S);
    if (S.Kind == Stmt::Scope && S.Vector.Kind == VectorHint::Never) {
      forget(S);
      return walk(Block());
    }
    if (isShared(S)) {
      IsCounting = true;
      const Expr Work = walk(S.Other).Work;
      IsCounting = false;
      forget(S);
      return {Work, real(1)};
    }
    const bool WasSure = IsSure;
    IsSure &= S.Kind != Stmt::If;
    const Estimate Then = walk(S.Body);
    if (S.Kind == Stmt::If)
      forget(S);
    const Estimate Else = walk(S.Other);
    if (S.Kind != Stmt::Together || anyStmt(S.Body, [](const Stmt &Inner) {
          return Inner.Kind == Stmt::Scope;
        }))
      forget(S);
    IsSure = WasSure && !leavesEarly(S);
    return {fold(Op::Add, Then.Work, Else.Work),
            fold(Op::Add, Then.Meetings, Else.Meetings)};
  }

  Estimate either(const Stmt &Shortcut, llvm::ArrayRef<Stmt> Rest) {
    const Expr IsTaken = resolve(Shortcut.condition(), MostNodes * MostNodes);
    const Substitution Before = Values;
    const bool WasSure = IsSure;
    Estimate Quick = walk(Shortcut.Body);
    // It gains even on one thread, so it is no reason to decline.
    Quick.Work = fold(Op::Add, Quick.Work, real(WorkForTwoThreads));
    Values = Before;
    IsSure = WasSure;
    const Estimate Slow = walk(Rest);
    if (!IsTaken || isInteger(IsTaken, 1))
      return Quick;
    return {select(IsTaken, Quick.Work, Slow.Work),
            select(IsTaken, Quick.Meetings, Slow.Meetings)};
  }

  Estimate loop(const Stmt &S) {
    const Expr Begin = S.Kind == Stmt::For ? resolve(S.begin()) : nullptr;
    const Expr End = Begin ? resolve(S.end()) : nullptr;
    forget(S);
    Expr Trips = real(IsCounting && Depth == 0 ? OuterTrips : InnerTrips);
    if (const LoopControl *Expected = controlOf(S, LoopControl::Trips))
      Trips = real(double(Expected->Count));
    Expr Runs = boolean(true);
    if (End) {
      const Stmt Header = forLoop(S.Target, Begin, End, S.Step, {});
      const Expr Count = tripsOf(Header);
      Trips = Count->Kind == Op::Integer ? real(double(Count->Value))
                                         : convert(DoubleType, Count);
      Runs = binary(Op::Greater, Count, index(0));
      Values[S.Target] = counterAfter(Header, binary(Op::Div, Count, index(2)));
    }
    const bool WasSure = std::exchange(IsSure, IsSure && End);
    Depth += IsCounting;
    const Estimate Head = walk(S.Other);
    const Estimate Body = walk(S.Body);
    Depth -= IsCounting;
    IsSure = WasSure && !leavesEarly(S);
    forget(S);
    const auto Repeat = [&](const Expr &A, const Expr &B, double Share) {
      const Expr Total =
          fold(Op::Mul, Trips, fold(Op::Mul, fold(Op::Add, A, B), real(Share)));
      return A->HasLoad || B->HasLoad ? select(Runs, Total, real(0)) : Total;
    };
    return {Repeat(Head.Work, Body.Work, shareOf(S)),
            Repeat(Head.Meetings, Body.Meetings, 1)};
  }

  static constexpr unsigned MostNodes = 60;
  const VarSet &Reassigned;
  /// Null for a variable whose value is not known at the start.
  Substitution Values;
  bool IsCounting;
  /// The program gets here, so what it loads here can be loaded at the start.
  bool IsSure = true;
  unsigned Depth = 0;
};

} // namespace

double straightWork(const Block &B) {
  double Sum = 0;
  for (const Stmt &S : B)
    Sum += S.isLoop()
               ? 0
               : ownWork(S) + straightWork(S.Body) + straightWork(S.Other);
  return Sum;
}

std::optional<std::int64_t> constantTrips(const Stmt &Loop) {
  const Expr Trips = Loop.Kind == Stmt::For ? tripsOf(Loop) : nullptr;
  if (Trips && Trips->Kind == Op::Integer)
    return std::int64_t(Trips->Value);
  return std::nullopt;
}

Stmt shortcut(Expr Condition, Block Body) {
  Stmt S = ifThen(std::move(Condition), std::move(Body));
  S.Label = ShortcutLabel;
  return S;
}

Expr isBelow(const Estimate &Cost, double Work) {
  const Expr Least = fold(Op::Mul, real(Work), Cost.Meetings);
  // For a single loop, one comparison of integers will do.
  const std::vector<Expr> &X = Cost.Work->Operands;
  if (Least->Kind == Op::Floating && Cost.Work->Kind == Op::Mul &&
      X[0]->Kind == Op::Convert && X[1]->Kind == Op::Floating &&
      X[1]->Number > 0)
    return binary(Op::Less, X[0]->Operands[0],
                  index(Wide(Least->Number / X[1]->Number) + 1));
  return binary(Op::Less, Cost.Work, Least);
}

Estimate estimate(const Block &B, const VarSet &Reassigned, bool Whole) {
  return Estimator(Reassigned, Whole).walk(B);
}

} // namespace acccc
