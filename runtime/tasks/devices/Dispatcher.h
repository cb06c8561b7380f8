#ifndef ACCCC_RUNTIME_TASKS_DEVICES_DISPATCHER_H
#define ACCCC_RUNTIME_TASKS_DEVICES_DISPATCHER_H

#include "tasks/devices/Cache.h"
#include "tasks/devices/Scheduler.h"

namespace acccc::runtime::tasks {

/// Takes jobs from the scheduler to the places that have room, and plans their
/// steps. Only the coordinator's thread calls it.
class Dispatcher {
public:
  Dispatcher(Engine &Devices, Coherence &Data, Steps &Flow,
             const Options &Asked, Mailbox &Coordinator);

  void add(std::unique_ptr<Job> New);
  /// Starts all that can start.
  void dispatch();

  /// Lets a task that only the host can run go to the pool, with its data.
  void prepareForHost(Task &T, std::function<void()> Then);
  /// Makes these items valid on the host; one that is written, only there.
  void bringHome(std::vector<Item> Items, const acccc_task_site &For,
                 std::function<void()> Then);
  /// For a creator that is about to go on with no flush.
  void doubtCopies(std::function<void()> Then);

  /// For a region that has run out of memory on that device. Once the memory is
  /// back, Then is told whether there was any.
  void makeRoom(Place On, std::size_t Bytes, std::function<void(bool)> Then);

private:
  void queue(Job &J, const std::string &WhyNowhere);
  void start(Job &J, Place Where);
  void startOnHost(Job &J);
  Cache::Answer reserve(Place On, std::span<const Span> Spans,
                        const acccc_task_site &For,
                        std::vector<BufferPointer> &Out);
  void startOnDevice(Job &J, Place On);
  void endOnDevice(Job &J, Place On, double Seconds);
  std::optional<double> givenSeconds(const Task &T, int Version,
                                     Place Where) const;

  Engine &Devices;
  Coherence &Data;
  Steps &Flow;
  const Options &Asked;
  Mailbox &Coordinator;
  Scheduler Choices;
  std::deque<Cache> Caches;
  /// For each device, the job that waits for its memory, if any.
  std::vector<Job *> Starved;
  /// The regions that wait for it.
  std::multimap<Place, std::function<void()>> Reclaiming;
};

} // namespace acccc::runtime::tasks

#endif
