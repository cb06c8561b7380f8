#include "Frontend/Notation/Shapes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc::notation {
namespace {

bool isComma(Node E) {
  const auto *Op = dyn_cast<BinaryOperator>(E->IgnoreImplicit());
  return Op && Op->isCommaOp();
}

/// A class may convert to one; the next parse finds out.
bool mayBeInteger(Node E) {
  const QualType Ty = E->IgnoreImpCasts()->getType();
  return Ty->isDependentType() || Ty->isRecordType() ||
         Ty->isIntegralOrEnumerationType();
}

} // namespace

const Shape &Shapes::of(Node E) {
  if (const auto Found = Known.find(E); Found != Known.end())
    return Found->second;
  return Known.emplace(E, compute(E)).first->second;
}

void Shapes::join(Shape &Into, const Shape &Other) {
  Into.UsesPosition |= Other.UsesPosition;
  if (Into.rank() == 0) {
    Into.Extents = Other.Extents;
  } else if (Other.rank() != 0 && Other.rank() != Into.rank()) {
    Unit.Diags.error(Other.Extents.front().Where,
                     "array sections of rank " + Twine(Into.rank()) + " and " +
                         Twine(Other.rank()) + " do not match");
    return;
  }
  for (auto [Mine, Theirs] : llvm::zip(Into.Extents, Other.Extents))
    if (!Mine.Count && Theirs.Count)
      Mine = Theirs;
    else if (Theirs.Count && Mine.Count != Theirs.Count)
      Unit.Diags.error(Theirs.Where,
                       "array sections of length " + Twine(*Mine.Count) +
                           " and " + Twine(*Theirs.Count) + " do not match");
}

Shape Shapes::compute(Node E) {
  if (const std::optional<Subscript> S = subscriptOf(E, Unit.Tokens))
    return ofSubscript(*S);
  if (const std::optional<BuiltIn> B = builtInOf(E, Unit))
    return ofBuiltIn(*B);
  Shape Result;
  for (const Node Operand : operandsOf(E))
    join(Result, of(Operand));
  if (!Result.varies())
    return Result;
  if (const Node Target = targetOf(E); Target && !of(Target).varies())
    Unit.Diags.error(E->getExprLoc(),
                     Twine(Result.rank() > 0 ? "an array section"
                                             : "'__sec_implicit_index'") +
                         " cannot be assigned to a scalar");
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && !isa<CXXOperatorCallExpr, CXXMemberCallExpr>(Call) &&
      !Call->getCallee()->isTypeDependent() && of(Call->getCallee()).rank() > 0)
    Unit.Diags.error(of(Call->getCallee()).Extents.front().Where,
                     "the function of a call cannot be an array section");
  return Result;
}

void Shapes::checkParts(const Subscript &S) {
  const SourceLocation Colon = S.Parts->Colons.front();
  if (of(S.Index).varies())
    Unit.Diags.error(Colon, "the start, length and stride of an array section "
                            "must be the same for all its elements");
  for (const Node Part : {S.Index, S.Length, S.Stride})
    if (Part && isComma(Part))
      Unit.Diags.error(Part->IgnoreImplicit()->getExprLoc(),
                       "each dimension of an array section needs brackets of "
                       "its own");
  for (const Node Part : {S.Lower, S.Length, S.Stride})
    if (Part && !mayBeInteger(Part))
      Unit.Diags.error(Part->getBeginLoc(),
                       "the start, length and stride of an array section must "
                       "be integers");
}

std::optional<std::int64_t> Shapes::wholeLength(const Subscript &S) {
  const QualType Ty = S.Base->IgnoreParenImpCasts()->getType();
  if (const auto *Fixed = Unit.Context.getAsConstantArrayType(Ty))
    return Fixed->getSExtSize();
  if (Ty->isPointerType() || Ty->isIncompleteArrayType() ||
      Ty->isVectorType() || (Ty->isRecordType() && of(S.Base).varies()))
    Unit.Diags.error(S.Parts->Colons.front(),
                     "'[:]' needs an array of known size, not '" +
                         Ty.getAsString(Unit.Context.getPrintingPolicy()) +
                         "'; write [start:length]");
  return std::nullopt;
}

Shape Shapes::ofSubscript(const Subscript &S) {
  Shape Result = of(S.Base);
  if (!S.Parts) {
    llvm::append_range(Result.Extents, of(S.Index).Extents);
    Result.UsesPosition |= of(S.Index).UsesPosition;
    return Result;
  }
  checkParts(S);
  std::optional<std::int64_t> Count =
      S.Parts->IsWhole ? wholeLength(S) : constantOf(S.Length, Unit.Context);
  if (Count && *Count < 0)
    Count = 0;
  Result.Extents.push_back({S.Parts->Colons.front(), Count});
  return Result;
}

