#ifndef ACCCC_FRONTEND_PRAGMA_BODIES_H
#define ACCCC_FRONTEND_PRAGMA_BODIES_H

#include "Frontend/Pragma/Reader.h"

#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace acccc {

/// The places of a translation unit where directives can stand.
struct UnitContents {
  /// Functions, lambdas and blocks, with their instantiations.
  llvm::SetVector<const clang::Decl *> Bodies;
  /// The directives outside those.
  std::vector<Marker> Outside;
};

UnitContents contentsOf(clang::ASTContext &Context, const PragmaReader &Reader);

bool isLoop(const clang::Stmt *S);
/// A macro's `do { } while (0)` only makes a statement of a block.
bool runsOnce(const clang::Stmt *Loop, const clang::ASTContext &Context);
const clang::Stmt *withoutAttributes(const clang::Stmt *S);
/// The parser puts a null statement where it found none.
bool isMissing(const clang::Stmt *Body, const clang::ASTContext &Context);

} // namespace acccc

#endif
