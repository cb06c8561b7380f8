#ifndef ACCCC_RUNTIME_DEVICES_SIM_TRAFFIC_H
#define ACCCC_RUNTIME_DEVICES_SIM_TRAFFIC_H

#include "devices/sim/Module.h"

#include <map>
#include <tuple>

namespace acccc::runtime::sim {

constexpr unsigned WarpSize = 32;

enum class AccessKind : std::uint8_t { Load, Store, Atomic };

struct Access {
  AccessKind Kind;
  std::uintptr_t Start;
  std::size_t Bytes;
  const void *Instruction;
};

/// Counts the 32-byte sectors of device memory that warps ask for. Lanes do not
/// run in step here, so a request is made of the nth time that each lane runs
/// one instruction, counted from the last barrier.
class Traffic {
public:
  void record(unsigned Thread, const Access &What);
  /// At a barrier, and at the end of a block.
  void closeRequests();
  void closeLaunch(const Module &Code, const Kernel &Launched);
  void print() const;

private:
  struct Counts {
    std::uint64_t Requests = 0;
    std::uint64_t Sectors = 0;
    /// The sectors that the same bytes would take if they lay together.
    std::uint64_t Least = 0;

    void add(const Counts &More);
  };
  using Span = std::pair<std::uintptr_t, std::uintptr_t>;
  using Lanes = std::array<std::vector<Span>, WarpSize>;
  using Origin = std::pair<const void *, AccessKind>;

  static Counts countRequest(std::vector<Span> &Spans);

  /// By origin and warp.
  std::map<std::pair<Origin, unsigned>, Lanes> Open;
  std::map<Origin, Counts> OfLaunch;
  std::map<const void *, SourceLine> Lines;
  std::map<std::tuple<std::string, SourceLine, AccessKind>, Counts> Totals;
};

} // namespace acccc::runtime::sim

#endif
