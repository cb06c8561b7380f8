#ifndef ACCCC_REPORT_PAGE_PAGE_H
#define ACCCC_REPORT_PAGE_PAGE_H

#include "Report/Findings.h"

namespace acccc {

/// One HTML page that shows the findings, and needs no other file. The findings
/// may hold any bytes and any numbers.
std::string renderPage(const Findings &Found);

} // namespace acccc

#endif
