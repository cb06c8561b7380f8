#ifndef ACCCC_FRONTEND_COMPILE_CACHEKEY_H
#define ACCCC_FRONTEND_COMPILE_CACHEKEY_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace acccc {

struct Options;

/// A compiler cache takes the output of -E for all that an object depends on,
/// but plans also depend on the machine. In a file that may get plans, this
/// makes -E name the machine, in line markers that change nothing else.
void nameMachineInOutput(clang::Preprocessor &PP, const Options &Opts);

} // namespace acccc

#endif
