// How a thread joins the pool, and leaves it.

#include "tasks/Worker.h"

#include <cstdlib>
#include <omp.h>
#include <pthread.h>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __kmpc_global_thread_num(void *);

namespace acccc::runtime::tasks {
namespace {

bool tasksAreLive() {
  const Worker *Me = Worker::ifAttached();
  return Me && (Me->isInTask() || Me->frame().liveChildren() > 0);
}

/// Gives false in a task, which would wait for itself.
bool waitForThisThread() {
  Worker *Me = Worker::ifAttached();
  if (!Me || Me->isInTask())
    return false;
  Me->waitAtEnd();
  return true;
}

/// The child gets the memory that the sequential program would give it, and
/// runs its own tasks on one thread.
__attribute__((constructor)) void prepareForForks() {
  pthread_atfork([] { waitForThisThread(); }, nullptr,
                 [] { Pool::get().forgetThreads(); });
}

// libomp's threads would otherwise spin for 200 ms after a region, on the cores
// that tasks need.
__attribute__((constructor)) void shareCoresWithRegions() {
  liveTaskProbe().store(tasksAreLive, std::memory_order_relaxed);
  if (!std::getenv("KMP_BLOCKTIME") && !std::getenv("OMP_WAIT_POLICY"))
    kmp_set_defaults("KMP_BLOCKTIME=200us");
}

} // namespace

/// Waits for a thread's tasks when that ends or calls exit, before any static
/// object is destroyed.
class Worker::Guest {
public:
  Guest() = default;
  Guest(const Guest &) = delete;
  Guest &operator=(const Guest &) = delete;

  ~Guest() {
    if (!waitForThisThread())
      return;
    Worker &Me = *std::exchange(OfThisThread, nullptr);
    Me.Everyone.dismiss(Me);
    // For the tasks that destructors create from here on.
    if (gettid() == getpid())
      std::atexit([] { waitForThisThread(); });
  }
};

void Worker::begin(Frame &Outermost) {
  OfThisThread = this;
  OpenMPThread = __kmpc_global_thread_num(nullptr);
  Native = std::make_unique<Fiber>(Stack::OfThisThread());
  Native->HasStarted = true;
  Active = Native.get();
  Running = &Outermost;
}

[[gnu::noinline]] Worker &Worker::attach() {
  Worker &Me = Pool::get().admit();
  Me.RootFrame.Self = &Me.Root;
  Me.begin(Me.RootFrame);
  thread_local const Guest Stay;
  return Me;
}

void Worker::serve(const std::function<void()> &Bind) {
  Frame Between;
  begin(Between);
  // Only now, since libomp may change the binding of a thread that it meets.
  Bind();
  Everyone.noteStart();
  const std::atomic<bool> Never = false;
  waitFor({.Flag = &Never});
}

} // namespace acccc::runtime::tasks
