#ifndef ACCCC_REPORT_PEAKS_H
#define ACCCC_REPORT_PEAKS_H

#include "Report/Findings.h"

namespace acccc {

/// Measures this machine, in about half a second. Nothing if the profile is
/// from another kind of processor, or from more threads than there are here.
std::optional<Peaks> measurePeaks(const ProfileRecord &Profile);

} // namespace acccc

#endif
