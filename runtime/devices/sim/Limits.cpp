#include "devices/sim/Limits.h"

#include "profile/Messages.h"

namespace acccc::runtime::sim {
namespace {

std::string brokenLimit(const Launch &What, const Kernel &Launched) {
  for (int Axis = 0; Axis < 3; ++Axis) {
    if (What.Grid[Axis] == 0 || What.Grid[Axis] > LargestGrid[Axis])
      return format("gridDim.%c is %u, not from 1 to %u", 'x' + Axis,
                    What.Grid[Axis], LargestGrid[Axis]);
    if (What.Block[Axis] == 0 || What.Block[Axis] > LargestBlock[Axis])
      return format("blockDim.%c is %u, not from 1 to %u", 'x' + Axis,
                    What.Block[Axis], LargestBlock[Axis]);
  }
  const unsigned Threads = What.Block[0] * What.Block[1] * What.Block[2];
  if (Threads > MostThreadsInBlock)
    return format("a block has %u threads, and may have %u", Threads,
                  MostThreadsInBlock);
  if (Launched.MostThreads && Threads > Launched.MostThreads)
    return format("a block has %u threads, and __launch_bounds__ allows %u",
                  Threads, Launched.MostThreads);
  if (What.SharedBytes > MostSharedBytes)
    return format("a block has %u bytes of shared memory, and may have %zu",
                  What.SharedBytes, MostSharedBytes);
  const std::size_t Given = What.Arguments.size();
  if (Given > MostArgumentBytes)
    return format("its arguments take %zu bytes, and may take %zu", Given,
                  MostArgumentBytes);
  constexpr std::size_t MostPadding = 15;
  if (Given - Launched.Exported.ArgumentBytes > MostPadding)
    return format("its parameters take %lu bytes, but %zu are given",
                  Launched.Exported.ArgumentBytes, Given);
  return "";
}

} // namespace

Status checkLimits(const Launch &What, const Kernel &Launched) {
  const std::string Why = brokenLimit(What, Launched);
  if (Why.empty())
    return {};
  return {"kernel " + Launched.Name + " cannot be launched: " + Why};
}

} // namespace acccc::runtime::sim
