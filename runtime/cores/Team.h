#ifndef ACCCC_RUNTIME_CORES_TEAM_H
#define ACCCC_RUNTIME_CORES_TEAM_H

#include <acccc/generated.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace acccc::runtime {

/// Processors fetch lines in pairs, so this keeps threads out of each other's.
constexpr std::size_t Apart = 128;

/// Nested loops that a team shares, and how far one member has got with them.
struct Share {
  struct Loop {
    long Trips;
    long Grain;
    /// Trips in grains, rounded up.
    long Cells;
    long Low;
    long High;
  };
  std::array<Loop, acccc_most_shared_loops> Loops;
  int Named = 0;
  int Depth = 0;
  /// Only so many of the outer loops are cut. Their cells, in sequential order,
  /// are numbered up to Cells, and fall into Runs runs.
  int Cut = 0;
  long Cells = 0;
  long Runs = 0;
  int Manner = acccc_in_blocks;
  /// Runs that this member took, or on demand, members that it found empty.
  long Turn = 0;
  /// The cells in a run that OMP_SCHEDULE deals out; else 0.
  long Chunk = 0;
  /// Counts the loops shared on demand, or under OMP_SCHEDULE their cells.
  std::uint64_t Epoch = 0;
  /// The box starts at Position. From Next to End is the rest of its run.
  long Position = 0;
  long Next = 0;
  long End = 0;
};

/// One thread's view of its team. The members of a team are an array.
struct alignas(Apart) Member {
  int Rank = 0;
  int Size = 1;
  /// Posts go to two boards by turns: while a slow member reads one, a quick
  /// one may already fill the other.
  unsigned Side = 0;
  Share Work;

  struct Board {
    void *Data = nullptr;
    long Bytes = 0;
  };
  alignas(Apart) std::array<Board, 2> Boards;
  /// An epoch, and how many of this member's runs are taken in it.
  alignas(Apart) std::atomic<std::uint64_t> Taken = 0;
  /// How far it has got in a pipeline.
  alignas(Apart) std::atomic<long> TilesDone = 0;

  Member &colleague(long Other) { return this[Other - Rank]; }
};

/// The task runtime, if the program has it, says through this whether tasks
/// have the cores.
std::atomic<bool (*)()> &liveTaskProbe();

inline Member &memberAt(void *Address) {
  return *static_cast<Member *>(Address);
}

} // namespace acccc::runtime

#endif
