#ifndef ACCCC_RUNTIME_DEVICES_DEVICE_H
#define ACCCC_RUNTIME_DEVICES_DEVICE_H

#include <acccc/offload.h>

#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace acccc::runtime {

/// Success, or what went wrong, as a sentence for the user.
struct [[nodiscard]] Status {
  std::string Message;
  bool IsOutOfMemory = false;

  bool failed() const { return !Message.empty(); }
};

/// A place in the user's text. The strings outlive all work.
struct Site {
  const char *File = "";
  const char *Function = "";
  int Line = 0;
};

/// Differs from every host address that is in use.
using DeviceAddress = std::uintptr_t;
/// Work on one queue runs in order. Queues need no creating.
using Queue = long;
/// The queues of tasks, apart from any that a program can name. Only the first
/// keeps in order with CUDA's default stream.
constexpr Queue TaskQueue = LONG_MIN / 4;
constexpr Queue UploadQueue = TaskQueue + 1;
constexpr Queue DownloadQueue = TaskQueue + 2;
constexpr Queue PeerQueue = TaskQueue + 3;
/// Names the end of some work on a device. Zero has always passed.
using Event = std::uint64_t;

/// Takes the times at which a piece of work began and ended, in nanoseconds of
/// this process's steady clock. A device calls it on any thread, before a wait
/// for that work returns. It must not use a device.
using Timer = std::function<void(std::int64_t Start, std::int64_t End)>;

/// Rows of bytes between two places, at least one of them on the device.
struct Copy {
  enum Direction : std::uint8_t { ToDevice, FromDevice, WithinDevice };
  Direction Way;
  std::uintptr_t To;
  std::uintptr_t From;
  std::size_t RowBytes;
  std::size_t Rows = 1;
  std::size_t ToStride = 0;
  std::size_t FromStride = 0;
  /// For messages: the variable, and where the user named it.
  const char *Name = "";
  Site Where = {};
  /// May be empty.
  Timer Timed = nullptr;
};

/// A launch is data, so that it can be sent to another machine.
struct Launch {
  /// Loaded on first use, and known by its hash from then on.
  const acccc_module *Module;
  std::string Kernel;
  std::array<unsigned, 3> Grid;
  std::array<unsigned, 3> Block;
  unsigned SharedBytes = 0;
  /// Each argument is aligned to its size.
  std::vector<std::byte> Arguments;
  Site Where;
  /// May be empty.
  Timer Timed = nullptr;
};

struct DeviceFacts {
  std::string Name;
  std::size_t MemoryBytes = 0;
  /// How many threads it runs at once.
  std::size_t ResidentThreads = 0;
  /// The MPI rank of its server, or -1 if it is this process's own.
  int Server = -1;
};

struct HostCall;
/// Takes the first error of some work, or success. It must not block.
using Completion = std::function<void(Status)>;

/// Moves bytes and runs kernels; the layer above says when. Work is only
/// queued: a copy's host memory must stay as it is until its event has passed.
/// Errors of queued work arrive through events. Any thread may call it.
class Device {
public:
  virtual ~Device() = default;

  virtual DeviceFacts facts() = 0;
  virtual std::size_t freeBytes() = 0;

  /// Aligned to 256 bytes.
  virtual Status allocate(std::size_t Bytes, DeviceAddress &Out) = 0;
  /// No queued work may still use it.
  virtual void release(DeviceAddress Start) = 0;
  /// A pool says which parts of its allocations are in use, so that a device
  /// that checks accesses can be exact. A part that comes into use is fresh.
  /// It takes effect in order with the work on Where.
  virtual void markInUse(DeviceAddress /*Start*/, std::size_t /*Bytes*/,
                         bool /*IsInUse*/, Queue /*Where*/) {}
  /// Whether Address is in its memory, whoever allocated that.
  virtual bool owns(std::uintptr_t Address) = 0;

  virtual Event copy(const Copy &What, Queue Where) = 0;
  virtual Event launch(Launch What, Queue Where) = 0;
  /// Later work on Where starts after Awaited.
  virtual void order(Queue Where, Event Awaited) = 0;

  /// Gives the first error of the work up to Awaited on its queue.
  virtual Status wait(Event Awaited) = 0;
  virtual bool hasPassed(Event Awaited) = 0;

  // For programs that make CUDA calls beside their directives.

  /// The version of its driver; empty if it has none.
  virtual std::string driver() { return ""; }
  /// Lets this thread's CUDA calls reach it.
  virtual void makeCurrent() {}
  /// Its CUdevice and its CUcontext. Null if this process has none.
  virtual void *cudaDevice() { return nullptr; }
  virtual void *cudaContext() { return nullptr; }
  /// The stream of a queue, or null.
  virtual void *exportStream(Queue /*Where*/) { return nullptr; }
  /// Makes the program's stream that of a queue with no work pending. Gives
  /// false if it cannot.
  virtual bool importStream(Queue /*Where*/, void * /*Stream*/) {
    return false;
  }
  /// The end of all that is in a queue's stream, whoever put it there.
  virtual Event markEnd(Queue /*Where*/) { return 0; }

  // The rest is for tasks.

  /// Calls Done, on any thread, soon after the work so far on Where has ended,
  /// whatever is queued later. Nobody need wait for that work. The calls for
  /// one queue come in order.
  virtual void whenDone(Queue /*Where*/, const Completion &Done) {
    Done({"this device runs no tasks"});
  }
  /// Whether copyFrom works, with no stop in a third process's memory.
  virtual bool reaches(Device & /*Source*/) { return false; }
  /// What.From is in Source's memory, and all work that writes it has ended.
  virtual Event copyFrom(Device & /*Source*/, const Copy & /*What*/,
                         Queue /*Where*/) {
    return 0;
  }
  /// Runs host code where the device is, with Where as its stream. It is done
  /// with What when it returns. Errors arrive as those of work on Where do.
  virtual void call(const HostCall & /*What*/, Queue /*Where*/) {}
};

/// Its memory is the heap. It has no kernels, since regions run there as the
/// program's own code.
std::unique_ptr<Device> makeHostDevice();

/// Each gives the devices of its kind, not yet started, or says why there are
/// none.
Status findCudaDevices(std::vector<std::unique_ptr<Device>> &Out);
Status findSimulatedDevices(std::vector<std::unique_ptr<Device>> &Out);

} // namespace acccc::runtime

#endif
