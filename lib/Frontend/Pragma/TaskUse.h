#ifndef ACCCC_FRONTEND_PRAGMA_TASKUSE_H
#define ACCCC_FRONTEND_PRAGMA_TASKUSE_H

#include "Frontend/Pragma/Reader.h"

namespace acccc {

/// Whether Root, or a function that it calls and this unit defines, creates
/// tasks or waits for them. The user's word that a loop around it is
/// independent then does not hold: the tasks of two threads have no order.
bool usesTasks(const clang::Stmt *Root, const PragmaReader &Reader);

} // namespace acccc

#endif
