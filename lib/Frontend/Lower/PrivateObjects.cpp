#include "Frontend/Lower/PrivateObjects.h"

namespace acccc::lowering {

const clang::VarDecl *privateObject(const ClauseItem &Item,
                                    const AttachedDirective &Loop) {
  // More would weigh on a thread's stack.
  constexpr std::int64_t MostBytes = 4096;
  const clang::VarDecl *V = syntax::variableOf(Item.Base);
  if (!V || !V->hasLocalStorage() || !Item.Dimensions.empty() ||
      Loop.Spelling != Dialect::OpenACC ||
      Loop.Schedule.Assertion != LoopSchedule::Independent)
    return nullptr;
  const clang::ASTContext &Context = V->getASTContext();
  const clang::QualType Ty = V->getType();
  return (Ty->isConstantArrayType() || Ty->isRecordType()) &&
                 Ty->isConstantSizeType() && Ty.isTrivialType(Context) &&
                 Context.getTypeSizeInChars(Ty).getQuantity() <= MostBytes
             ? V
             : nullptr;
}

std::vector<const AttachedDirective *>
directivesCovering(const clang::Stmt *Loop, const FunctionIndex &Tree,
                   const DirectiveIndex &Directives) {
  std::vector<const AttachedDirective *> Found;
  while (Loop &&
         Directives.Covered.lookup(Loop).Assertion != LoopSchedule::None) {
    do
      Loop = Tree.parentOf(Loop);
    while (Loop && !syntax::isLoop(Loop));
    const clang::Stmt *Marker = Tree.parentOf(Loop);
    while (llvm::isa_and_nonnull<clang::AttributedStmt>(Marker))
      Marker = Tree.parentOf(Marker);
    if (const AttachedDirective *A = Directives.find(Marker); A && A->IsLoop)
      Found.push_back(A);
  }
  return Found;
}

std::vector<const clang::VarDecl *>
privateObjectsOf(llvm::ArrayRef<const AttachedDirective *> Loops) {
  std::vector<const clang::VarDecl *> Objects;
  for (const AttachedDirective *A : Loops)
    for (const ClauseItem &Item : A->Private)
      if (const clang::VarDecl *V = privateObject(Item, *A))
        Objects.push_back(V);
  return Objects;
}

} // namespace acccc::lowering
