#ifndef ACCCC_RUNTIME_DEVICES_SIM_EXECUTOR_H
#define ACCCC_RUNTIME_DEVICES_SIM_EXECUTOR_H

#include "devices/sim/Scheduler.h"
#include "devices/sim/Turn.h"

#include <optional>

namespace acccc::runtime::sim {

/// Runs kernels, one at a time, and checks each of their accesses.
class Executor {
public:
  Executor(std::uint64_t Seed, bool CountsTraffic);

  /// The caller holds a turn, which pauses meanwhile.
  Status run(const Module &Loaded, const Kernel &Launched, const Launch &What,
             Memory &OnDevice);
  void printTraffic() const;

  /// The one whose kernel this thread is in, or null. Hooks get no argument to
  /// find it by.
  static Executor *running() { return Running; }
  Scheduler &threads() { return Threads; }

  /// For at most 32 bytes. Ends the launch if the access is wrong.
  void check(const Access &What, std::size_t Alignment) {
    if ((What.Start & (Alignment - 1)) ||
        !(Uncounted.hasFew(What.Start, What.Bytes) ||
          Shared.hasFew(What.Start, What.Bytes))) [[unlikely]]
      checkFully(What, Alignment);
  }
  void checkFully(Access What, std::size_t Alignment);

private:
  bool isAllowed(const Access &What);
  bool isWordAroundElement(const Access &What);
  bool claimShared(const Access &What);
  std::size_t sizeOf(const SharedVariable &Variable) const;
  std::string describe(const Access &What) const;
  [[noreturn]] void fail(const Access &What, const std::string &Why);

  static inline thread_local Executor *Running
      __attribute__((tls_model("initial-exec"))) = nullptr;

  /// Device memory in use, or nothing if accesses are counted.
  Bitmap Uncounted;
  Bitmap Global;
  Bitmap Shared;
  FairLock Busy;
  Scheduler Threads;
  std::optional<Traffic> Counter;
  const Module *Code = nullptr;
  const Memory *Device = nullptr;
  /// The shared variables that the launch has touched, whose sizes add up.
  std::vector<const SharedVariable *> Claimed;
  std::size_t DynamicBytes = 0;
  std::size_t SharedBytes = 0;
};

} // namespace acccc::runtime::sim

#endif
