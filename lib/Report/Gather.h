#ifndef ACCCC_REPORT_GATHER_H
#define ACCCC_REPORT_GATHER_H

#include "Report/Findings.h"
#include "Report/Inputs.h"

namespace acccc {

/// Sorts the remarks and the profile's sites by file, and reads the sources.
Findings gatherFindings(ReportInputs In);

} // namespace acccc

#endif
