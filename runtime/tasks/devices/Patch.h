#ifndef ACCCC_RUNTIME_TASKS_DEVICES_PATCH_H
#define ACCCC_RUNTIME_TASKS_DEVICES_PATCH_H

#include "tasks/devices/Buffer.h"
#include "tasks/devices/Step.h"

#include <optional>

namespace acccc::runtime::tasks {

/// A place that has the newest value of a patch, once Arrival is done.
struct Replica {
  /// Null for the host.
  Buffer *In = nullptr;
  StepPointer Arrival;
};

/// Rows of bytes that are all valid in the same places.
struct Patch {
  Rows Bytes;
  /// Never empty. Change them only by the functions below.
  std::vector<Replica> Replicas = {{}};
  /// The steps that have read it since it was last written.
  std::vector<StepPointer> Readers;

  /// The program may have changed or freed the host's bytes, unseen.
  bool IsDoubted = false;
  /// A hash of those bytes from before.
  std::optional<std::size_t> Fingerprint;

  const Replica *replicaIn(const Buffer *In) const;
  bool isAt(Place Where) const;
  bool isOnHostAlone() const {
    return Replicas.size() == 1 && !Replicas.front().In;
  }
  bool isBusy() const;

  void add(const Replica &New);
  void remove(const Buffer *In);
  void replaceAllBy(const Replica &Only);
  void addReader(const StepPointer &Reader);

  /// Notes what the host holds, so that a change can be found. Gives false if
  /// a task is at work on it, so that it is not the program's to touch.
  bool doubt();
  /// If the host's bytes have changed since then, they are the valid ones.
  /// Gives false if that loses a result that only devices had.
  bool resolveDoubt();
};

} // namespace acccc::runtime::tasks

#endif
