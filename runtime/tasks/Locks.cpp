#include "tasks/Locks.h"

#include "tasks/Worker.h"

#include <bit>

namespace acccc::runtime::tasks {
namespace {

/// A bit for each stripe.
std::uint64_t stripesOf(std::uintptr_t Start, std::size_t Bytes) {
  constexpr int Bits = 64;
  if (Bytes == 0)
    return 0;
  const std::uintptr_t First = Start / LineBytes;
  const std::uintptr_t Lines = (Start + Bytes - 1) / LineBytes - First + 1;
  return Lines >= Bits ? ~0UL
                       : std::rotl((1UL << Lines) - 1, int(First % Bits));
}

} // namespace

bool Critical::tryEnter(const void *Fiber) {
  const void *Nobody = nullptr;
  return !Owner.load() && Owner.compare_exchange_strong(Nobody, Fiber);
}

bool Critical::enter(Worker &Me) {
  constexpr int Tries = 100;
  Fiber &Mine = Me.fiber();
  if (Owner.load(std::memory_order_relaxed) == &Mine)
    return false;
  Backoff Delay;
  for (int Try = 0; !tryEnter(&Mine); ++Try) {
    if (Try < Tries) {
      Delay.pause();
      continue;
    }
    Waiter Self{&Me};
    {
      const std::lock_guard Guard(WaitersLock);
      HasWaiters.store(true);
      // A holder that left before that store looked for no waiters.
      if (!Owner.load())
        continue;
      Waiters.push_back(&Self);
    }
    Me.waitFor({.Flag = &Self.MayTry, .Helps = false});
  }
  ++Mine.Criticals;
  return true;
}

void Critical::leave(Worker &Me) {
  --Me.fiber().Criticals;
  Owner.store(nullptr);
  if (!HasWaiters.load())
    return;
  const std::lock_guard Guard(WaitersLock);
  HasWaiters.store(false);
  for (Waiter *Each : Waiters)
    Each->Thread->raise(Each->MayTry);
  Waiters.clear();
}

void ReductionLocks::lock(std::uintptr_t Start, std::size_t Bytes) {
  for (auto Left = stripesOf(Start, Bytes); Left != 0; Left &= Left - 1)
    Stripes[std::countr_zero(Left)].lock();
}

void ReductionLocks::unlock(std::uintptr_t Start, std::size_t Bytes) {
  for (auto Left = stripesOf(Start, Bytes); Left != 0; Left &= Left - 1)
    Stripes[std::countr_zero(Left)].unlock();
}

} // namespace acccc::runtime::tasks
