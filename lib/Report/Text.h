#ifndef ACCCC_REPORT_TEXT_H
#define ACCCC_REPORT_TEXT_H

#include "Report/Findings.h"

namespace acccc {

/// Each region, task and data directive with its figures and remarks, the
/// hottest first. What did not run follows, by file and function.
std::string renderText(const Findings &All, bool ShowsNames);

/// Text from a file must not steer the terminal.
std::string withoutControls(llvm::StringRef Text);

} // namespace acccc

#endif
