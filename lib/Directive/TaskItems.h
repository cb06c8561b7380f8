#ifndef ACCCC_DIRECTIVE_TASKITEMS_H
#define ACCCC_DIRECTIVE_TASKITEMS_H

#include "Directive/Scanner.h"

namespace acccc {

/// Parses the arguments of a clause that names a task's data.
bool parseTaskItems(Scanner &In, Clause &C, TokenRange Range);
/// Parses the arguments of `schedule`.
bool parseSchedule(Scanner &In, Clause &C, TokenRange Range);

} // namespace acccc

#endif
