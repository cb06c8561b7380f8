#ifndef ACCCC_DRIVER_LINKING_H
#define ACCCC_DRIVER_LINKING_H

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace clang {
class DiagnosticsEngine;
namespace driver {
class Command;
class Compilation;
} // namespace driver
} // namespace clang

namespace acccc {

/// A program depends only on those of the libraries, ours or others, that it
/// calls.
void linkRuntime(clang::driver::Command &Link,
                 const clang::driver::Compilation &Jobs,
                 llvm::ArrayRef<std::string> Others);

/// libomp comes only as a shared library. Gives false, after one error, if a
/// static link has an input so far that needs the runtime.
bool checkStaticLink(const clang::driver::Compilation &Jobs,
                     clang::DiagnosticsEngine &Diags);

} // namespace acccc

#endif
