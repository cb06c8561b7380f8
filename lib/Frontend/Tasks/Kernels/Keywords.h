#ifndef ACCCC_FRONTEND_TASKS_KERNELS_KEYWORDS_H
#define ACCCC_FRONTEND_TASKS_KERNELS_KEYWORDS_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class CallExpr;
class CompilerInstance;
class FunctionDecl;
class Preprocessor;

} // namespace clang

namespace acccc {

/// Lets C and C++ read a header that is shared with a `.cu` file: `__global__`
/// marks a function, and the other words for functions mean nothing.
void defineCudaKeywords(clang::CompilerInstance &CI);
/// A portable program defines them itself, and gets no warning for that.
void allowOwnCudaKeywords(clang::Preprocessor &PP);

/// False if no function of this file can be a kernel.
bool mayHaveKernels(const clang::Preprocessor &PP);
/// One that is defined in C or C++ is a plain function, whatever its mark.
bool isKernel(const clang::FunctionDecl &F);
/// Marks F, if the program's own definition of `__global__` may have hidden it.
void assumeKernel(const clang::FunctionDecl &F, const clang::Preprocessor &PP);

/// In a `.cu` file, the driver gives this to each call of a kernel that has no
/// configuration. No launch can have it.
inline constexpr llvm::StringLiteral TaskConfiguration = "<<<0xacccc, 0>>>";
/// Whether the user wrote `<<<...>>>` in Call, which then creates no task.
bool isLaunch(const clang::CallExpr &Call);

} // namespace acccc

#endif
