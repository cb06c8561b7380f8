#ifndef ACCCC_FRONTEND_COMPILE_OWNFAULT_H
#define ACCCC_FRONTEND_COMPILE_OWNFAULT_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace acccc {

/// Under this name among the plugins' arguments, the driver leaves the user's
/// command for the one file. acccc's own arguments would be stored in objects.
inline constexpr llvm::StringLiteral UserCommandKey = "acccc-command";

/// Adds to the last diagnostic, which is about generated code, that acccc is to
/// blame, and how to show it.
void noteOwnFault(clang::CompilerInstance &CI);

/// Whether a compiler that printed this found fault with its input, rather than
/// with the disk or its own installation.
bool blamesCode(llvm::StringRef Printed);

} // namespace acccc

#endif
