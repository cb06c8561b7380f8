#ifndef ACCCC_RUNTIME_TASKS_TASK_H
#define ACCCC_RUNTIME_TASKS_TASK_H

#include "tasks/Spin.h"

#include <acccc/tasks.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace acccc::runtime::tasks {

class Domain;
class Worker;
struct Footprint;
struct Offer;
struct Task;

constexpr std::size_t LineBytes = 64;

/// Rows of bytes, and how a task uses them.
struct Access {
  std::uintptr_t Low;
  std::size_t RowBytes;
  std::size_t Stride;
  std::uint32_t Rows;
  /// As in tasks.h.
  std::uint32_t Kind;

  /// Added to a kind: it is commutative with its like, and with no other kind.
  static constexpr std::uint32_t TakesTurns = 1U << 30;

  bool isWeak() const { return (Kind & acccc_weak) != 0; }
  /// Whether tasks with the same kind of access need not wait for each other.
  bool isShared() const {
    // The order of creation is one of those that `commutative` allows, and the
    // only one that keeps the children of two weak tasks apart.
    const std::uint32_t Strong = Kind & ~acccc_weak;
    return Strong != acccc_out && Strong != acccc_inout &&
           Kind != (acccc_commutative | acccc_weak);
  }
  bool isCommutative() const {
    return Kind == acccc_commutative || (Kind & TakesTurns) != 0;
  }

  /// The first byte beyond the last row.
  std::uintptr_t high() const { return Low + (Rows - 1) * Stride + RowBytes; }
  /// Gives its first byte. Address must be below high().
  std::uintptr_t firstRowEndingAfter(std::uintptr_t Address) const {
    if (Address < Low + RowBytes)
      return Low;
    return Low + ((Address - Low - RowBytes) / Stride + 1) * Stride;
  }

  template <class Visitor> void forEachRow(Visitor Visit) const {
    std::uintptr_t Start = Low;
    for (std::uint32_t Row = 0; Row < Rows; ++Row, Start += Stride)
      Visit(Start, Start + RowBytes);
  }
};

/// A task that waits, and which of its accesses make it wait.
class Edge {
public:
  /// Accesses share the bits in turn.
  using Reasons = std::uint16_t;
  static constexpr Reasons AllReasons = UINT16_MAX;
  static Reasons reasonOf(std::size_t Index) { return 1U << Index % 16; }

  Edge() = default;
  Edge(Task &Successor, Reasons Why)
      : Bits(reinterpret_cast<std::uintptr_t>(&Successor) |
             std::uintptr_t(Why) << AddressBits) {}

  Task &successor() const {
    return *reinterpret_cast<Task *>(Bits & ((1UL << AddressBits) - 1));
  }
  Reasons reasons() const { return Bits >> AddressBits; }

private:
  static constexpr int AddressBits = 48;
  std::uintptr_t Bits;
};

/// Holds its first elements in place.
template <class Element, std::size_t InPlace> class ShortList {
public:
  std::span<Element> all() {
    return Count <= InPlace ? std::span(First.data(), Count) : std::span(Long);
  }
  /// Gives a new last element to fill in.
  Element &add() { return Count < InPlace ? First[Count++] : addFar(); }
  void clear() {
    constexpr std::size_t MostKept = 4 * InPlace;
    if (Count > MostKept)
      Long = std::vector<Element>();
    Count = 0;
  }

private:
  [[gnu::noinline]] Element &addFar() {
    if (Count++ == InPlace)
      Long.assign(First.begin(), First.end());
    return Long.emplace_back();
  }

  std::uint32_t Count = 0;
  std::array<Element, InPlace> First;
  std::vector<Element> Long;
};

/// Continues the traits of tasks.h and device_tasks.h.
enum Trait : std::uint16_t {
  HasBody = 1 << 3,
  /// Other tasks may know its name, and wait for it.
  IsLinked = 1 << 10,
  HasLargeClosure = 1 << 4,
  HasDestructors = 1 << 5,
  HasCallback = 1 << 6,
  HasWeakAccess = 1 << 7,
  /// Its children may have to wait for tasks outside it.
  HasOpenDependences = 1 << 8,
  IsCommutative = 1 << 9,
  HasOffer = 1 << 12,
  HasVersions = 1 << 13,
  /// The coordinator decides where it runs.
  MayLeaveHost = 1 << 14,
  /// The profile or the trace is to hear of it.
  IsRecorded = 1 << 15,
};

/// The fields are sorted by who touches them. To run a task with no children,
/// a thread needs only the first line and the closure.
struct alignas(LineBytes) Task {
  /// The low bits of State.
  enum : std::uint64_t {
    /// Guards the edges and Kept.
    Locked = 1,
    /// Only its descendants still hold data, and Children no longer changes.
    HasHandedOn = 2,
    HasReleased = 4,
    OneGeneration = 8
  };
  /// Values of Blockers from the start of the body.
  enum : long { RunsAlone = -1, RunsWithChildren = -2 };
  static constexpr std::size_t NearEdges = 4;

  /// A block stays a Task for good, and its generation grows as each task in it
  /// completes. So anyone may ask about a task that is long gone.
  std::atomic<std::uint64_t> State = 0;
  std::atomic<long> Blockers = 0;
  Task *Parent = nullptr;
  int Priority = 0;
  std::uint16_t Traits = 0;
  /// One more than NearEdges if there are FarEdges.
  std::uint16_t EdgeCount = 0;
  std::array<Edge, NearEdges> Edges;

  alignas(LineBytes) std::array<std::byte, 2 * LineBytes> Closure;

  ShortList<Access, 4> Accesses;
  std::vector<Edge> FarEdges;
  const acccc_task_site *Site = nullptr;

  /// Children that were announced, less those that have completed.
  alignas(LineBytes) std::atomic<long> Unfinished = 0;
  /// The thread that runs its body, once it has children.
  Worker *Home = nullptr;
  Domain *Children = nullptr;
  /// After a `release`: who holds each part of its data.
  Domain *Kept = nullptr;
  /// Null unless a descendant has used a device since its last flush.
  std::atomic<Footprint *> Used = nullptr;
  /// Tells the creator of an undeferred task that it may run.
  std::atomic<bool> IsCleared = false;
  /// Its node in the trace's graph, if that is being made.
  std::uint32_t Node = 0;
  void *LargeClosure = nullptr;
  std::size_t LargeClosureBytes = 0;
  Task *Callback = nullptr;
  Offer *Offered = nullptr;

  bool has(unsigned Any) const { return (Traits & Any) != 0; }
};

/// Names one task, and stays safe to use after that has completed.
struct Ref {
  Task *Block = nullptr;
  std::uint64_t Generation = 0;

  static std::uint64_t generationOf(std::uint64_t State) {
    return State / Task::OneGeneration;
  }
  static Ref to(Task &Live) {
    return {&Live, generationOf(Live.State.load(std::memory_order_relaxed))};
  }
  /// Acquires, so that what a completed task wrote is visible.
  bool isLive() const {
    return generationOf(Block->State.load(std::memory_order_acquire)) ==
           Generation;
  }
  bool operator==(const Ref &) const = default;
};

} // namespace acccc::runtime::tasks

#endif
