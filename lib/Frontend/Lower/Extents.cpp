// The sizes of variable-length arrays.

#include "Frontend/Lower/Builder.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// A size of the array that Text names, whose type is Ty, by way of sizeof.
std::string spellExtent(std::string Text, clang::QualType Ty,
                        const clang::Expr *Size,
                        const clang::ASTContext &Context) {
  for (Ty = Ty.getNonReferenceType();
       !Ty.isNull() && Ty->isVariablyModifiedType(); Text.insert(0, "*")) {
    const clang::ArrayType *Array = Context.getAsArrayType(Ty);
    const auto *Variable =
        llvm::dyn_cast_or_null<clang::VariableArrayType>(Array);
    if (Variable && Variable->getSizeExpr() == Size)
      return llvm::formatv("(long)(sizeof *{0} ? sizeof {0} / sizeof *{0} : 0)",
                           Text);
    Ty = Array ? Array->getElementType() : Ty->getPointeeType();
  }
  return "";
}

} // namespace

void Builder::captureExtents(clang::QualType Ty) {
  syntax::forEachExtent(Ty, [&](const clang::Expr *Size) {
    const Expr Extent = freeze(convert(IndexType, value(Size)));
    frame().Extents[Size] = Extent;
  });
}

Expr Builder::extentOf(const clang::VariableArrayType *Array) {
  const clang::Expr *Size = Array->getSizeExpr();
  for (const Frame &Open : llvm::reverse(Frames))
    if (const auto Found = Open.Extents.find(Size); Found != Open.Extents.end())
      return Found->second;
  if (Size && !isInlining())
    if (Expr Extent = outerExtent(Size))
      return Frames.front().Extents[Size] = Extent;
  refuse(Statement, "an array whose extent is not known here");
  return index(1);
}

/// The extent is what Size came to when its type was declared. Size itself is
/// better if it is sure to give the same, since the loops' bounds use its
/// names.
Expr Builder::outerExtent(const clang::Expr *Size) {
  if (isUnchanging(Size))
    return convert(IndexType, value(Size));
  for (const clang::NamedDecl *D : frame().Index->declarations()) {
    const auto *V = dyn_cast<clang::VarDecl>(D);
    const auto *Alias = dyn_cast<clang::TypedefNameDecl>(D);
    if (!V && !Alias)
      continue;
    const std::string Name = D->getNameAsString();
    const std::string Text =
        V ? spellExtent(Name, V->getType(), Size, Context)
          : spellExtent("*(" + Name + " *)0", Alias->getUnderlyingType(), Size,
                        Context);
    if (!Text.empty() && !spellingOf(D, nullptr).empty())
      return read(
          bind({.Name = Name + "_extent", .Ty = IndexType}, {.Text = Text}));
  }
  return nullptr;
}

bool Builder::isUnchanging(const clang::Expr *E) {
  bool Holds = namesAreVisible(E);
  syntax::forEachDescendant(E, Facts.Directives, [&](const clang::Stmt *S) {
    const auto *Cast = dyn_cast<clang::CastExpr>(S);
    if (isa<clang::CallExpr>(S))
      Holds = false;
    if (!Cast || Cast->getCastKind() != clang::CK_LValueToRValue)
      return;
    const clang::VarDecl *V = syntax::variableOf(Cast->getSubExpr());
    Holds &= V && (isConstant(V) || (frame().Index->isUnchanging(V) &&
                                     !frame().Index->isAddressTaken(V)));
  });
  return Holds;
}

} // namespace acccc::lowering
