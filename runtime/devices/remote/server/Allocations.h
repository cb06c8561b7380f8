#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_ALLOCATIONS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_ALLOCATIONS_H

#include "data/Intervals.h"
#include "devices/Device.h"

#include <mutex>
#include <optional>

namespace acccc::runtime::remote {

/// What one client has allocated on one device. Any thread may call it.
class Allocations {
public:
  void add(Range Bytes);
  /// Empty if no allocation starts there.
  std::optional<Range> remove(Address Start);
  /// The rows must not be empty, and must lie within one allocation.
  Status check(const Rows &Asked);

private:
  std::mutex Lock;
  std::map<Address, Range> ByStart;
};

} // namespace acccc::runtime::remote

#endif
