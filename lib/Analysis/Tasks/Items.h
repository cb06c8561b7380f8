#ifndef ACCCC_ANALYSIS_TASKS_ITEMS_H
#define ACCCC_ANALYSIS_TASKS_ITEMS_H

#include "Analysis/Tasks/TaskFacts.h"

#include "llvm/ADT/StringRef.h"

namespace acccc {

/// What T reaches, as an item of a dependence clause: `a[k;n]`. It has `?` for
/// a bound that cannot be put into words.
std::string itemOf(const Contact &T, TaskFacts &Facts);
/// Whether Item has such a bound.
bool hasUnknown(llvm::StringRef Item);

} // namespace acccc

#endif
