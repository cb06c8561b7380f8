#ifndef ACCCC_RUNTIME_TASKS_WORKER_H
#define ACCCC_RUNTIME_TASKS_WORKER_H

#include "data/Intervals.h"
#include "profile/Watchers.h"
#include "tasks/Deque.h"
#include "tasks/Domain.h"
#include "tasks/Doorbell.h"
#include "tasks/Edges.h"
#include "tasks/Frame.h"
#include "tasks/Pool.h"
#include "tasks/Stack.h"

#include <functional>

namespace acccc::runtime::tasks {

/// A stack of a thread, with the bodies that are nested on it.
struct Fiber {
  template <class Kind> explicit Fiber(Kind Of) : Memory(Of) {}

  Stack Memory;
  /// While it is suspended: what its innermost body waits for.
  const Goal *Waits = nullptr;
  /// How many `critical` sections it is in.
  int Criticals = 0;
  bool HasStarted = false;
};

/// One thread's part in the pool. A task stays on the thread that starts it,
/// since compiled code keeps the addresses of errno and of thread-local data.
///
/// Creation.cpp, Running.cpp, Waiting.cpp, Offloading.cpp and Recording.cpp
/// each define one part.
class Worker {
public:
  Worker(Pool &Everyone, int Slot)
      : Everyone(Everyone), Slot(Slot), Blocks(Everyone.Blocks) {}

  static Worker *ifAttached() { return OfThisThread; }
  /// Joins the pool if this thread has not yet.
  static Worker &current() { return OfThisThread ? *OfThisThread : attach(); }
  /// Runs tasks for good, on a thread of the pool's own.
  void serve(const std::function<void()> &Bind);

  int slot() const { return Slot; }
  Pool &pool() const { return Everyone; }
  Frame &frame() const { return *Running; }
  Fiber &fiber() const { return *Active; }
  bool isInTask() const { return Running->Self != &Root; }

  Task &open(const acccc_task_site *Site, unsigned Traits, int Priority) {
    Task &New = Blocks.take();
    New.Traits = Traits | TraitsOfAll;
    New.Priority = Priority;
    New.Site = Site;
    New.Accesses.clear();
    return New;
  }
  void submit(Task &New);
  void release(Task &Given);

  void waitForChildren();
  /// Also brings back what the descendants have left on devices.
  void waitAndFlush() {
    if (!Results.empty())
      fetchResults();
    waitForChildren();
    if (Running->Self->Used.load(std::memory_order_acquire))
      flush();
  }
  /// For the end of a thread, or of `main`.
  void waitAtEnd();

  void waitFor(const Goal &What);
  /// For any thread: sets a flag that this one may be waiting for.
  void raise(std::atomic<bool> &Flag) {
    Flag.store(true, std::memory_order_release);
    Bell.ring();
  }

  /// These three are for the coordinator's thread.
  void queue(Task &T);
  void runCallback(Task &T);
  void runAndPassOn(Task &T);

  Deque Ready;
  alignas(Apart) Doorbell Bell;
  /// The task that the next outlined statement belongs to.
  alignas(Apart) Task *Capturing = nullptr;

private:
  class Search;
  class Guest;

  /// Children that a body creates from one look at their number to the next.
  static constexpr long BetweenChecks = 64;
  /// After a child that is larger, it looks at once.
  static constexpr std::size_t HeavyBytes = 16 << 10;
  static constexpr long WideFanIn = 16;

  static Worker &attach();
  void begin(Frame &Outermost);

  void adopt(Task &Child);
  Domain &domainOf(Task &Parent);
  bool link(Task &New);
  void linkInFull(Task &New, std::size_t Index, Linker &Links);
  void linkWeakly(Task &New, Domain &Siblings);
  Ref addGate(std::span<const Access> Over, std::span<const Holder> After);
  void shortenFanIn(Task &New, const Access &What, Domain &Siblings);
  void holdOpenDependences(Task &Ending);
  void runUndeferred(Task &New);
  void throttle(std::size_t BytesEach);

  void becameReady(Task &T, bool MayRunNext);
  void admitted(Task &T, bool MayRunNext);
  void run(Task &T);
  void call(Task &T);
  void callBody(Task &T);
  void runAsPlainCode(Task &T);
  void destroyCaptures(Task &T);
  bool endBody(Frame &Ended);
  Task &complete(Task &T, bool MayHaveDomains);
  void credit(Task &Parent);
  void settle();

  void recordCreation(Task &New);
  void callInFull(Task &T);

  void chooseWays(Task &New);
  void fetchResults();
  void flush();

  Task *findTask();
  void passOn();
  bool mayNest(const Task &T) const;
  void start(Task &T, const Goal &Meanwhile);
  void runOnFiber(Task &T, const Goal &Meanwhile, std::atomic<bool> *HasRun);
  void runHere(Task &T);
  void backToBody();
  template <class Predicate>
  bool resume(const Goal &Meanwhile, Predicate Wanted);
  void switchTo(Fiber &Next, const Goal *Meanwhile);
  [[noreturn]] void serveOnFiber();
  bool shouldLeaveToOthers(const Goal &What);

  static inline thread_local Worker *OfThisThread = nullptr;

  Pool &Everyone;
  const int Slot;
  /// It joins tests that each task passes anyway, so a profile adds none.
  const unsigned TraitsOfAll = isRecording() ? IsRecorded : 0;
  int OpenMPThread = 0;
  Frame *Running = nullptr;
  Fiber *Active = nullptr;
  /// A successor of the last task, to run next while their data is in the
  /// cache.
  Task *Next = nullptr;
  /// Completed children of one parent, which is told of several at once.
  Task *OwedTo = nullptr;
  long Owed = 0;
  Holders Found;
  std::vector<Ref> Predecessors;

  std::vector<Fiber *> Suspended;
  std::vector<std::unique_ptr<Fiber>> SpareFibers;
  /// What a new fiber is to run, and any flag that it then raises.
  std::pair<Task *, std::atomic<bool> *> Handed;
  std::vector<std::unique_ptr<Domain>> SpareDomains;
  BlockCache Blocks;

  /// The parent of the tasks that a thread of the program's creates.
  Task Root;
  Frame RootFrame;
  /// The large items that Root's device tasks write.
  std::set<Rows> Results;
  std::unique_ptr<Fiber> Native;
};

} // namespace acccc::runtime::tasks

#endif
