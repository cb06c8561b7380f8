#include "devices/sim/Scheduler.h"

#include "devices/sim/Memory.h"
#include "profile/Messages.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace acccc::runtime::sim {

Status Scheduler::run(Job Next) {
  Running = std::move(Next);
  const Launch &What = *Running.What;
  Place = Running.Code->place();
  std::ranges::copy(What.Block, Place + acccc_sim_block_size);
  std::ranges::copy(What.Grid, Place + acccc_sim_grid_size);
  std::ranges::copy(What.Arguments, Arguments.begin());
  shuffleLaunch();
  startBlock();
  startWorker(&Host);
  if (Outcome.failed()) {
    AllStacks.giveBackAll();
    Ready.clear();
    Meeting = {};
    Threads = {};
  }
  return std::exchange(Outcome, {});
}

void Scheduler::shuffleLaunch() {
  const auto [Grid, Size] = std::tie(Running.What->Grid, Running.What->Block);
  BlockCount = BlocksLeft = std::uint64_t(Grid[0]) * Grid[1] * Grid[2];
  Block = Dice.belowLong(BlockCount);
  do
    BlockStride = Dice.belowLong(BlockCount);
  while (std::gcd(BlockStride, BlockCount) != 1);

  Order.resize(Size[0] * Size[1] * Size[2]);
  unsigned Id = 0;
  for (unsigned Z = 0; Z < Size[2]; ++Z)
    for (unsigned Y = 0; Y < Size[1]; ++Y)
      for (unsigned X = 0; X < Size[0]; ++X, ++Id) {
        Threads[Id].Index = {X, Y, Z};
        Order[Id] = Id;
        std::swap(Order[Id], Order[Dice.below(Id + 1)]);
      }
}

bool Scheduler::startBlock() {
  if (BlocksLeft == 0)
    return false;
  --BlocksLeft;
  Block = (Block + BlockStride) % BlockCount;
  const auto &Grid = Running.What->Grid;
  Place[acccc_sim_block_index] = Block % Grid[0];
  Place[acccc_sim_block_index + 1] = Block / Grid[0] % Grid[1];
  Place[acccc_sim_block_index + 2] = Block / Grid[0] / Grid[1];
  Unstarted = Live = Order.size();
  NextInOrder = Dice.below(Live);
  for (unsigned First = 0; First < Live; First += WarpSize)
    Warps[First / WarpSize] = {
        ~0U >> (WarpSize - std::min(WarpSize, Live - First)), 0};
  Running.AtBlockStart();
  return true;
}

void Scheduler::startWorker(Context *Saved) {
  Top = AllStacks.take();
  if (Top) {
    startContext(
        Saved, Top, [](void *Self) { static_cast<Scheduler *>(Self)->work(); },
        this);
    return;
  }
  Outcome = {"there is no memory for the stack of a simulated thread"};
  if (Saved != &Host)
    leave();
}

void Scheduler::becomeCurrent(unsigned Id) {
  Current = Id;
  std::memcpy(Place + acccc_sim_thread_index, Threads[Id].Index.data(),
              sizeof Threads[Id].Index);
}

void Scheduler::work() {
  const auto Enter = Running.Launched->Exported.Enter;
  do {
    --Unstarted;
    if (++NextInOrder == Order.size())
      NextInOrder = 0;
    becomeCurrent(Order[NextInOrder]);
    Enter(Arguments.data());
    retire();
  } while (Live == 0 ? startBlock() : choosesNewThread());
  AllStacks.giveBack(Top);
  if (Live == 0)
    leave();
  Context Ended = nullptr;
  switchContext(&Ended, Threads[takeReady()].Saved);
  __builtin_unreachable();
}

// Nobody waits for a thread that has ended.
inline void Scheduler::retire() {
  Polls = 0;
  --Live;
  Warp &Own = Warps[Current / WarpSize];
  Own.Live &= ~(1U << Current % WarpSize);
  for (unsigned Left = Own.Waiting; Left; Left &= (Left - 1) & Own.Waiting)
    releaseLanes(Current / WarpSize * WarpSize + std::countr_zero(Left));
  if (!Meeting.Arrived.empty())
    releaseBarrier();
}

inline bool Scheduler::choosesNewThread() {
  if (!Ready.empty())
    return Unstarted && Dice.below(Unstarted + Ready.size()) < Unstarted;
  if (Unstarted == 0)
    failDeadlocked();
  return true;
}

unsigned Scheduler::takeReady() {
  std::swap(Ready[Dice.below(Ready.size())], Ready.back());
  becomeCurrent(Ready.back());
  Ready.pop_back();
  Top = Threads[Current].Top;
  return Current;
}

void Scheduler::suspend() {
  const unsigned Id = Current;
  Threads[Id].Top = Top;
  if (choosesNewThread())
    startWorker(&Threads[Id].Saved);
  else if (takeReady() != Id)
    switchContext(&Threads[Id].Saved, Threads[Current].Saved);
}

void Scheduler::interrupt() {
  constexpr unsigned MostStores = 64;
  StoresToInterrupt = 1 + Dice.below(MostStores);
  Ready.push_back(Current);
  suspend();
}

