#include "tasks/Blocks.h"

#include <algorithm>
#include <mutex>

namespace acccc::runtime::tasks {

[[gnu::noinline]] void BlockStore::take(std::span<Task *, Batch> Out) {
  {
    const std::lock_guard Guard(Lock);
    Lent.store(lent() + Batch, std::memory_order_relaxed);
    if (!Free.empty()) {
      std::ranges::copy(std::span(Free).last<Batch>(), Out.begin());
      Free.resize(Free.size() - Batch);
      return;
    }
  }
  Task *Slab = new Task[Batch];
  // They are taken from the back.
  for (std::size_t I = 0; I < Batch; ++I)
    Out[Batch - 1 - I] = Slab + I;
}

[[gnu::noinline]] void BlockStore::give(std::span<Task *const, Batch> Blocks) {
  const std::lock_guard Guard(Lock);
  Lent.store(lent() - Batch, std::memory_order_relaxed);
  Free.insert(Free.end(), Blocks.begin(), Blocks.end());
}

} // namespace acccc::runtime::tasks
