#ifndef ACCCC_RUNTIME_DATA_EXCHANGE_H
#define ACCCC_RUNTIME_DATA_EXCHANGE_H

#include "data/Context.h"

namespace acccc::runtime {

/// While it lives, the host's copy of all held memory has the device's values,
/// and what is written there is written to the device's copy.
class Exchange {
public:
  Exchange(Context &On, const Site &Where);
  Exchange(const Exchange &) = delete;
  Exchange &operator=(const Exchange &) = delete;
  ~Exchange();

private:
  struct Part {
    HeldPointer Kept;
    Range Bytes;
    std::vector<std::byte> OfHost;
    std::vector<std::byte> OfDevice;
  };

  void transfer(const Part &Each, Copy::Direction Way, IntervalSet Bytes);

  Context &On;
  const Origin From;
  std::vector<Part> Parts;
};

} // namespace acccc::runtime

#endif
