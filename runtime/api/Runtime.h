#ifndef ACCCC_RUNTIME_API_RUNTIME_H
#define ACCCC_RUNTIME_API_RUNTIME_H

#include "data/Context.h"

namespace acccc::runtime {

/// What belongs to one host thread.
struct ThreadState {
  /// The device that it asked for, if any.
  Context *Chosen = nullptr;
  /// That of the last such device that was not the host.
  std::optional<int> Number;
  /// The queue of the compute construct that it is in.
  Queue Lane = acccc_sync;
  /// That of the compute constructs with no `async` clause.
  Queue Usual = acccc_sync;
  /// That of an `async` clause with no argument.
  Queue DefaultLane = 0;
  /// How many regions it has open on a device.
  int Regions = 0;
};

/// The queue that an argument of `async` or `wait` stands for on this thread.
Queue queueNamed(long Argument, const Site &Where);
/// The same for new work, which ACC_SYNCHRONOUS keeps off the queues.
Queue laneFor(long Argument, const Site &Where);

/// While it lives, this thread is in the body of a device task: its regions run
/// on that device, and on the task's queue. At its end, that queue waits for
/// any other that they used.
class TaskScope {
public:
  TaskScope(Context &On, Queue Where);
  TaskScope(const TaskScope &) = delete;
  TaskScope &operator=(const TaskScope &) = delete;
  ~TaskScope();

private:
  Context &On;
  const Queue Where;
  const ThreadState Outer;
};

/// The state of the process: its devices, and which of them is in use.
class Runtime {
public:
  /// Is never destroyed, since regions may run while the program exits.
  static Runtime &get();
  static ThreadState &thread();

  /// Takes in what one file was built for.
  void notice(const acccc_module &Module);
  void notice(bool ForNvidia, bool ForSim, bool ForHost);

  /// This thread's device. The first call chooses it.
  Context &current();
  /// The same for code of a module; null if that is to run on the host.
  Context *deviceFor(const acccc_module &Module, const Site &Where);
  void choose(Context &Device);

  Context &host() { return Host; }
  /// The devices that the program's kernels can run on; maybe none.
  std::span<const std::unique_ptr<Context>> accelerators();
  /// Empty if there are some, or if the user has asked for the host.
  std::string whyNoDevice();
  bool mayUseHost();
  /// Those of them that were looked for already.
  std::vector<Context *> known();

  Profile &profile() { return Log; }

  /// Whether more than one thread has had regions or directives on a device.
  bool servesSeveralThreads() const { return Threads > 1; }

  std::once_flag MixedTargetsNoted;
  std::once_flag UnlinkedNoted;

private:
  struct Family {
    bool IsBuiltFor = false;
    bool WasSought = false;
    std::vector<std::unique_ptr<Context>> Devices;
    std::string WhyNone;
  };

  Runtime() = default;
  Family &seek(DeviceKind Kind);
  Family &bestFamily();
  Context &chooseDefault();

  std::atomic<int> Threads = 0;
  Profile Log;
  Context Host{makeHostDevice(), DeviceKind::Host, 0, Log};
  /// Guards all below, but reading Default. An error callback may come back
  /// for it.
  std::recursive_mutex Lock;
  Family Nvidia;
  Family Simulated;
  bool MayUseHost = true;
  /// For the threads that have not chosen.
  std::atomic<Context *> Default = nullptr;
  bool IsDefaultAskedFor = false;
};

} // namespace acccc::runtime

#endif
