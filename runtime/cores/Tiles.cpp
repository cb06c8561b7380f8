// The sides of tiles, and the order among the tiles of a pipeline.
#include "cores/Settings.h"
#include "cores/Team.h"

#include <algorithm>
#include <cstdio>
#include <thread>

using namespace acccc::runtime;

// ThreadSanitizer cannot see the atomics of this library, which is built
// without it. These are null unless the program has it.
extern "C" {
[[gnu::weak]] void
announceRelease(const void *Address) __asm__("__tsan_release");
[[gnu::weak]] void
announceAcquire(const void *Address) __asm__("__tsan_acquire");
}

namespace {

long divideUp(long X, long Divisor) { return (X + Divisor - 1) / Divisor; }

} // namespace

long acccc_tile_side(long Length, long Most, long Grain, long Parts) {
  if (Most >= Grain)
    Most -= Most % Grain;
  if (Length <= 0)
    return Most;
  const long Count = divideUp(divideUp(Length, Most), Parts) * Parts;
  return std::min(Most, divideUp(divideUp(Length, Count), Grain) * Grain);
}

void acccc_start_pipeline_at(void *Address, const char *File, int Line) {
  Member &Me = memberAt(Address);
  Me.TilesDone.store(0, std::memory_order_relaxed);
  if (Me.Rank == 0 && Me.Size > 1 && settings().notifies(OfLaunches))
    std::fprintf(stderr, "launch multicore loop  file=%s line=%d threads=%d\n",
                 File, Line, Me.Size);
  acccc_barrier(Address);
}

void acccc_await_tiles(void *Address, long Position) {
  Member &Me = memberAt(Address);
  const Member &Before = Me.colleague((Me.Rank + Me.Size - 1) % Me.Size);
  // With more threads than cores, the other may need this one's core.
  constexpr int Spins = 2000;
  for (int Tries = 0;
       Before.TilesDone.load(std::memory_order_acquire) < Position;)
    if (Tries == Spins)
      std::this_thread::yield();
    else
      ++Tries;
  if (announceAcquire)
    announceAcquire(&Before.TilesDone);
}

void acccc_finish_tiles(void *Me, long Position) {
  if (announceRelease)
    announceRelease(&memberAt(Me).TilesDone);
  memberAt(Me).TilesDone.store(Position, std::memory_order_release);
}