void Shapes::checkReduction(const BuiltIn &B) {
  const StringRef Operation = B.operation();
  const QualType Ty = B.Arguments.back()->IgnoreImpCasts()->getType();
  if (Operation.empty() || Operation == "mutating" || Ty->isDependentType() ||
      (Ty->isRecordType() && Unit.Context.getLangOpts().CPlusPlus))
    return;
  bool Fits = Ty->isArithmeticType();
  if (llvm::is_contained({"and", "or", "xor"}, Operation))
    Fits = Ty->isIntegerType();
  else if (Operation.starts_with("max") || Operation.starts_with("min"))
    Fits = Ty->isRealType();
  else if (Operation.ends_with("zero"))
    Fits = Ty->isScalarType();
  if (!Fits)
    Unit.Diags.error(B.Arguments.back()->getBeginLoc(),
                     "'" + B.Name + "' cannot take elements of type '" +
                         Ty.getAsString(Unit.Context.getPrintingPolicy()) +
                         "'");
}

Shape Shapes::ofBuiltIn(const BuiltIn &B) {
  const Node Last = B.Arguments.back();
  const auto Fail = [&](Node Where, const Twine &Problem) {
    Unit.Diags.error(Where->getBeginLoc(), "'" + B.Name + "' " + Problem);
  };
  if (B.isPosition()) {
    if (!constantOf(Last, Unit.Context))
      Fail(Last, "needs a constant");
    return {.UsesPosition = true};
  }
  for (const Node Other : llvm::drop_end(B.Arguments))
    if (of(Other).varies())
      Fail(Other, "takes no array section as this argument");
  if (isComma(Last))
    Fail(Last, "takes one array section");
  else if (of(Last).rank() == 0)
    Fail(Last, "needs an array section");
  else if (of(Last).rank() > 1 &&
           (!B.isReduction() || B.Name.ends_with("_ind")))
    Fail(Last, "needs an array section of rank 1");
  if (!B.isReduction()) {
    if (const Node By = B.Arguments.end()[-2]; !mayBeInteger(By))
      Fail(By, "needs an integer as its distance");
    return of(Last);
  }
  checkReduction(B);
  return {};
}

bool Shapes::isArrayStatement(const clang::Stmt *S) {
  const auto *If = dyn_cast<IfStmt>(S);
  const Node E = If ? If->getCond() : dyn_cast<clang::Expr>(S);
  return E && of(E).rank() > 0;
}

Shape Shapes::ofStatement(const clang::Stmt *S) {
  Shape Result;
  addMasked(S, Result);
  return Result;
}

void Shapes::addMasked(const clang::Stmt *S, Shape &Mask) {
  if (!S || isa<NullStmt>(S))
    return;
  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    for (const clang::Stmt *Each : Block->body())
      addMasked(Each, Mask);
  } else if (const auto *If = dyn_cast<IfStmt>(S);
             If && !If->getInit() && !If->isConstexpr() && !If->isConsteval() &&
             !If->getConditionVariable()) {
    join(Mask, of(If->getCond()));
    addMasked(If->getThen(), Mask);
    addMasked(If->getElse(), Mask);
  } else if (const auto *E = dyn_cast<clang::Expr>(S); E && of(E).rank() > 0) {
    join(Mask, of(E));
  } else {
    Unit.Diags.error(S->getBeginLoc(),
                     "a condition on array sections governs only array "
                     "statements and plain 'if' statements");
  }
}

Nodes Shapes::expressionsOf(const clang::Stmt *S) {
  if (const auto *E = dyn_cast<clang::Expr>(S))
    return {E};
  Nodes All;
  for (const clang::Stmt *Child : S->children())
    if (Child)
      llvm::append_range(All, expressionsOf(Child));
  return All;
}

void Shapes::forEachPart(Node E, llvm::function_ref<void(Node)> Visit) {
  Visit(E);
  if (!of(E).varies())
    return;
  Nodes Operands;
  if (const std::optional<BuiltIn> B = builtInOf(E, Unit))
    Operands = B->Arguments;
  else if (const auto S = subscriptOf(E, Unit.Tokens); S && S->Parts)
    Operands = {S->Base};
  else
    Operands = operandsOf(E);
  for (const Node Operand : Operands)
    forEachPart(Operand, Visit);
}

} // namespace acccc::notation
