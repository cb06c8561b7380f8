#ifndef ACCCC_RUNTIME_TASKS_GROUPS_H
#define ACCCC_RUNTIME_TASKS_GROUPS_H

#include "tasks/Task.h"

#include <memory>
#include <utility>

namespace acccc::runtime::tasks {

/// A list of tasks, newest first. It never changes, so that many ranges can
/// share it, and longer lists can share it as their tail.
struct Group {
  Ref Member;
  Group *Rest;
  std::uint32_t Users;
  /// How many more may join before completed members are dropped.
  std::uint32_t Room;
};

inline bool anyIsLive(const Group *List) {
  for (; List; List = List->Rest)
    if (List->Member.isLive())
      return true;
  return false;
}

/// Makes and frees the groups of one domain.
class Groups {
public:
  static Group *share(Group *List) {
    if (List)
      ++List->Users;
    return List;
  }

  /// Takes over one use of List, which may be null.
  Group *join(Group *List, Ref New) {
    if (List && List->Room == 0)
      List = withoutCompleted(List);
    return link(New, List, List ? List->Room - 1 : LeastRoom);
  }

  /// As `drop(List), join(nullptr, New)`.
  Group *replace(Group *List, Ref New) {
    if (!List || List->Users != 1) {
      drop(List);
      return link(New, nullptr, LeastRoom);
    }
    drop(std::exchange(List->Rest, nullptr));
    List->Member = New;
    List->Room = LeastRoom;
    return List;
  }

  void drop(Group *List) {
    while (List && --List->Users == 0)
      List = std::exchange(List->Rest, std::exchange(Free, List));
  }

  std::size_t capacity() const { return Capacity; }

private:
  static constexpr std::uint32_t LeastRoom = 16;

  Group *link(Ref Member, Group *Rest, std::uint32_t Room) {
    if (!Free)
      grow();
    Group *Made = std::exchange(Free, Free->Rest);
    *Made = {Member, Rest, 1, Room};
    return Made;
  }

  [[gnu::noinline]] Group *withoutCompleted(Group *List) {
    Group *Live = nullptr;
    std::uint32_t Room = LeastRoom;
    for (const Group *Each = List; Each; Each = Each->Rest)
      if (Each->Member.isLive())
        Live = link(Each->Member, Live, ++Room);
    drop(List);
    return Live;
  }

  [[gnu::noinline]] void grow() {
    const std::size_t Count = std::max<std::size_t>(4, Capacity / 2);
    Capacity += Count;
    for (Group &Each : Chunks.emplace_back(Count))
      Each.Rest = std::exchange(Free, &Each);
  }

  Group *Free = nullptr;
  std::size_t Capacity = 0;
  std::vector<std::vector<Group>> Chunks;
};

} // namespace acccc::runtime::tasks

#endif
