#include "devices/sim/Serving.h"

#include "devices/sim/Simulator.h"
#include "devices/sim/Turn.h"

namespace acccc::runtime::sim {

std::uintptr_t &nextMemoryAddress() {
  static std::uintptr_t Next = 0;
  return Next;
}

Status checkDirectCopy(const Copy &What) {
  const bool IsUp = What.Way == Copy::ToDevice;
  const std::uintptr_t Start = IsUp ? What.To : What.From;
  SimulatedDevice *Owner = simulator().ownerOf(Start);
  if (!Owner)
    return {"a copy is outside device memory"};
  const Turn Mine;
  Owner->memory().inUse();
  const Pause Checking;
  Status Result;
  for (std::size_t Row = 0; Row < What.Rows && !Result.failed(); ++Row)
    Result = Owner->checkRow(
        Start + Row * (IsUp ? What.ToStride : What.FromStride), What.RowBytes,
        true, IsUp ? "the target of a copy" : "the source of a copy");
  return Result;
}

void printTraffic() {
  if (!simulator().Runners.empty())
    simulator().Runners[0].printTraffic();
}

} // namespace acccc::runtime::sim
