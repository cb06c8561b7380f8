#include "tasks/Stack.h"

#include "cores/Switch.h"
#include "profile/Messages.h"

#include <algorithm>
#include <array>
#include <cxxabi.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <utility>

#if __has_feature(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#endif

// They are there if the program was built with AddressSanitizer, whose headers
// acccc's own build does without.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **, const void *,
                                                  std::size_t);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *, const void **,
                                                   std::size_t *);
}
// NOLINTEND(readability-identifier-naming)

namespace acccc::runtime::tasks {
namespace {

constexpr std::size_t PageBytes = 4096;

std::size_t bytesForOneTask() {
  constexpr rlim_t Least = 8UL << 20;
  constexpr rlim_t Most = 256UL << 20;
  rlimit Limit = {Least, Least};
  getrlimit(RLIMIT_STACK, &Limit);
  return std::clamp(Limit.rlim_cur, Least, Most) / PageBytes * PageBytes;
}

void noteArrival(void *FakeStack) {
  if (__sanitizer_finish_switch_fiber)
    __sanitizer_finish_switch_fiber(FakeStack, nullptr, nullptr);
}

/// The thread's caught and uncaught exceptions, as the Itanium ABI has them.
using Exceptions = std::array<std::uintptr_t, 2>;

Exceptions &exceptions() {
  return *reinterpret_cast<Exceptions *>(abi::__cxa_get_globals());
}

} // namespace

std::size_t Stack::standardBytes() { return bytesForOneTask() / 4 * 5; }

Stack::Stack(OfThisThread) {
  pthread_attr_t Attributes;
  void *Lowest = nullptr;
  if (pthread_getattr_np(pthread_self(), &Attributes) == 0) {
    pthread_attr_getstack(&Attributes, &Lowest, &Bytes);
    pthread_attr_destroy(&Attributes);
  }
  Bottom = reinterpret_cast<std::uintptr_t>(Lowest);
  // The main thread has no room to spare, so its tasks lose an eighth.
  Floor = Lowest ? Bottom + bytesForOneTask() / 8 * 7 : UINTPTR_MAX;
#if __has_feature(thread_sanitizer)
  RaceDetectorFiber = __tsan_get_current_fiber();
#endif
}

Stack::Stack(bool IsGuarded) : Bytes(standardBytes()), IsOwned(true) {
  void *Pages =
      mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (Pages == MAP_FAILED)
    fail(format("out of memory: a task needs a stack of %zu bytes", Bytes));
  madvise(Pages, Bytes, MADV_NOHUGEPAGE);
  if (IsGuarded)
    mprotect(Pages, PageBytes, PROT_NONE);
  Bottom = reinterpret_cast<std::uintptr_t>(Pages);
  Floor = Bottom + Bytes / 5 * 4;
#if __has_feature(thread_sanitizer)
  RaceDetectorFiber = __tsan_create_fiber(0);
#endif
}

Stack::~Stack() {
  if (!IsOwned)
    return;
#if __has_feature(thread_sanitizer)
  __tsan_destroy_fiber(RaceDetectorFiber);
#endif
  munmap(reinterpret_cast<void *>(Bottom), Bytes);
}

template <class Jump>
__attribute__((always_inline)) void Stack::leaveFor(Stack &Next, Jump Go) {
  const Exceptions Mine = std::exchange(exceptions(), {});
  void *FakeStack = nullptr;
  if (__sanitizer_start_switch_fiber)
    __sanitizer_start_switch_fiber(
        &FakeStack, reinterpret_cast<void *>(Next.Bottom), Next.Bytes);
#if __has_feature(thread_sanitizer)
  __tsan_switch_to_fiber(Next.RaceDetectorFiber, 0);
#endif
  Go();
  noteArrival(FakeStack);
  exceptions() = Mine;
}

void Stack::switchTo(Stack &Next) {
  leaveFor(Next, [&] { switchContext(&Saved, Next.Saved); });
}

void Stack::start(Stack &Fresh, void (*Body)(void *), void *Argument) {
  Fresh.FirstCall = Body;
  Fresh.FirstArgument = Argument;
  const auto Begin = [](void *Self) {
    noteArrival(nullptr);
    const Stack &Own = *static_cast<Stack *>(Self);
    Own.FirstCall(Own.FirstArgument);
  };
  leaveFor(Fresh, [&] {
    startContext(&Saved, Fresh.Bottom + Fresh.Bytes, Begin, &Fresh);
  });
}

} // namespace acccc::runtime::tasks
