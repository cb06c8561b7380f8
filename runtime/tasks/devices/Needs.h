#ifndef ACCCC_RUNTIME_TASKS_DEVICES_NEEDS_H
#define ACCCC_RUNTIME_TASKS_DEVICES_NEEDS_H

#include "tasks/Task.h"
#include "tasks/devices/Offer.h"

namespace acccc::runtime::tasks {

/// What the device tasks among a body's descendants have copied since its last
/// flush, with a name for each.
struct Footprint {
  std::map<Rows, const char *> Copied;
};

Item itemOf(const Access &What, const char *Name = "(dependence)");

/// What must be on the host for the task to run there.
std::vector<Item> hostItemsOf(Task &T);
/// Whether it is a `taskwait on` with `noflush`.
bool keepsCopies(const Task &T);
/// Also for the tasks that the runtime makes.
const acccc_task_site &siteOf(const Task &T);

/// Whether its completion may destroy captures: its own, or an ancestor's.
bool mayRunDestructors(const Task &T);

/// Adds a device task's copies to the footprint of Parent and its ancestors.
void noteCopies(const Offer &Of, Task &Parent);
/// What a flushing wait in Body must bring back and invalidate.
std::vector<Item> itemsToFlush(Task &Body, const Footprint &Used);
/// Whether Body's clauses name all that its descendants have copied.
bool declaresAll(Task &Body, const Footprint &Used);
/// An item that the task writes, and that an ancestor may be updating on the
/// host at the same time; or null.
const Item *sharedWithAncestor(const Offer &Of, Task &Parent);

} // namespace acccc::runtime::tasks

#endif
