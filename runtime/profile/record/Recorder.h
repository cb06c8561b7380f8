#ifndef ACCCC_RUNTIME_PROFILE_RECORD_RECORDER_H
#define ACCCC_RUNTIME_PROFILE_RECORD_RECORDER_H

#include "profile/record/Graph.h"
#include "profile/record/ThreadLog.h"

#include <deque>
#include <mutex>
#include <set>

namespace acccc::runtime {

/// One piece of a device's work.
struct DeviceJob {
  enum Class : std::uint8_t { Task, Kernel, Copy };
  Class Kind;
  DeviceId On;
  Queue Lane;
  std::uint32_t Site;
  /// The region or directive whose time it is part of, if there is one.
  std::optional<std::uint32_t> Cause = std::nullopt;
  std::uint32_t Node = 0;
};

/// What ACCCC_PROFILE and ACCCC_TRACE keep of a process. Any thread may call
/// it. It is never destroyed, since threads go on while the program exits.
class Recorder {
public:
  /// Null if nothing is recorded. Only the start of a process sets it.
  static Recorder *&current();

  /// Gives the site's number. Its key lasts.
  const std::pair<const SiteKey, std::uint32_t> &enrol(const SiteName &Name);
  ThreadLog &lendLog();
  void takeBack(ThreadLog &Log);

  void noteServer(DeviceId On, int Rank);
  Timer timerFor(const DeviceJob &Job);
  /// Also counts the copy.
  Timer timerFor(const DeviceJob &Job, const char *Variable, Traffic Way,
                 std::size_t Bytes);

  /// All so far. What this thread is in ends here.
  Recording finish();

  TickClock Clock;
  /// At 24 bytes each, they take 96 MiB.
  SpanBudget Budget = 1 << 22;
  /// Null without ACCCC_TRACE.
  std::unique_ptr<TaskGraph> Graph;

private:
  /// A device, a kind of work, a queue, and for copies their direction.
  using TrackKey = std::tuple<DeviceId, DeviceJob::Class, Queue, Traffic>;

  // Callers hold the lock.
  bool addSpan(const DeviceJob &Job, Traffic Way, TimeSpan Span);
  void addThreads(Recording &Out) const;
  void addDevices(Recording &Out) const;

  void noteModules();

  std::mutex Lock;
  std::map<SiteKey, std::uint32_t> Numbers;
  /// Their time is that of the devices.
  std::deque<SiteFigures> Sites;
  std::deque<ThreadLog> Logs;
  std::vector<ThreadLog *> Vacant;
  std::map<TrackKey, Timeline> Tracks;
  std::vector<CopyDetail> Copies;
  std::map<DeviceId, int> Servers;
  /// By the name that the loader has for them, and their build IDs.
  std::set<std::pair<std::string, std::string>> KnownModules;
  decltype(Recording::Modules) Modules;
};

} // namespace acccc::runtime

#endif
