#include "tasks/Closure.h"

#include "tasks/Worker.h"

#include <acccc/generated.h>

#include <bit>
#include <cstdlib>

// What outlining.h hides in the user's file, and what it calls.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void *__kmpc_omp_task_alloc(void *, int, int, unsigned long, unsigned long,
                            void *);
int __kmpc_omp_task(void *, int, void *);
}
// NOLINTEND(readability-identifier-naming)

using namespace acccc::runtime;
using namespace acccc::runtime::tasks;

namespace {

/// Clang does not say how the captures are aligned, but their size, Captured,
/// is a multiple of that.
void *allocateClosure(unsigned long Captured, unsigned long Bytes) {
  const unsigned long Alignment = 1UL << std::countr_zero(Captured);
  void *Block = nullptr;
  if (Alignment > LineBytes && posix_memalign(&Block, Alignment, Bytes) == 0)
    return Block;
  return acccc_allocate(long(Bytes));
}

} // namespace

void acccc::runtime::tasks::freeLargeClosure(Task &T) {
  acccc_release(static_cast<void *>(&T.LargeClosure));
}

extern "C" void *acccc_outlined_allocate(void *Place, int Thread, int Flags,
                                         unsigned long Bytes,
                                         unsigned long SharedBytes,
                                         void *Entry) {
  constexpr int FlagOfDestructors = 8;
  Worker *Me = Worker::ifAttached();
  Task *T = Me ? std::exchange(Me->Capturing, nullptr) : nullptr;
  if (!T)
    return __kmpc_omp_task_alloc(Place, Thread, Flags, Bytes, SharedBytes,
                                 Entry);
  T->Traits |= Flags & FlagOfDestructors ? HasBody | HasDestructors : HasBody;
  if (Bytes + SharedBytes > T->Closure.size()) {
    T->Traits |= HasLargeClosure;
    T->LargeClosureBytes = Bytes + SharedBytes;
    T->LargeClosure = allocateClosure(Bytes, T->LargeClosureBytes);
  }
  Closure &Head = closureOf(*T);
  Head.Shared = reinterpret_cast<std::byte *>(&Head) + Bytes;
  Head.Body = reinterpret_cast<Closure::Routine>(Entry);
  Head.Mark = acccc_closure_mark;
  return &Head;
}

extern "C" int acccc_outlined_start(void *Place, int Thread, void *Head) {
  return __kmpc_omp_task(Place, Thread, Head);
}
