#ifndef ACCCC_MODEL_CONTROL_H
#define ACCCC_MODEL_CONTROL_H

#include <cstdint>
#include <string>

namespace acccc {

/// One request of a tuning pragma, such as `prefetch a:1:8`.
struct LoopControl {
  enum Request : std::uint8_t {
    Ivdep,
    /// Count is the most lanes, if not 0.
    Simd,
    Always,
    NoVector,
    Aligned,
    Unaligned,
    Stream,
    NoStream,
    /// Count is the distance and Level the hint; each -1 if it is left out.
    Prefetch,
    NoPrefetch,
    /// Count is the expected number of iterations.
    Trips,
    /// For these two, a Count of 0 leaves the factor to the compiler.
    Unroll,
    Jam,
    NoUnroll,
  };
  /// The bits of a Simd's Level.
  enum Permission : std::uint8_t { MayReorder = 1, MayAssume = 2 };

  Request Kind;
  /// The array that it is about; empty for all.
  std::string Name;
  std::int64_t Count = 0;
  int Level = 0;
  /// Its number in the translation unit.
  unsigned Site = 0;
};

} // namespace acccc

#endif
