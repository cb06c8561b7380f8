// The sides of tiles, and the order among the tiles of a pipeline.
#include "cores/Settings.h"
#include "cores/Team.h"

#include <algorithm>
#include <cstdio>
#include <limits>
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

long acccc_product_height(long Rows, long Most, long Grain, long Others,
                          long Parts) {
  if (Rows <= 0 || Others <= 0)
    return Most;
  // More tiles cost no time while they only fill the team's last round.
  const long Rounds = divideUp(divideUp(Rows, Most) * Others, Parts);
  return acccc_tile_side(Rows, Most, Grain, Rounds * Parts / Others);
}

long acccc_product_width(long Columns, long Most, long Grain, long Rows,
                         long MostRows, long Others, long Parts) {
  if (Columns <= 0 || Rows <= 0 || Others <= 0)
    return Most;
  // To copy a column takes as long as so many rows of updates; and likewise.
  constexpr long CopyOfColumn = 24;
  constexpr long CopyOfRow = 8;
  long Best = Most;
  double Least = std::numeric_limits<double>::infinity();
  const long Fewest = divideUp(Columns, Most);
  for (long Count = Fewest; Count < Fewest + Parts; ++Count) {
    const long Width = acccc_tile_side(Columns, Most, Grain, Count);
    const long Across = Others * divideUp(Columns, Width);
    const long Height = acccc_product_height(Rows, MostRows, 1, Across, Parts);
    const double Time =
        double(divideUp(Across * divideUp(Rows, Height), Parts)) *
        double((Height + CopyOfColumn) * (Width + CopyOfRow));
    if (Time < Least) {
      Least = Time;
      Best = Width;
    }
  }
  return Best;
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
