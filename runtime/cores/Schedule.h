#ifndef ACCCC_RUNTIME_CORES_SCHEDULE_H
#define ACCCC_RUNTIME_CORES_SCHEDULE_H

#include <cstdint>

namespace acccc::runtime {

/// What OMP_SCHEDULE says.
struct Schedule {
  enum Manner : std::uint8_t { Auto, Static, Dynamic, Guided };
  Manner Kind = Auto;
  /// In iterations; 0 if none is given.
  long Chunk = 0;
};

/// Warns of a value that is no schedule.
Schedule readSchedule();

} // namespace acccc::runtime

#endif
