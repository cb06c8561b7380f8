#ifndef ACCCC_RUNTIME_DEVICES_SIM_SCHEDULER_H
#define ACCCC_RUNTIME_DEVICES_SIM_SCHEDULER_H

#include "devices/sim/Fibers.h"
#include "devices/sim/Limits.h"
#include "devices/sim/Random.h"
#include "devices/sim/Traffic.h"

#include <functional>

namespace acccc::runtime::sim {

enum class Wait : std::uint8_t { None, Barrier, WarpSync, Ballot, Shuffle };

/// Runs the threads of a launch in a shuffled order, one block after another.
/// A thread is a plain call on the stack of the last one that ended; only one
/// that waits, or is interrupted, keeps a stack to itself.
class Scheduler {
public:
  explicit Scheduler(std::uint64_t Seed) : Dice{Seed} {}

  struct Job {
    const Module *Code;
    const Kernel *Launched;
    const Launch *What;
    std::function<void()> AtBlockStart;
    std::function<void()> AtBarrier;
  };
  /// A failure names its line, kernel and thread.
  Status run(Job Next);

  // The running thread calls the rest. Caller is its instruction.

  unsigned thread() const { return Current; }
  bool isOwnStack(std::uintptr_t Start, std::size_t Bytes) const {
    return Top - Start <= Stacks::Bytes && Bytes <= Top - Start;
  }

  /// Now and then lets others run, so that an update that should be atomic can
  /// be lost.
  void beforeStore() {
    Polls = 0;
    if (--StoresToInterrupt == 0)
      interrupt();
  }
  /// Lets others run while the thread may be spinning on Address, which is
  /// zero if it is not known.
  void poll(std::uintptr_t Address, const void *Caller);

  int barrier(int Site, bool Vote, const void *Caller);
  std::uint64_t meetWarp(Wait Kind, unsigned Mask, std::uint64_t Value,
                         unsigned Source, const void *Caller);

  std::string describeFailure(const void *Caller, const std::string &Why) const;
  [[noreturn]] void fail(const void *Caller, const std::string &Why);

private:
  struct Thread {
    std::array<unsigned, 3> Index;
    Context Saved;
    std::uintptr_t Top;
    Wait WaitsAt = Wait::None;
    const void *Caller;
    unsigned Mask;
    unsigned Source;
    std::uint64_t Given;
    std::uint64_t Result;
  };
  struct Warp {
    unsigned Live;
    unsigned Waiting;
  };
  struct Barrier {
    std::vector<unsigned> Arrived;
    int Site = 0;
    int Votes = 0;
  };

  void shuffleLaunch();
  bool startBlock();
  [[noreturn]] void work();
  void startWorker(Context *Saved);
  void becomeCurrent(unsigned Id);
  void retire();
  bool choosesNewThread();
  unsigned takeReady();
  void interrupt();
  void suspend();
  [[noreturn]] void leave();
  [[noreturn]] void failDeadlocked();
  void wake(unsigned Id, std::uint64_t Result);
  void releaseBarrier();
  void releaseLanes(unsigned Id);

  Random Dice;
  Stacks AllStacks;
  Job Running{};
  unsigned *Place = nullptr;
  /// Aligned for any parameter.
  alignas(256) std::array<std::byte, MostArgumentBytes> Arguments{};
  Context Host = nullptr;
  Status Outcome;

  /// Blocks come in steps of a stride that is coprime to their number.
  std::uint64_t BlockCount = 0, BlocksLeft = 0, Block = 0, BlockStride = 0;
  /// Each block starts its threads from another place in this order.
  std::vector<unsigned> Order;
  unsigned NextInOrder = 0, Unstarted = 0, Live = 0;

  std::array<Thread, MostThreadsInBlock> Threads{};
  std::array<Warp, MostThreadsInBlock / WarpSize> Warps{};
  Barrier Meeting;
  std::vector<unsigned> Ready;
  unsigned Current = 0;
  /// Of the stack that is running.
  std::uintptr_t Top = 0;
  unsigned StoresToInterrupt = 1;
  /// Since anything changed, and the addresses that they were for.
  std::uint64_t Polls = 0;
  std::uintptr_t LowestPolled = 0, HighestPolled = 0;
};

} // namespace acccc::runtime::sim

#endif
