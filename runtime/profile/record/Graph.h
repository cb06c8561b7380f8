#ifndef ACCCC_RUNTIME_PROFILE_RECORD_GRAPH_H
#define ACCCC_RUNTIME_PROFILE_RECORD_GRAPH_H

#include "data/Intervals.h"

#include <deque>
#include <mutex>
#include <span>

namespace acccc::runtime {

struct NodeAccess {
  Rows Bytes;
  /// Accesses of one class but zero do not order each other.
  std::uint32_t Class;
  bool IsWeak;
};

/// The tasks of a run, numbered from 1 in the order of the sequential program.
struct NumberedGraph {
  struct Task {
    std::uint32_t Site;
    /// Zero for a thread of the program's.
    std::uint32_t Parent;
  };
  struct Dependence {
    std::uint32_t Later;
    std::uint32_t Earlier;
    bool IsWeak;

    auto operator<=>(const Dependence &) const = default;
  };

  std::vector<Task> Tasks;
  /// Sorted, and between siblings.
  std::vector<Dependence> Dependences;
  /// For each node, its task's number or zero.
  std::vector<std::uint32_t> NumberOfNode;
  bool IsPartial = false;
};

/// Keeps each task's accesses, and finds the edges at the end. The scheduler's
/// own edges would not do: it makes none to a task that has completed. Any
/// thread may call it.
class TaskGraph {
public:
  /// A forked child keeps its parent's names, for tasks that it does not show.
  explicit TaskGraph(const TaskGraph *Parent = nullptr)
      : Nodes(Parent ? Parent->Nodes.size() : 1) {}

  /// Each gives a new node, or zero if there is no room.
  std::uint32_t addThread();
  std::uint32_t addTask(std::uint32_t Parent, std::uint32_t Site,
                        std::span<const NodeAccess> Items);

  NumberedGraph finish();

private:
  struct Node {
    bool IsTask = false;
    std::uint32_t Site = 0;
    std::uint32_t Parent = 0;
    std::uint32_t FirstAccess = 0;
    std::uint32_t AccessCount = 0;
  };
  std::uint32_t add(Node New, std::span<const NodeAccess> Items);

  std::mutex Lock;
  std::vector<Node> Nodes;
  std::deque<NodeAccess> Accesses;
  bool IsFull = false;
};

} // namespace acccc::runtime

#endif
