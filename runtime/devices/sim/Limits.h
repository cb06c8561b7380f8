#ifndef ACCCC_RUNTIME_DEVICES_SIM_LIMITS_H
#define ACCCC_RUNTIME_DEVICES_SIM_LIMITS_H

#include "devices/sim/Module.h"

namespace acccc::runtime::sim {

constexpr std::string_view DeviceName = "acccc simulated device";

// Those of compute capability 8.0 under CUDA 12.0.
constexpr unsigned MostThreadsInBlock = 1024;
constexpr std::array<unsigned, 3> LargestBlock = {1024, 1024, 64};
constexpr std::array<unsigned, 3> LargestGrid = {0x7fffffff, 65535, 65535};
constexpr std::size_t MostArgumentBytes = 4096;
constexpr std::size_t MostSharedBytes = std::size_t(48) * 1024;

// Few, so that loops over a compact grid take several rounds even in a test.
constexpr unsigned Multiprocessors = 3;
constexpr unsigned ThreadsPerMultiprocessor = 2048;

/// Says why a GPU would refuse the launch.
Status checkLimits(const Launch &What, const Kernel &Launched);

} // namespace acccc::runtime::sim

#endif
