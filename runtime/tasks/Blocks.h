#ifndef ACCCC_RUNTIME_TASKS_BLOCKS_H
#define ACCCC_RUNTIME_TASKS_BLOCKS_H

#include "tasks/Task.h"

namespace acccc::runtime::tasks {

/// The free blocks that all threads share. None is ever given to the system.
class BlockStore {
public:
  static constexpr std::size_t Batch = 64;

  void take(std::span<Task *, Batch> Out);
  void give(std::span<Task *const, Batch> Blocks);
  std::size_t lent() const { return Lent.load(std::memory_order_relaxed); }

private:
  SpinLock Lock;
  std::vector<Task *> Free;
  std::atomic<std::size_t> Lent = 0;
};

/// One thread's free blocks. They are an array, not a list, so that the next
/// ones can be fetched early from the core that freed them.
class BlockCache {
public:
  explicit BlockCache(BlockStore &Store) : Store(Store) {}

  Task &take() {
    constexpr std::size_t Ahead = 3;
    if (Count == 0) {
      Store.take(std::span(Free).first<Batch>());
      Count = Batch;
    }
    if (Count > Ahead) {
      const Task *Soon = Free[Count - 1 - Ahead];
      __builtin_prefetch(Soon, 1);
      __builtin_prefetch(Soon->Closure.data(), 1);
      __builtin_prefetch(&Soon->Closure[LineBytes], 1);
      __builtin_prefetch(&Soon->Accesses, 1);
    }
    return *Free[--Count];
  }

  void give(Task &Block) {
    if (Count == Free.size()) {
      Store.give(std::span(Free).last<Batch>());
      Count -= Batch;
    }
    Free[Count++] = &Block;
  }

private:
  static constexpr std::size_t Batch = BlockStore::Batch;

  BlockStore &Store;
  std::size_t Count = 0;
  std::array<Task *, 2 * Batch> Free;
};

} // namespace acccc::runtime::tasks

#endif
