#ifndef ACCCC_RUNTIME_TASKS_DEVICES_BUFFER_H
#define ACCCC_RUNTIME_TASKS_DEVICES_BUFFER_H

#include "data/Pool.h"

namespace acccc::runtime::tasks {

struct Patch;

/// A device's number among those that run tasks, or the host.
using Place = int;
constexpr Place TheHost = -1;

/// Device memory that can hold a range of the host's, laid out as that is. The
/// buffers of a device may overlap. Work keeps one alive while it needs it.
struct Buffer : std::enable_shared_from_this<Buffer> {
  Place Home = 0;
  Range Host;
  Address Shift = 0;
  /// The patches that are valid here, or on their way; by first byte.
  std::map<Address, Patch *> Patches;
  /// Tasks that were given it, and have not ended.
  int Users = 0;
  std::uint64_t LastUse = 0;
};

using BufferPointer = std::shared_ptr<Buffer>;

/// Null stands for the host's own memory.
inline Place placeOf(const Buffer *In) { return In ? In->Home : TheHost; }

} // namespace acccc::runtime::tasks

#endif
