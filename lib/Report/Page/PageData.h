#ifndef ACCCC_REPORT_PAGE_PAGEDATA_H
#define ACCCC_REPORT_PAGE_PAGEDATA_H

#include "Report/Findings.h"

namespace acccc {

/// The findings as the JSON that web/findings.js reads. All its numbers are
/// finite, none is negative, and each place in a list exists.
std::string dataOfPage(const Findings &Found);

} // namespace acccc

#endif
