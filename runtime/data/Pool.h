#ifndef ACCCC_RUNTIME_DATA_POOL_H
#define ACCCC_RUNTIME_DATA_POOL_H

#include "data/Queues.h"

#include <climits>
#include <deque>

namespace acccc::runtime {

/// Device memory from a pool.
struct Block {
  /// What may be used, and the part of it that is.
  Range Room;
  Range Used;
  /// Work of its last owner, on the queue that it was taken for.
  Frontier Earlier;
  /// The pool's own: all of the block, and the allocation that it is cut from.
  Range Slot;
  DeviceAddress Chunk = 0;
};

/// What a block is wanted for.
struct Need {
  std::size_t Bytes;
  Label What;
  /// The used part starts like this address, modulo 256.
  Address Like = 0;
  /// Room to grow into, at each end, if memory allows.
  std::size_t Slack = 0;
  /// Its owner keeps to a budget, so the block must be hardly larger.
  bool IsFrugal = false;
};

/// Keeps freed device memory for later use, since asking a GPU for memory takes
/// longer than most launches, and giving it back waits for all work.
class Pool {
public:
  /// Never has work. A block for it takes over from no other.
  static constexpr Queue NoQueue = LONG_MIN;

  Pool(Device &Target, Queues &Work) : Target(Target), Work(Work) {}

  /// For work on one queue. Stops the program if there is no memory.
  Block allocate(const Need &Wanted, Queue Lane);
  Status tryAllocate(const Need &Wanted, Queue Lane, Block &Out);
  /// Before it stops the program, allocate() asks this for so many bytes, until
  /// it says that it has none.
  void reclaimFrom(std::function<bool(std::size_t)> Holder);
  /// Takes more of the room into use.
  void extend(Block &Grown, Range Used);
  /// The block is free when its users have passed.
  void release(const Block &Freed, Frontier Users);

  /// Waits for the users of freed blocks, and gives back all that it can.
  void trim();
  /// The device's free memory, and what trim() would add to it.
  std::size_t freeBytes();

private:
  struct Retiring {
    Block Freed;
    Frontier Users;
  };
  struct Chunk {
    std::size_t Bytes;
    std::size_t Taken = 0;
  };

  void mark(Range Part, bool IsInUse);
  void makeFree(const Block &Freed);
  void collect();
  bool takeRetiring(const Need &Wanted, Queue Lane, Block &Out);
  Status takeSlot(std::size_t Bytes, bool IsFrugal, Block &Out);
  Status addChunk(std::size_t SlotBytes, std::size_t Slots);
  std::size_t idleBytes() const;
  void releaseIdle();
  void giveBack();

  Device &Target;
  Queues &Work;
  std::mutex Lock;
  std::map<DeviceAddress, Chunk> Chunks;
  /// By size.
  std::multimap<std::size_t, Block> Free;
  /// Freed, but queued work may still use them. The oldest is first.
  std::deque<Retiring> Busy;
  std::function<bool(std::size_t)> Reclaim;
};

} // namespace acccc::runtime

#endif
