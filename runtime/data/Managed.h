#ifndef ACCCC_RUNTIME_DATA_MANAGED_H
#define ACCCC_RUNTIME_DATA_MANAGED_H

#include "data/Intervals.h"

// Under -gpu=managed the host and the device see the same heap. No directive
// holds such memory, so each region moves what it needs of it.
namespace acccc::runtime {

bool sharesMemory();
bool isShared(Address At);

/// The block of the shared heap that At lies in; empty if there is none.
Range heapBlockAround(Address At);
/// The same for a block that starts there. Any other pointer may be one that
/// the program has moved out of its own block.
Range heapBlockAt(Address Start);

} // namespace acccc::runtime

#endif
