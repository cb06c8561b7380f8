#ifndef ACCCC_FRONTEND_TARGETMACHINE_H
#define ACCCC_FRONTEND_TARGETMACHINE_H

#include "Plan/Machine.h"

#include "llvm/Support/Error.h"

namespace clang {
class TargetInfo;
} // namespace clang

namespace acccc {

/// The target's processor, with this machine's caches and cores if it has that
/// processor. ACCCC_MACHINE overrides any figure; a bad value is the error.
llvm::Expected<Machine> machineOf(const clang::TargetInfo &Target);

/// The figures, as ACCCC_MACHINE takes them.
std::string spell(const Machine &M);

} // namespace acccc

#endif
