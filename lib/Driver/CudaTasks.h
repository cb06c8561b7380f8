#ifndef ACCCC_DRIVER_CUDATASKS_H
#define ACCCC_DRIVER_CUDATASKS_H

#include "llvm/ADT/StringRef.h"

namespace acccc {

/// Whether the preprocessed text of a `.cu` file may create tasks or wait for
/// them: it has a directive inside braces, or calls a function that has one.
/// Most such files only define what a header declares as tasks.
///
/// It goes by tokens, since Clang cannot parse all that nvcc can. In doubt it
/// gives true.
bool mayUseTasks(llvm::StringRef Preprocessed, bool OmpIsOmpSs);

} // namespace acccc

#endif
