#ifndef ACCCC_EMIT_DEBUGLINES_H
#define ACCCC_EMIT_DEBUGLINES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace acccc {

/// In emitted text, the lines that stand for none of the user's count on from
/// the last `#line`, so a breakpoint on a later line would stop in them. This
/// gives each the line of its block, at some cost to a reader of the text.
std::string pinLines(llvm::StringRef Emitted);

} // namespace acccc

#endif
