#ifndef ACCCC_RUNTIME_DEVICES_SIM_RANDOM_H
#define ACCCC_RUNTIME_DEVICES_SIM_RANDOM_H

#include <cstdint>

namespace acccc::runtime::sim {

/// Knuth's 64-bit linear congruential generator: the same numbers everywhere,
/// for one multiplication each.
struct Random {
  std::uint64_t State = 0;

  unsigned below(unsigned Limit) { return (next() >> 32) * Limit >> 32; }
  std::uint64_t belowLong(std::uint64_t Limit) {
    return static_cast<unsigned __int128>(next()) * Limit >> 64;
  }

private:
  std::uint64_t next() {
    return State = State * 6364136223846793005 + 1442695040888963407;
  }
};

} // namespace acccc::runtime::sim

#endif
