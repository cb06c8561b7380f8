#ifndef ACCCC_FEEDBACK_OUTPUT_H
#define ACCCC_FEEDBACK_OUTPUT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace acccc {

/// Afterwards a file holds all of Text, or is as it was. `-` is the standard
/// output. LLVM's writeToOutput would keep a cut file on a full disk, and
/// would put a file in the place of a device, a pipe or a link, which are
/// written in place.
llvm::Error writeWhole(llvm::StringRef Path, llvm::StringRef Text);

} // namespace acccc

#endif
