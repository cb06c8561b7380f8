#ifndef ACCCC_RUNTIME_DEVICES_HOSTCALL_H
#define ACCCC_RUNTIME_DEVICES_HOSTCALL_H

#include "data/Intervals.h"
#include "devices/Device.h"

namespace acccc::runtime {

/// The head of what Clang makes of a task's statement; libomp calls it
/// kmp_task_t. The copied captures follow, and then what Shared points to.
struct Closure {
  using Routine = int (*)(int OpenMPThread, Closure *);

  void *Shared;
  Routine Body;
  /// Where outlining.h looks for acccc_closure_mark.
  std::int32_t Mark;
  Routine Destructors;
  void *Unused;
};

/// Where the items with one base lie on the device.
struct Translation {
  Address Base;
  /// The hull of the items, on the host.
  Range Bytes;
  Address Shift;
  /// For messages in the process that made it.
  const char *Name = "";
};

/// The body of a device task that queues kernels or library calls.
struct HostCall {
  Closure *Code;
  std::size_t CodeBytes;
  int Version;
  std::vector<Translation> Pointers;
  Site Where;
  /// Empty if the task has none.
  const char *Label = "";
  /// Gives what the body gets for a pointer that is no copy's. If it is not
  /// set, that is the pointer itself.
  std::function<Address(Address, const char *Name)> Untranslated;

  /// For a device of this process, once it has made itself this thread's.
  /// Stream is what acccc_task_stream() gives, and HandleFor its cuBLAS handle.
  void run(void *Stream, void *(*HandleFor)(void *Stream) = nullptr) const;
  /// The call that this thread is in, or null.
  static const HostCall *running();
  /// The cuBLAS handle of that call.
  static void *blasHandle();
  /// For a device that has jumped out of run().
  static void abandon();
};

/// What acccc_running_version() gives on this thread.
int &runningVersion();

/// As in "a.c:12, in f: task 'solve'".
std::string describeTask(const Site &Where, const char *Label);

} // namespace acccc::runtime

#endif
