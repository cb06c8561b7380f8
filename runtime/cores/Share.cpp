// Deals the iterations of nested loops out to a team. A run of iterations need
// not start or end with a row, so it is handed over as a few boxes, and
// generated code stays a plain loop nest with no division in it.
#include "cores/Settings.h"
#include "cores/Team.h"

#include <algorithm>
#include <cstdio>

using namespace acccc::runtime;

namespace {

/// With this many cells for each member, blocks are even to within 3%.
constexpr long EnoughCells = 32;
constexpr long RunsPerMember = 16;

void startRun(Share &S, long Run) {
  const long Each = S.Cells / S.Runs;
  const long Longer = S.Cells % S.Runs;
  S.Next = (Run * Each) + std::min(Run, Longer);
  S.End = S.Next + Each + (Run < Longer ? 1 : 0);
}

/// Gives the number of a run of Owner's that nobody has taken, or -1. The order
/// can be relaxed, since the count hands no data over.
long takeFrom(Member &Owner, std::uint64_t Epoch) {
  const std::uint64_t Fresh = Epoch * (RunsPerMember + 1);
  std::uint64_t Seen = Owner.Taken.load(std::memory_order_relaxed);
  for (;;) {
    const std::uint64_t Now = std::max(Seen, Fresh);
    if (Now >= Fresh + RunsPerMember)
      return -1;
    if (Owner.Taken.compare_exchange_weak(Seen, Now + 1,
                                          std::memory_order_relaxed))
      return long(Now - Fresh);
  }
}

long nextRun(Member &Me) {
  Share &S = Me.Work;
  if (S.Manner == acccc_on_demand) {
    for (; S.Turn < Me.Size; ++S.Turn) {
      const long Owner = (Me.Rank + S.Turn) % Me.Size;
      if (const long Run = takeFrom(Me.colleague(Owner), S.Epoch); Run >= 0)
        return (Owner * RunsPerMember) + Run;
    }
    return -1;
  }
  // Back and forth, which evens out work that grows steadily.
  const long Turn = S.Turn++;
  const long Seat = Turn % 2 == 0 ? Me.Rank : Me.Size - 1 - Me.Rank;
  const long Run = (Turn * Me.Size) + Seat;
  return Run < S.Runs ? Run : -1;
}

/// OMP_SCHEDULE counts iterations of the outermost loop.
long cellsInChunk(const Share &S, long Iterations) {
  const Share::Loop &Outer = S.Loops[0];
  if (Iterations == 0 || S.Cells == 0)
    return 1;
  return std::min(((Iterations - 1) / Outer.Grain) + 1, Outer.Cells) *
         (S.Cells / Outer.Cells);
}

/// Starts the next run that OMP_SCHEDULE gives this member, if there is one.
bool startChunk(Member &Me) {
  Share &S = Me.Work;
  const Schedule::Manner Kind = settings().Sharing.Kind;
  if (Kind == Schedule::Static) {
    const long Run = (S.Turn++ * Me.Size) + Me.Rank;
    if (Run >= (S.Cells + S.Chunk - 1) / S.Chunk)
      return false;
    S.Next = Run * S.Chunk;
    S.End = std::min(S.Cells, S.Next + S.Chunk);
    return true;
  }
  // The first member's count goes on from loop to loop, and ends at Epoch.
  std::atomic<std::uint64_t> &Taken = Me.colleague(0).Taken;
  std::uint64_t Seen = Taken.load(std::memory_order_relaxed);
  while (Seen < S.Epoch) {
    const long Left = long(S.Epoch - Seen);
    const long Part = Kind == Schedule::Guided ? Left / (2L * Me.Size) : 0;
    const long Count = std::min(Left, std::max(S.Chunk, Part));
    if (Taken.compare_exchange_weak(Seen, Seen + Count,
                                    std::memory_order_relaxed)) {
      S.Next = S.Cells - Left;
      S.End = S.Next + Count;
      return true;
    }
  }
  return false;
}

/// Takes the largest box that starts at Next and ends by End.
void cutBox(Share &S) {
  S.Position = S.Next;
  long Index = S.Next;
  long Stride = 1;
  bool IsWhole = true;
  for (int At = S.Cut - 1; At >= 0; --At) {
    Share::Loop &L = S.Loops[At];
    const long First = At == 0 ? Index : Index % L.Cells;
    long Count = 1;
    if (IsWhole) {
      Count = std::clamp((S.End - S.Position) / Stride, 1L, L.Cells - First);
      S.Next = S.Position + (Count * Stride);
      IsWhole = Count == L.Cells;
    }
    L.Low = First * L.Grain;
    L.High = std::min(L.Trips, (First + Count) * L.Grain);
    if (At > 0) {
      Index /= L.Cells;
      Stride *= L.Cells;
    }
  }
}

} // namespace

