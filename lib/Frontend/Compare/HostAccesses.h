#ifndef ACCCC_FRONTEND_COMPARE_HOSTACCESSES_H
#define ACCCC_FRONTEND_COMPARE_HOSTACCESSES_H

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace acccc {

/// Makes the user's own functions tell the runtime of their loads and stores,
/// so that it finds the reads of a stale copy; see <acccc/compare.h>. The pass
/// runs before any other, since those add loads that the program does not make.
void reportHostAccesses(clang::CodeGenOptions &CodeGen);

} // namespace acccc

#endif
