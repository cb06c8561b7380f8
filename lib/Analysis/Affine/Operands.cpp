#include "Analysis/Affine/Operands.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

class Sinker {
public:
  explicit Sinker(const CellSet &Fixed) : Fixed(Fixed) {}

  void walk(Block &B) {
    for (auto At = B.begin(); At != B.end(); ++At) {
      if (At->Kind == Stmt::Assign && At->value()->HasLoad &&
          isCheap(At->value()))
        sink(*At, llvm::MutableArrayRef(B).drop_front(At + 1 - B.begin()));
      if (At->Kind == Stmt::For) {
        Counters.push_back(At->Target);
        walk(At->Body);
        Counters.pop_back();
      }
    }
  }

  CellSet Moved;

private:
  bool isCheap(const Expr &E) const {
    if (E->Kind == Op::Load)
      return !E->Ty.isAddress() && !anyNode(E, [&](const Expr &X) {
        return Fixed.contains(X->Source.get());
      });
    return (E->Kind <= Op::Mul || E->Kind == Op::MakeComplex) &&
           llvm::all_of(E->Operands, [&](const Expr &X) { return isCheap(X); });
  }

  /// Whether Loop updates elements along a counter that Value changes with.
  bool sumsAlong(const Stmt &Loop, const Expr &Value) const {
    return anyStmt(Loop, [&](const Stmt &S) {
      return S.Kind == Stmt::Store && llvm::any_of(Counters, [&](Var V) {
               return reads(Value, V) && !reads(S.address(), V);
             });
    });
  }

  /// Whether the target might fuse Def's value with a sum that Loop has it in.
  static bool wouldFuse(const Stmt &Def, const Stmt &Loop) {
    bool IsTerm = false;
    forEachNode(Loop.Body, [&](const Expr &E) {
      IsTerm |=
          (E->Kind == Op::Add || E->Kind == Op::Sub || E->Kind == Op::Negate) &&
          llvm::any_of(E->Operands,
                       [&](const Expr &X) { return isRead(X, Def.Target); });
    });
    return IsTerm && Def.Target->Ty.isFloating() &&
           (Def.value()->Kind == Op::Mul || Def.value()->Kind == Op::Negate);
  }

  void sink(const Stmt &Def, llvm::MutableArrayRef<Stmt> Rest) {
    VarSet Inputs;
    addReads(Def.value(), Inputs);
    if (!Inputs.insert(Def.Target).second)
      return;
    for (Stmt &S : Rest) {
      if (!common(assignedIn(S), Inputs).empty())
        return;
      constexpr size_t LoopsOfProduct = 3;
      // The first of the counters is that of the loop that runs once.
      if (S.Kind != Stmt::For ||
          Counters.size() + depthOf(S.Body) < LoopsOfProduct ||
          !readIn(S.Body).contains(Def.Target) || !sumsAlong(S, Def.value()) ||
          wouldFuse(Def, S))
        continue;
      rewriteExprs(S.Body, [&](const Expr &E) {
        return isRead(E, Def.Target) ? Def.value() : nullptr;
      });
      forEachNode(Def.value(), [&](const Expr &E) {
        if (E->Kind == Op::Load)
          Moved.insert(E->Source.get());
      });
    }
  }

  const CellSet &Fixed;
  std::vector<Var> Counters;
};

} // namespace

CellSet sinkOperands(Block &B, const CellSet &Fixed) {
  Sinker Walker(Fixed);
  Walker.walk(B);
  return std::move(Walker.Moved);
}

} // namespace acccc