void acccc_share_loop_at(void *Address, long Trips, long Grain,
                         const char *File, int Line) {
  Member &Me = memberAt(Address);
  const long Cells = Trips > 0 ? ((Trips - 1) / Grain) + 1 : 0;
  Me.Work.Loops[Me.Work.Named++] = {
      .Trips = Trips, .Grain = Grain, .Cells = Cells, .Low = 0, .High = Trips};
  if (Me.Rank == 0 && Me.Size > 1 && File && settings().notifies(OfLaunches))
    std::fprintf(stderr, "launch multicore loop  file=%s line=%d threads=%d\n",
                 File, Line, Me.Size);
}

void acccc_share(void *Address, int Manner) {
  Member &Me = memberAt(Address);
  Share &S = Me.Work;
  S.Depth = S.Named;
  S.Named = 0;
  const Schedule Asked = Me.Size == 1 || Manner == acccc_in_blocks
                             ? Schedule()
                             : settings().Sharing;
  S.Manner =
      Me.Size == 1 || Manner == acccc_evenly || Asked.Kind != Schedule::Auto
          ? acccc_in_blocks
          : Manner;
  S.Cut = 1;
  S.Cells = S.Loops[0].Cells;
  while (Me.Size > 1 && S.Cut < S.Depth && S.Cells < EnoughCells * Me.Size)
    S.Cells *= S.Loops[S.Cut++].Cells;
  S.Runs = S.Manner == acccc_in_blocks ? Me.Size : Me.Size * RunsPerMember;
  S.Epoch += S.Manner == acccc_on_demand ? 1 : 0;
  S.Turn = S.Next = S.End = S.Chunk = 0;
  const bool IsCounted =
      Asked.Kind == Schedule::Dynamic || Asked.Kind == Schedule::Guided;
  if (IsCounted || (Asked.Kind == Schedule::Static && Asked.Chunk != 0))
    S.Chunk = cellsInChunk(S, Asked.Chunk);
  if (IsCounted)
    S.Epoch += S.Cells;
}

void acccc_share_again(void *Me) { memberAt(Me).Work.Turn = 0; }

bool acccc_next_box(void *Address) {
  Member &Me = memberAt(Address);
  Share &S = Me.Work;
  if (S.Chunk != 0 && S.Next == S.End && !startChunk(Me))
    return false;
  while (S.Next == S.End) {
    const long Run = nextRun(Me);
    if (Run < 0)
      return false;
    startRun(S, Run);
  }
  cutBox(S);
  return true;
}

long acccc_box_low(void *Me, int Loop) {
  return memberAt(Me).Work.Loops[Loop].Low;
}
long acccc_box_high(void *Me, int Loop) {
  return memberAt(Me).Work.Loops[Loop].High;
}
long acccc_box_position(void *Me) { return memberAt(Me).Work.Position; }
bool acccc_box_is_last(void *Me) {
  return memberAt(Me).Work.Next == memberAt(Me).Work.Cells;
}
