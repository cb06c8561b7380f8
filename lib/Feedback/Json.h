#ifndef ACCCC_FEEDBACK_JSON_H
#define ACCCC_FEEDBACK_JSON_H

#include "Feedback/Record.h"

#include "llvm/Support/Error.h"

namespace acccc {

/// The format `acccc-feedback`, on one line.
std::string toJson(const UnitRecord &Unit);
llvm::Expected<UnitRecord> parseFeedback(llvm::StringRef Json);

/// File names and source text may be in any encoding, and JSON may not.
std::string asUtf8(llvm::StringRef Bytes);

} // namespace acccc

#endif
