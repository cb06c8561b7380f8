#ifndef ACCCC_RUNTIME_DEVICES_SIM_CUDA_SESSION_H
#define ACCCC_RUNTIME_DEVICES_SIM_CUDA_SESSION_H

#include "devices/HostCall.h"
#include "devices/sim/Simulator.h"

#include <acccc/sim/cuda/cuda_runtime_api.h>

#include <chrono>
#include <csetjmp>

namespace acccc::runtime::sim {

struct Stream {
  SimulatedDevice *Device;
  Queue Line;
};

struct RecordedEvent {
  using Time = std::chrono::steady_clock::time_point;

  bool IsTimed = true;
  /// Null until it is recorded.
  SimulatedDevice *Device = nullptr;
  Event Done = 0;
  /// The queued work writes it, and may outlive the event.
  std::shared_ptr<Time> When;
};

/// A kernel or a variable of a user's file.
struct DeviceSymbol {
  const acccc_module *Module;
  const char *Name;
  std::size_t Bytes = 0;
};

enum class Allocation : std::uint8_t { OnDevice, Managed, Pinned, Registered };

/// What a program has made through CUDA's runtime API.
struct Session {
  /// Registering takes no device, so it has a lock of its own.
  std::mutex SymbolLock;
  std::deque<acccc_module> Modules;
  /// By the address of the stand-in on the host.
  std::map<const void *, DeviceSymbol> Symbols;

  std::map<const void *, Allocation> Allocations;
  /// Handles are numbers, and none is used twice.
  std::uintptr_t LastHandle = 16;
  std::map<cudaStream_t, Stream> Streams;
  std::map<std::pair<int, Queue>, cudaStream_t> StreamsOfTasks;
  std::map<cudaEvent_t, RecordedEvent> Events;
};

Session &session();

/// The host code of a task, while it runs.
struct TaskBody {
  /// Where it is given up, once its device has failed.
  std::jmp_buf End;
  Status Failure;
  /// Why a launch was refused, until the body asks for the last error.
  Status Refusal;
  /// The streams of its device that it has named.
  std::set<Queue> Streams;
};

struct CallingThread {
  int Device = 0;
  cudaError_t LastError = cudaSuccess;
  TaskBody *Task = nullptr;
};

CallingThread &callingThread();
inline bool isInTask() { return callingThread().Task != nullptr; }

/// The handle by which CUDA calls name a queue of the runtime.
cudaStream_t streamOf(int Device, Queue Where);
/// Device::call, for the device with that number.
void runHostCode(const HostCall &What, int Device, Queue Where);
/// Tells the user of a call that was refused. The program may go on.
void complain(const std::string &Message);

/// One call of the API, while it holds the simulator.
struct Call {
  SimulatedDevice &Device;
  /// An error of queued work. It ends the task, or else the program.
  Status Fault;

  /// Nothing if the handle is not valid.
  std::optional<Stream> stream(cudaStream_t Handle) const;
  cudaError_t wait(SimulatedDevice &On, Event Awaited);
  cudaError_t waitForAll();
};

/// Runs Body with the current device, and keeps its error for cudaGetLastError.
cudaError_t perform(const std::function<cudaError_t(Call &)> &Body);
/// The same, if the handle is valid.
cudaError_t withStream(cudaStream_t Handle,
                       const std::function<cudaError_t(Call &, Stream)> &Body);

std::optional<DeviceSymbol> findSymbol(const void *OnHost);

} // namespace acccc::runtime::sim

#endif
