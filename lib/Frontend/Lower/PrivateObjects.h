#ifndef ACCCC_FRONTEND_LOWER_PRIVATEOBJECTS_H
#define ACCCC_FRONTEND_LOWER_PRIVATEOBJECTS_H

#include "Frontend/Lower/FunctionIndex.h"

namespace acccc::lowering {

/// The variable, if Item is a whole local array or structure of fixed size that
/// an independent OpenACC loop makes private. It is then as good as declared in
/// the loop's body, where it can end up in registers.
const clang::VarDecl *privateObject(const ClauseItem &Item,
                                    const AttachedDirective &Loop);

std::vector<const clang::VarDecl *>
privateObjectsOf(llvm::ArrayRef<const AttachedDirective *> Loops);

/// The directives further out whose `collapse` or `tile` hands Loop an
/// assertion, which holds only with their private copies and reductions.
std::vector<const AttachedDirective *>
directivesCovering(const clang::Stmt *Loop, const FunctionIndex &Tree,
                   const DirectiveIndex &Directives);

} // namespace acccc::lowering

#endif
