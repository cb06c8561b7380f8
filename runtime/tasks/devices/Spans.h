#ifndef ACCCC_RUNTIME_TASKS_DEVICES_SPANS_H
#define ACCCC_RUNTIME_TASKS_DEVICES_SPANS_H

#include "tasks/devices/Offer.h"

namespace acccc::runtime::tasks {

/// Items of one task that need one displacement on a device: those with one
/// base, and those whose hulls overlap.
struct Span {
  Range Hull;
  /// With this much room at each end, a buffer also serves the tiles beside.
  std::size_t Slack = 0;
  std::vector<Item> Items;
};

/// They are disjoint, and rise.
std::vector<Span> spansOf(std::span<const Item> Items);

} // namespace acccc::runtime::tasks

#endif
