#ifndef ACCCC_FRONTEND_PRAGMA_LOOPDIRECTIVES_H
#define ACCCC_FRONTEND_PRAGMA_LOOPDIRECTIVES_H

#include "Frontend/Pragma/SurveyUnit.h"

namespace acccc {

/// Completes the schedule of a loop directive from the compute construct around
/// it, which may be null, and hands it on to the inner loops that it covers.
void finishLoop(SurveyUnit &U, const Marker &M, ClauseMeaning &Meaning,
                const Directive *Construct, Remarks &Feedback);

} // namespace acccc

#endif
