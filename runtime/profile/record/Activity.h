// What a thread is doing: a task, and the regions and directives within that.
#ifndef ACCCC_RUNTIME_PROFILE_RECORD_ACTIVITY_H
#define ACCCC_RUNTIME_PROFILE_RECORD_ACTIVITY_H

#include "profile/Watchers.h"
#include "profile/record/CallSite.h"
#include "profile/record/ThreadLog.h"

#include <utility>

namespace acccc::runtime {

/// Records the time for which it lives.
class Activity {
public:
  /// Unless IsCall, it only adds to the site's time.
  Activity(const SiteName &Name, bool IsCall = true);
  /// A region, which the user's code may leave by longjmp.
  Activity(const SiteName &Name, const CallSite &From);
  Activity(ThreadLog &Log, Tally &Of, std::uint32_t Node, Ticks Now);
  Activity(const Activity &) = delete;
  Activity &operator=(const Activity &) = delete;
  ~Activity() {
    if (!IsClosed)
      close(Log.Clock.now());
  }

  /// The region that this thread is directly in, or null.
  static Activity *region();
  bool isOfThisThread() const { return &Log == ThreadLog::ownIfAny(); }
  Tally &tally() const { return *Of; }

  /// Abandons those within it, which a longjmp has left open.
  void close(Ticks Now);
  /// For the end of the program: closes all of this thread's.
  static void closeAll();
  /// Each takes this one and all around it. A task's clock stops meanwhile.
  void pause(Ticks Now);
  void resume(Ticks Now);

  // The rest is for regions; see <acccc/generated.h>.

  /// Takes the time since then off this one and all around it.
  void discount(Ticks Since);
  /// The time between these two is discounted.
  void startCounting() { CountStart = Log.Clock.now(); }
  void stopCounting() {
    if (CountStart != 0)
      discount(std::exchange(CountStart, 0));
  }
  void moveTo(DeviceId On);
  void startFragment(const WorkDone &Foreseen, int Traits);
  /// The work of a shared loop or a kernel.
  void addPart(const WorkDone &Part) { Fragment.Parts += Part; }
  void noteFailure();
  void noteTeam() { Fragment.MayDecline = false; }
  void beginLoop(const WorkDone &Work, const char *File, int Line,
                 bool HasGuardFailed);
  void endLoop();
  void endLoopAtMeeting() { LoopAwaitsMeeting = true; }
  void noteMeeting() {
    if (LoopAwaitsMeeting)
      endLoop();
  }

private:
  struct FragmentRun {
    WorkDone Foreseen;
    WorkDone Parts;
    bool CountsAll = false;
    bool MayDecline = false;
  };

  /// This thread's log, without the regions that From shows to be left.
  static ThreadLog &logFor(const CallSite &From);
  void open(Ticks Now);
  /// When it ended is not known, so it gets no time.
  void abandon();
  void endLoop(Ticks Now);
  void endFragment();

  ThreadLog &Log;
  Tally *Of;
  Activity *const Outer = Log.Current;
  const std::uint32_t Node = 0;
  const CallSite From;
  Ticks Start = 0;
  Ticks CountStart = 0;
  /// It is no recursion, so it has started its tally's clock.
  bool OwnsClock = false;
  bool IsClosed = false;

  bool HasFailed = false;
  bool HasDeclined = false;
  bool LoopAwaitsMeeting = false;
  FragmentRun Fragment;
  Tally *Loop = nullptr;
  Ticks LoopStart = 0;
};

/// While it lives, the thread is not at work on its activities: it waits, or
/// runs on another stack.
class Interruption {
public:
  Interruption() {
    if (isRecording())
      begin();
  }
  Interruption(const Interruption &) = delete;
  Interruption &operator=(const Interruption &) = delete;
  ~Interruption() {
    if (Paused)
      end();
  }

private:
  void begin();
  void end();

  ThreadLog *Log = nullptr;
  Activity *Paused = nullptr;
};

/// One run of a task's body on this thread, which interrupts all else.
class TaskActivity {
public:
  TaskActivity(const SiteName &Name, std::uint32_t Node);
  TaskActivity(const TaskActivity &) = delete;
  TaskActivity &operator=(const TaskActivity &) = delete;
  ~TaskActivity();

private:
  ThreadLog &Log;
  Activity *const Paused;
  std::optional<Activity> Own;
};

} // namespace acccc::runtime

#endif
