#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_STRAYS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_STRAYS_H

#include "data/Intervals.h"

#include <deque>
#include <mutex>
#include <string>

namespace acccc::runtime::remote::guards {

/// A stray is a pointer to a client's memory that host code was given. It is
/// moved to the kernel's half of the address space. So it faults if followed,
/// but compares and subtracts as it did.
class Strays {
public:
  /// Name lies in the program's constants.
  Address disarm(Address Pointer, const char *Name);
  /// Says which stray leads to At. Empty if none does.
  std::string describe(Address At);
  /// The same for the addresses in an error of a device.
  std::string describe(const std::string &Error);

private:
  struct Given {
    Address Pointer;
    const char *Name;
  };

  std::mutex Lock;
  /// The latest first.
  std::deque<Given> Recent;
};

} // namespace acccc::runtime::remote::guards

#endif
