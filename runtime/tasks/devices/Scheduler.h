#ifndef ACCCC_RUNTIME_TASKS_DEVICES_SCHEDULER_H
#define ACCCC_RUNTIME_TASKS_DEVICES_SCHEDULER_H

#include "tasks/devices/Directory.h"
#include "tasks/devices/Engine.h"
#include "tasks/devices/Job.h"

namespace acccc::runtime::tasks {

/// Decides where each job runs, and in which version. A job queues where its
/// data is. A place with nothing to do takes one from another queue, if it
/// would end there sooner.
class Scheduler {
public:
  Scheduler(Engine &Devices, Directory &Known, const Options &Asked);

  /// Gives false if there is no place for it.
  bool add(Job &New);
  /// Each gives a job for that place to start on, or null.
  Job *takeOwn(Place For);
  Job *steal(Place For);
  /// For a job that was taken. It gives nothing if the job did not run.
  void end(Job &Done, Place Where, std::optional<double> Seconds);

  int takenBy(Place Where) { return at(Where).TakenCount; }
  bool hasQueued() const { return Queued != 0; }

private:
  struct ByUrgency {
    bool operator()(const Job *A, const Job *B) const {
      return std::pair(B->Of.Priority, A->Serial) <
             std::pair(A->Of.Priority, B->Serial);
    }
  };
  struct Station {
    Venue Kind;
    int Width = 1;
    std::set<Job *, ByUrgency> Queue;
    /// How many of each kind are in the queue, and how many were taken and
    /// have not ended. Times change, so they are not summed.
    std::map<const Timings *, long> Waiting;
    std::map<const Timings *, long> Taken;
    int TakenCount = 0;
    /// How many jobs in the queue name each item.
    std::map<Rows, long> Wanted;

    double secondsOf(const std::map<const Timings *, long> &Counts) const;
    double backlog() const { return secondsOf(Waiting) + secondsOf(Taken); }
  };

  Station &at(Place Where) { return Stations[Where - TheHost]; }
  std::optional<int> versionAt(const Job &J, Place Where);
  double bytesToMove(const Item &What, Place Where);
  double bytesToMove(const Job &J, Place Where);
  double priceOfQueueing(const Job &J, Place Where);
  std::optional<Place> chooseDevice(const Job &J);
  bool prefersHost(const Job &J, Place Device);
  bool hasRoom(Place Where);
  Job *take(Job &J, Place From, Place To);

  Engine &Devices;
  Directory &Known;
  const Options &Asked;
  /// The host's, and then each device's.
  std::vector<Station> Stations;
  std::map<std::tuple<const acccc_task_site *, int, int>, Timings> Kinds;
  long Serial = 0;
  long Queued = 0;
  Place NextInTurn = 0;
};

} // namespace acccc::runtime::tasks

#endif
