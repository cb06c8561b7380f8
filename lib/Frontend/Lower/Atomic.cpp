// The statement of an `atomic` directive, in the forms of Model/Atomics.h.

#include "Frontend/Lower/Atomic.h"

#include "Frontend/Lower/Builder.h"
#include "Frontend/Pragma/AtomicStatement.h"

namespace acccc::lowering {

using llvm::dyn_cast;

bool isAtomicTarget(const clang::Expr *Use, const FunctionIndex &Index,
                    const DirectiveIndex &Directives) {
  for (const clang::Stmt *S = Use; S; S = Index.parentOf(S))
    if (const AttachedDirective *Marker = Directives.find(S))
      return Marker->Atomic &&
             Marker->Atomic->Target->IgnoreParenImpCasts() == Use;
  return false;
}

bool isAtomicTarget(const clang::VarDecl *V, const FunctionIndex &Index,
                    const DirectiveIndex &Directives) {
  return llvm::any_of(Index.usesOf(V), [&](const clang::Expr *Use) {
    return isAtomicTarget(Use, Index, Directives);
  });
}

void Builder::atomicStatement(const AtomicStatement &Parts) {
  if (Parts.Condition)
    discard(Parts.Condition);
  const Type Ty = typeOf(Parts.Target->getType());
  const auto *Increment =
      llvm::dyn_cast_or_null<clang::UnaryOperator>(Parts.Change);
  // All else is evaluated first, and only once.
  std::vector<Expr> Operands;
  Operands.reserve(Parts.Steps.size());
  for (const clang::BinaryOperator *Step : Parts.Steps)
    Operands.push_back(
        freeze(value(Parts.IsMirrored ? Step->getLHS() : Step->getRHS())));
  if (Parts.Change && !Increment && Parts.Steps.empty())
    Operands.push_back(freeze(
        value(llvm::cast<clang::BinaryOperator>(Parts.Change)->getRHS())));
  Place Target = frozen(place(Parts.Target));
  if (Target.Bits)
    refuse(Parts.Target, "an atomic operation on a bit-field");
  if (failed())
    return;
  if (!Target.Scalar) {
    Reference Marked = *Target.Source;
    Marked.IsAtomic = true;
    Target.Source = std::make_shared<const Reference>(std::move(Marked));
  }

  const auto Changed = [&](Expr X) {
    if (Increment)
      return stepped(Increment, X);
    for (const auto &[Step, Operand] : llvm::zip(Parts.Steps, Operands)) {
      const auto *Compound = dyn_cast<clang::CompoundAssignOperator>(Step);
      Type Working = typeOf(Compound ? Compound->getComputationLHSType()
                            : Parts.IsMirrored ? Step->getRHS()->getType()
                                               : Step->getLHS()->getType());
      if (Working.Kind == Type::Complex && X->Ty.Kind != Type::Complex)
        Working = {Type::Real, std::uint8_t(Working.Bytes / 2)};
      X = convertNumber(Working, X);
      X = Parts.IsMirrored ? operate(Step, Operand, X)
                           : operate(Step, X, Operand);
    }
    return convertNumber(Ty, Parts.Steps.empty() ? Operands[0] : X);
  };
  const Expr Old = Parts.Capture ? freeze(fetch(Target, Ty)) : nullptr;
  if (Parts.Change)
    put(Target, Changed(fetch(Target, Ty)));
  if (Parts.Capture) {
    const Expr Seen = convertNumber(typeOf(Parts.Capture->getType()),
                                    Parts.CapturesOld ? Old : Changed(Old));
    put(place(Parts.Capture), Seen);
  }
}

} // namespace acccc::lowering
