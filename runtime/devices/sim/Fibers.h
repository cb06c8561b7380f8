#ifndef ACCCC_RUNTIME_DEVICES_SIM_FIBERS_H
#define ACCCC_RUNTIME_DEVICES_SIM_FIBERS_H

#include "cores/Switch.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace acccc::runtime::sim {

/// Where suspended code goes on: its stack pointer.
using Context = void *;

/// Stacks for the threads of a block, each known by its top. They last as long
/// as the process.
class Stacks {
public:
  /// CUDA's limit on local memory, and room for the C library.
  static constexpr std::size_t Bytes = std::size_t(512 + 64) * 1024;

  /// Gives zero if there is no memory.
  std::uintptr_t take();
  void giveBack(std::uintptr_t Top) { Free.push_back(Top); }
  /// After a launch that was given up.
  void giveBackAll() { Free = All; }

private:
  std::vector<std::uintptr_t> All;
  std::vector<std::uintptr_t> Free;
};

} // namespace acccc::runtime::sim

#endif
