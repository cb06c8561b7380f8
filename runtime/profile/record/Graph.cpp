#include "profile/record/Graph.h"

#include <algorithm>
#include <map>
#include <utility>

namespace acccc::runtime {
namespace {

constexpr std::size_t MostNodes = 1 << 21;
constexpr std::size_t MostAccesses = 1 << 22;
constexpr std::size_t MostEdges = 1 << 23;
/// Bounds the time and the memory that the edges take to find.
constexpr std::int64_t MostSteps = 1 << 26;

/// For the children of one task, who last accessed each byte.
class History {
public:
  explicit History(std::int64_t &Steps) : Steps(Steps) {}

  /// Calls Follow for each task that Who must wait for, maybe more than once.
  template <class Follower>
  void enter(std::uint32_t Who, const NodeAccess &What, Follower Follow) {
    // Neighbouring rows mostly have the same past, and then the same future.
    Past Before = {.Latest = UINT32_MAX};
    Past After;
    for (std::size_t Row = 0; Row < What.Bytes.Count && Steps > 0; ++Row) {
      const Range Bytes = What.Bytes.row(Row);
      const auto End = cutAt(Bytes.High);
      for (auto At = cutAt(Bytes.Low); At != End; ++At, --Steps) {
        if (At->second != Before)
          After = follow(Before = At->second, Who, What.Class, Follow);
        At->second = After;
      }
    }
  }

private:
  /// A list that others may share. The first one is the empty list.
  struct Link {
    std::uint32_t Task = 0;
    std::uint32_t Rest = 0;
  };
  struct Past {
    /// The last tasks, which do not wait for each other, and those before them.
    std::uint32_t Latest = 0;
    std::uint32_t Earlier = 0;
    std::uint32_t Class = 0;

    bool operator==(const Past &) const = default;
  };

  std::map<Address, Past>::iterator cutAt(Address Start) {
    const auto Next = Pieces.upper_bound(Start);
    return Pieces.try_emplace(Next, Start, std::prev(Next)->second);
  }

  template <class Follower>
  Past follow(Past Old, std::uint32_t Who, std::uint32_t Class,
              Follower &Follow) {
    const bool Joins = Class != 0 && Class == Old.Class;
    const std::uint32_t Awaited = Joins ? Old.Earlier : Old.Latest;
    for (std::uint32_t At = Awaited; At != 0; At = Lists[At].Rest, --Steps)
      if (Lists[At].Task != Who)
        Follow(Lists[At].Task);
    Lists.push_back({Who, Joins ? Old.Latest : 0});
    return {std::uint32_t(Lists.size() - 1), Class != 0 ? Awaited : 0, Class};
  }

  std::int64_t &Steps;
  /// Each reaches up to the next.
  std::map<Address, Past> Pieces = {{0, {}}};
  std::vector<Link> Lists = {{}};
};

} // namespace

std::uint32_t TaskGraph::add(Node New, std::span<const NodeAccess> Items) {
  const std::scoped_lock Guard(Lock);
  IsFull |= Nodes.size() >= MostNodes ||
            Accesses.size() + Items.size() > MostAccesses;
  if (IsFull)
    return 0;
  New.FirstAccess = Accesses.size();
  New.AccessCount = Items.size();
  Accesses.insert(Accesses.end(), Items.begin(), Items.end());
  Nodes.push_back(New);
  return Nodes.size() - 1;
}

std::uint32_t TaskGraph::addThread() { return add({}, {}); }

std::uint32_t TaskGraph::addTask(std::uint32_t Parent, std::uint32_t Site,
                                 std::span<const NodeAccess> Items) {
  return add({.IsTask = true, .Site = Site, .Parent = Parent}, Items);
}

NumberedGraph TaskGraph::finish() {
  const std::scoped_lock Guard(Lock);
  NumberedGraph Out{.NumberOfNode = std::vector<std::uint32_t>(Nodes.size())};
  // Siblings have one creator, so they were added in the program's order.
  std::vector<std::uint32_t> Eldest(Nodes.size());
  std::vector<std::uint32_t> Younger(Nodes.size());
  for (std::size_t At = Nodes.size(); At-- > 1;)
    Younger[At] = std::exchange(Eldest[Nodes[At].Parent], At);
  for (std::vector<std::uint32_t> Waiting = {0}; !Waiting.empty();) {
    const std::uint32_t At = Waiting.back();
    Waiting.pop_back();
    if (Nodes[At].IsTask) {
      Out.Tasks.push_back({Nodes[At].Site, Out.NumberOfNode[Nodes[At].Parent]});
      Out.NumberOfNode[At] = Out.Tasks.size();
    }
    for (const std::uint32_t Next : {Younger[At], Eldest[At]})
      if (Next != 0)
        Waiting.push_back(Next);
  }

  std::int64_t Steps = MostSteps;
  std::vector<NumberedGraph::Dependence> Found;
  for (const std::uint32_t First : Eldest) {
    if (First == 0)
      continue;
    History Siblings(Steps);
    for (std::uint32_t At = First; At != 0 && Steps > 0; At = Younger[At]) {
      const std::uint32_t Who = Out.NumberOfNode[At];
      Found.clear();
      for (std::uint32_t Item = 0; Item < Nodes[At].AccessCount; ++Item) {
        const NodeAccess &What = Accesses[Nodes[At].FirstAccess + Item];
        Siblings.enter(Who, What, [&](std::uint32_t Earlier) {
          Found.push_back({Who, Earlier, What.IsWeak});
        });
      }
      std::ranges::sort(Found);
      std::ranges::unique_copy(Found, std::back_inserter(Out.Dependences), {},
                               &NumberedGraph::Dependence::Earlier);
      if (Out.Dependences.size() > MostEdges)
        Steps = 0;
    }
  }
  std::ranges::sort(Out.Dependences);
  Out.IsPartial = IsFull || Steps <= 0;
  return Out;
}

} // namespace acccc::runtime
