#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_START_JOB_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_START_JOB_H

#include "cores/Settings.h"
#include "devices/Device.h"

#include <atomic>

namespace acccc::runtime::remote {

using Devices = std::vector<std::unique_ptr<Device>>;

/// This process as one rank of an MPI job with servers. All that needs MPI lies
/// behind it, in a library of its own.
class Job {
public:
  virtual ~Job() = default;

  virtual bool isServer() const = 0;
  /// For a server, in place of main.
  [[noreturn]] virtual void serve() = 0;
  /// For a client: puts the servers' devices of a kind after its own. Says why
  /// the servers have none, if so.
  virtual Status addDevices(DeviceKind Kind, Devices &Own) = 0;
  /// Whether an argument of an MPI call is MPI_COMM_WORLD.
  virtual bool isWorld(std::uintptr_t Communicator) const = 0;

  /// The ranks below this run the program.
  int Clients = 0;
  /// The level of thread support that MPI gave.
  int ThreadLevel = 0;
  /// How far the program has come in its own use of MPI.
  enum class Stage { Before, Initialized, Finalized };
  std::atomic<Stage> Program = Stage::Before;
};

/// Null unless ACCCC_SERVERS asks for servers. The first call joins the job.
Job *job();

/// The process's own devices of a kind, and then those of its servers. If there
/// are none, says why.
Status findDevices(DeviceKind Kind, Devices &Out);

} // namespace acccc::runtime::remote

extern "C" {
/// In libacccc-remote.so. All ranks call it, once.
acccc::runtime::remote::Job *acccc_remote_join(int Servers);
/// Comes between the program's constructors and main. A server stays in it.
void acccc_remote_start();
}

#endif