void Scheduler::poll(std::uintptr_t Address, const void *Caller) {
  constexpr std::uint64_t PollsPerTurn = 16;
  constexpr std::uint64_t MostPolls = 1 << 26;
  // A thread that reads its way through an array is not spinning.
  constexpr std::uintptr_t FewBytes = 4096;
  Address = Address ? Address : LowestPolled;
  LowestPolled = std::min(LowestPolled, Address);
  HighestPolled = std::max(HighestPolled, Address);
  if (Polls == 0 || HighestPolled - LowestPolled > FewBytes) {
    Polls = 0;
    LowestPolled = HighestPolled = Address;
  }
  if (++Polls == MostPolls)
    fail(Caller, "deadlock: the thread waits for a value that nobody in its "
                 "block writes, and other blocks need not run meanwhile");
  if (Dice.below(PollsPerTurn) == 0)
    interrupt();
}

void Scheduler::wake(unsigned Id, std::uint64_t Result) {
  Threads[Id].WaitsAt = Wait::None;
  Threads[Id].Result = Result;
  Ready.push_back(Id);
}

int Scheduler::barrier(int Site, bool Vote, const void *Caller) {
  if (!Meeting.Arrived.empty() && Site != Meeting.Site)
    fail(Caller,
         "not all threads reach this barrier: others wait at " +
             Running.Code->lineOf(Threads[Meeting.Arrived[0]].Caller).text());
  Thread &Self = Threads[Current];
  Self.WaitsAt = Wait::Barrier;
  Self.Caller = Caller;
  Meeting.Site = Site;
  Meeting.Votes += Vote;
  Meeting.Arrived.push_back(Current);
  releaseBarrier();
  suspend();
  return int(Self.Result);
}

void Scheduler::releaseBarrier() {
  if (Meeting.Arrived.size() < Live)
    return;
  for (const unsigned Id : Meeting.Arrived)
    wake(Id, Meeting.Votes);
  Meeting.Arrived.clear();
  Meeting.Votes = 0;
  Running.AtBarrier();
}

std::uint64_t Scheduler::meetWarp(Wait Kind, unsigned Mask, std::uint64_t Value,
                                  unsigned Source, const void *Caller) {
  const unsigned Lane = Current % WarpSize;
  if (!(Mask >> Lane & 1))
    fail(Caller, format("lane %u is not in its own mask 0x%08x", Lane, Mask));
  Thread &Self = Threads[Current];
  Self.WaitsAt = Kind;
  Self.Caller = Caller;
  Self.Mask = Mask;
  Self.Source = Source;
  Self.Given = Value;
  Warps[Current / WarpSize].Waiting |= 1U << Lane;
  releaseLanes(Current);
  suspend();
  return Self.Result;
}

// Ends the operation that thread Id waits at, if all its lanes are there.
void Scheduler::releaseLanes(unsigned Id) {
  Warp &Own = Warps[Id / WarpSize];
  const unsigned Mask = Threads[Id].Mask;
  const Wait Kind = Threads[Id].WaitsAt;
  const unsigned Needed = Mask & Own.Live;
  if (Needed & ~Own.Waiting)
    return;
  const unsigned First = Id / WarpSize * WarpSize;
  unsigned Votes = 0;
  for (unsigned Left = Needed; Left; Left &= Left - 1) {
    const Thread &Other = Threads[First + std::countr_zero(Left)];
    if (Other.Mask != Mask || Other.WaitsAt != Kind)
      return;
    Votes |= Other.Given ? Left & -Left : 0;
  }
  Own.Waiting &= ~Needed;
  for (unsigned Left = Needed; Left; Left &= Left - 1) {
    const unsigned Other = First + std::countr_zero(Left);
    const unsigned Source = Threads[Other].Source;
    const std::uint64_t Shuffled =
        Needed >> Source & 1 ? Threads[First + Source].Given : Poison;
    wake(Other, Kind == Wait::Shuffle ? Shuffled : Votes);
  }
}

// A barrier alone never blocks for good, so some lane waits for its warp.
void Scheduler::failDeadlocked() {
  const Warp *Stuck = &*std::ranges::find_if(Warps, &Warp::Waiting);
  const unsigned First = (Stuck - Warps.data()) * WarpSize;
  becomeCurrent(First + std::countr_zero(Stuck->Waiting));
  const Thread &Self = Threads[Current];
  unsigned Lane = 0;
  while (!((Self.Mask & Stuck->Live) >> Lane & 1) ||
         (Threads[First + Lane].WaitsAt == Self.WaitsAt &&
          Threads[First + Lane].Mask == Self.Mask))
    ++Lane;
  const SourceLine Elsewhere =
      Running.Code->lineOf(Threads[First + Lane].Caller);
  fail(Self.Caller,
       format("deadlock: the mask 0x%08x names lane %u, which waits for "
              "something else at %s",
              Self.Mask, Lane, Elsewhere.text().c_str()));
}

std::string Scheduler::describeFailure(const void *Caller,
                                       const std::string &Why) const {
  const unsigned *InGrid = Place + acccc_sim_block_index;
  const unsigned *InBlock = Place + acccc_sim_thread_index;
  return format("%s: %s (kernel %s, block %u,%u,%u, thread %u,%u,%u)",
                Running.Code->lineOf(Caller).text().c_str(), Why.c_str(),
                Running.Launched->Name.c_str(), InGrid[0], InGrid[1], InGrid[2],
                InBlock[0], InBlock[1], InBlock[2]);
}

void Scheduler::fail(const void *Caller, const std::string &Why) {
  Outcome = {describeFailure(Caller, Why)};
  leave();
}

void Scheduler::leave() {
  Context Ended = nullptr;
  switchContext(&Ended, Host);
  __builtin_unreachable();
}

} // namespace acccc::runtime::sim
