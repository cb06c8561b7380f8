#include "Plan/Controls.h"

#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The pointers through which Loop reaches the array that the user calls Name.
std::vector<Expr> basesOf(const Stmt &Loop, const std::string &Name) {
  std::vector<Expr> Bases;
  const auto Note = [&](const Expr &Address, const Reference *Source) {
    if (!Source || Source->Name != Name)
      return;
    Expr Base = rootOf(Address);
    while (Base->Kind == Op::Load && Base->Operands[0]->Kind == Op::Advance)
      Base = rootOf(Base->Operands[0]);
    // What a loop or a buffer inside binds is not in scope.
    const bool IsInner = anyStmt(Loop.Body, [&](const Stmt &S) {
      return S.Kind != Stmt::Assign && S.Target && reads(Base, S.Target);
    });
    if (!IsInner && llvm::none_of(Bases, [&](const Expr &Other) {
          return same(Base, Other);
        }))
      Bases.push_back(Base);
  };
  forEachStmt(Loop, [&](const Stmt &S) {
    if (S.Kind == Stmt::Store)
      Note(S.address(), S.Source.get());
    for (const Expr &Operand : S.Operands)
      forEachNode(Operand, [&](const Expr &E) {
        if (E->Kind == Op::Load)
          Note(E->Operands[0], E->Source.get());
      });
  });
  return Bases;
}

Block markersOf(const Stmt &Loop) {
  Block Markers;
  for (LoopControl Each : Loop.Loop->Controls) {
    // A thread's iterations share its private arrays.
    if (!Loop.Loop->PrivateSections.empty() && Each.Kind == LoopControl::Simd)
      Each.Level &= ~LoopControl::MayAssume;
    if (!Loop.Loop->PrivateSections.empty() && Each.Kind == LoopControl::Ivdep)
      continue;
    for (const Expr &Base : Each.Name.empty()
                                ? std::vector{integer(AddressType, 0)}
                                : basesOf(Loop, Each.Name))
      // A negative site tells generated loops from the user's.
      Markers.push_back(effect("acccc_control",
                               {integer(IntType, -1 - Wide(Each.Site)),
                                integer(IntType, Each.Kind), index(Each.Count),
                                integer(IntType, Each.Level), Base}));
  }
  return Markers;
}

} // namespace

const LoopControl *controlOf(const Stmt &S, LoopControl::Request Kind) {
  if (!S.Loop)
    return nullptr;
  const auto Found =
      std::ranges::find(S.Loop->Controls, Kind, &LoopControl::Kind);
  return Found == S.Loop->Controls.end() ? nullptr : &*Found;
}

bool insistsOnLanes(const Stmt &S) {
  return controlOf(S, LoopControl::Simd) || controlOf(S, LoopControl::Always);
}

bool isTuned(const Stmt &S) {
  return S.Loop && llvm::any_of(S.Loop->Controls, [](const LoopControl &Each) {
           return Each.Kind != LoopControl::Trips &&
                  Each.Kind != LoopControl::Unaligned;
         });
}

void markControls(Block &Body) {
  rewriteStmts(Body, [](Stmt S) {
    if (!S.isLoop() || !S.Loop)
      return only(std::move(S));
    if (S.Vector.Kind == VectorHint::Never &&
        (insistsOnLanes(S) || controlOf(S, LoopControl::Ivdep)))
      S.Vector.Kind = VectorHint::None;
    // At the end, a call is either in this loop or never reached.
    append(S.Body, markersOf(S));
    return only(std::move(S));
  });
}

} // namespace acccc
