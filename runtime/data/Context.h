#ifndef ACCCC_RUNTIME_DATA_CONTEXT_H
#define ACCCC_RUNTIME_DATA_CONTEXT_H

#include "data/Present.h"
#include "data/Workspace.h"

namespace acccc::runtime {

/// A device, and all that the runtime keeps on it.
class Context {
public:
  Context(std::shared_ptr<Device> Opened, DeviceKind Kind, int Number,
          Profile &Log)
      : Target(std::move(Opened)), Kind(Kind), Number(Number), Log(Log),
        Work(*Target, Log), Memory(*Target, Work) {}

  const DeviceFacts &facts();
  Origin origin(Origin::Kind What, const Site &Where, Queue Lane) const {
    return {What, Where, Number, Lane, Kind};
  }

  /// Its first use since the program began, or since it was shut down.
  void start();
  bool isStarted() const { return IsStarted; }

  /// As acccc_wait() does.
  void wait(Queue Waiting, Queue Awaited, const Site &Where);

  bool holdsMemory();
  /// Whether Base leads to held memory, or is a device address.
  bool isHeld(Address Base);

  /// Device memory for the program. Null if there is not enough.
  void *allocate(std::size_t Bytes);
  /// Gives false if Start is not from allocate().
  bool release(Address Start);
  /// Takes a copy out of the table. The caller has TableLock.
  void drop(const Origin &From, const HeldPointer &Old);
  /// Ends the work, and gives up all but what the program still refers to.
  void shutDown();

  std::unique_ptr<Workspace> borrowWorkspace(Queue Lane);
  void returnWorkspace(Queue Lane, std::unique_ptr<Workspace> Borrowed);

  const std::shared_ptr<Device> Target;
  const DeviceKind Kind;
  const int Number;
  Profile &Log;
  Queues Work;
  Pool Memory;
  /// Guards the table and all in it. It is taken before any other lock.
  std::mutex TableLock;
  PresentTable Table;

private:
  std::atomic<bool> IsStarted = false;
  std::once_flag HasFacts;
  DeviceFacts Facts;
  std::mutex SpareLock;
  std::multimap<Queue, std::unique_ptr<Workspace>> Spare;
};

} // namespace acccc::runtime

#endif
