#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_GLOBALS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_GLOBALS_H

#include "data/Intervals.h"

#include <string>

namespace acccc::runtime::remote::guards {

struct Global {
  Range Bytes;
  /// As in the source. Empty for all the data of a file that was stripped.
  std::string Name;
};

/// The mutable variables of static storage that the program's own code defines,
/// in the executable and in the shared libraries that acccc linked.
std::vector<Global> findGlobals();

} // namespace acccc::runtime::remote::guards

#endif
