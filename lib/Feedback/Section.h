#ifndef ACCCC_FEEDBACK_SECTION_H
#define ACCCC_FEEDBACK_SECTION_H

#include "Feedback/Record.h"

#include "llvm/Support/Error.h"

namespace acccc {

/// Where -Minfo=ccff puts the feedback in an object file.
constexpr llvm::StringLiteral FeedbackSection = ".acccc.feedback";

/// One unit's part of that section.
std::string frameOf(const UnitRecord &Unit);
/// Directives that add that frame to the section.
std::string assemblyToStore(const UnitRecord &Unit);

/// The units of a section, in the order in which they were linked.
llvm::Expected<std::vector<UnitRecord>> parseFrames(llvm::StringRef Section);

} // namespace acccc

#endif
