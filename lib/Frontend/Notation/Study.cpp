#include "Frontend/Notation/Study.h"

#include "Frontend/Notation/Vectors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace acccc::notation {
namespace {

/// In bytes: an operand that a function takes by reference stays in place if it
/// is larger.
constexpr std::int64_t LargestCopy = 256;

/// The maths library counts as having none, for `errno` is lost in vectors too.
bool callMayHaveEffects(Node E, const ASTContext &Context) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return !Construct->getConstructor()->isTrivial();
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call)
    return isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AtomicExpr>(E);
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee)
    return true;
  const unsigned Id = Callee->getBuiltinID();
  return !Callee->isTrivial() && !Callee->hasAttr<ConstAttr>() &&
         !(Id && Context.BuiltinInfo.isConstWithoutErrnoAndExceptions(Id));
}

/// Whether different elements of Target may be one place.
bool mayRepeat(Node Target, Shapes &All) {
  Target = asWritten(Target, All.Unit);
  if (!All.of(Target).varies())
    return false;
  if (const std::optional<Subscript> S = subscriptOf(Target, All.Unit.Tokens))
    return (S->Parts ? constantOf(S->Stride, All.Unit.Context) == 0
                     : All.of(S->Index).varies()) ||
           mayRepeat(S->Base, All);
  const auto *Member = dyn_cast<MemberExpr>(Target);
  return !Member || Member->isArrow() || mayRepeat(Member->getBase(), All);
}

void studyStore(Node E, Node Target, Shapes &All, Facts &Into) {
  const QualType Ty = Target->getType();
  Into.MayMovePointers |= !Ty->isArithmeticType();
  if (!mayRepeat(Target, All))
    return;
  const std::optional<Assignment> A = assignmentOf(E);

  Into.UpdatesScattered |= !A || A->Operator != "=";
  const auto ArrayOf = [&](Node Part) {
    const std::string Text = spellingOf(asWritten(Part, All.Unit), All.Unit);
    return StringRef(Text).split('[').first.trim().str();
  };
  if (A)
    All.forEachPart(A->Value, [&](Node Part) {
      Into.UpdatesScattered |=
          All.of(Part).varies() && ArrayOf(Part) == ArrayOf(Target);
    });
}

void studyScalar(Node E, const ASTContext &Context, Facts &Into) {
  Into.HasScalarEffects |= E->HasSideEffects(Context);
  const QualType Ty = E->getType();
  const Node Written = E->IgnoreParenImpCasts();
  if (Written->getType()->isArrayType() ||
      (E->isGLValue() && Written->isGLValue() && !Written->refersToBitField() &&
       (!Ty.isConstQualified() || !Ty.isTriviallyCopyableType(Context) ||
        !Ty.isTriviallyCopyConstructibleType(Context) ||
        Context.getTypeSizeInChars(Ty).getQuantity() > LargestCopy)))
    Into.Referenced.emplace(E->getBeginLoc(), E->getEndLoc());
}

void checkPosition(Node E, const Shape &Whole, const NotationUnit &Unit) {
  const std::optional<BuiltIn> B = builtInOf(E, Unit);
  if (!B || !B->isPosition())
    return;
  const Node Given = B->Arguments.back();
  if (const auto Dimension = constantOf(Given, Unit.Context);
      Dimension && (*Dimension < 0 || *Dimension >= Whole.rank()))
    Unit.Diags.error(Given->getBeginLoc(),
                     "an array section of rank " + Twine(Whole.rank()) +
                         " has no dimension " + Twine(*Dimension));
}

void studyPart(Node E, Shapes &All, Facts &Into) {
  const ASTContext &Context = All.Unit.Context;
  if (!All.of(E).varies())
    return studyScalar(E, Context, Into);
  Into.HasCalls |=
      callMayHaveEffects(E, Context) || E->getType().isVolatileQualified();
  if (const Node Target = targetOf(E))
    studyStore(E, Target, All, Into);
  if (const auto S = subscriptOf(E, All.Unit.Tokens); S && S->Parts)
    for (const Node Part : {S->Lower, S->Length, S->Stride})
      Into.HasScalarEffects |= Part ? Part->HasSideEffects(Context) : false;
}

} // namespace

void study(const Nodes &Expressions, const Shape &Whole, bool IsDependent,
           Shapes &All, Facts &Into) {
  for (const Node Each : Expressions)
    All.forEachPart(Each, [&](Node E) {
      checkPosition(E, Whole, All.Unit);
      if (!IsDependent)
        studyPart(E, All, Into);
    });
  if (IsDependent)
    return;
  if (const Overlap Found = findOverlap(Expressions, All);
      Found.Kind > Into.Overlaps.Kind)
    Into.Overlaps = Found;
  const std::optional<VectorSize> Size = Expressions.size() == 1
                                             ? vectorSizeOf(Expressions[0], All)
                                             : std::nullopt;
  if (!Size)
    Into.VectorSizes.clear();
  else if (!Into.IsTyped || !Into.VectorSizes.empty())
    Into.VectorSizes.insert(*Size);
  Into.IsTyped = true;
}

} // namespace acccc::notation
