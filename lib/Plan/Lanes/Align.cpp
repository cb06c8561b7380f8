#include "Plan/Lanes/Align.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

Block alignStores(Stmt Loop, const LoopFacts &Facts, Planning &P) {
  constexpr unsigned StencilAccesses = 4;
  constexpr std::int64_t LongTrips = 128;
  const auto Write = llvm::find_if(Loop.Body, hasStore);
  // The order of a sum must not depend on where its array lies.
  if (Loop.Vector.Kind != VectorHint::Independent || Loop.Step != 1 ||
      !Facts.Reductions.empty() || Facts.Strides.Contiguous < StencilAccesses ||
      Facts.Strides.Near + Facts.Strides.Far != 0 ||
      llvm::count_if(Loop.Body, hasStore) != 1 || Write->Kind != Stmt::Store ||
      Write->value()->Ty.Kind != Type::Real || mayTrap(Write->address()) ||
      readsAny(Write->address(), assignedIn(Loop.Body)) ||
      Loop.end()->HasLoad || Loop.begin()->HasLoad ||
      readsAny(Loop.begin(), assignedIn(Loop)) ||
      readsAny(Loop.end(), assignedIn(Loop)) ||
      constantTrips(Loop).value_or(LongTrips) < LongTrips ||
      // Scalar and vector maths differ, and results must not depend on
      // addresses.
      anyStmt(
          Loop,
          [](const Stmt &S) {
            return llvm::any_of(S.Operands, [](const Expr &E) {
              return anyNode(E, [](const Expr &Node) {
                return Node->Kind == Op::Runtime;
              });
            });
          }))
    return only(std::move(Loop));

  const Expr First = convert(
      IndexType, substitute(Write->address(), {{Loop.Target, Loop.begin()}}));
  const Expr Bytes = binary(Op::BitAnd, unary(Op::Negate, First),
                            index(P.Target.VectorBytes - 1));
  const Expr Lead =
      select(binary(Op::Less, tripsOf(Loop), index(LongTrips)), index(0),
             binary(Op::Div, Bytes, index(Write->value()->Ty.Bytes)));
  const Var Aligned =
      P.Variables.add(Loop.Target->Name + "_aligned", Loop.Target->Ty);
  Block Code{assign(Aligned, counterAfter(Loop, Lead), Loop.Where),
             forLoop(Loop.Target, Loop.begin(), read(Aligned), 1, Loop.Body,
                     Loop.Loop)};
  Code.back().Vector.Kind = VectorHint::Never;
  Loop.Operands[0] = read(Aligned);
  Code.push_back(std::move(Loop));
  return Code;
}

} // namespace acccc
