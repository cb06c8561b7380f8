#ifndef ACCCC_REPORT_COMMAND_H
#define ACCCC_REPORT_COMMAND_H

#include "llvm/ADT/ArrayRef.h"

namespace acccc {

/// `acccc-report`, given its arguments after its name. Gives the exit status.
int runReport(llvm::ArrayRef<const char *> Arguments);

} // namespace acccc

#endif
