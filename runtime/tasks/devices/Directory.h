#ifndef ACCCC_RUNTIME_TASKS_DEVICES_DIRECTORY_H
#define ACCCC_RUNTIME_TASKS_DEVICES_DIRECTORY_H

#include "tasks/devices/Filter.h"
#include "tasks/devices/Patch.h"

namespace acccc::runtime::tasks {

/// Which bytes are valid where, as disjoint patches. Bytes in no patch are on
/// the host alone. A rectangle that is one patch is found in one step; any
/// other takes a step for each row, and cuts the patches that it crosses.
///
/// A copy is trusted only while the host may not change its bytes: from a
/// task's use of just those bytes until the program can next know that task has
/// ended.
///
/// The patches that a call gives are good until the next call.
class Directory {
public:
  /// The patches that make up Bytes, with new ones for the gaps.
  std::vector<Patch *> cover(const Rows &Bytes);
  /// The same, with none for the gaps.
  std::vector<Patch *> within(const Rows &Bytes);
  /// Drops the patches in Bytes that say nothing.
  void tidy(const Rows &Bytes);
  /// The program is about to go on with no flush, and may change or free what
  /// finished tasks have used. Waiter follows the downloads under way.
  void doubtAll(const StepPointer &Waiter);
  /// The same for the patches that have any of these bytes.
  void doubt(const Rows &Bytes);
  /// Takes in what the program has done to a doubted patch.
  void resolveDoubt(Patch &P);

  bool empty() const { return Patches.empty(); }
  /// For any thread.
  bool mayKnow(Range Bytes) const { return Known.mayOverlap(Bytes); }

private:
  struct Row {
    Address High;
    Patch *Of;
  };
  struct Overlaps {
    /// For each patch that is met, by first byte: its common bytes, rising.
    std::map<Address, std::vector<Range>> Common;
    std::vector<Range> Gaps;
  };

  Overlaps overlapsOf(const Rows &Bytes) const;
  std::vector<Patch *> find(const Rows &Bytes, bool FillsGaps);
  void insert(const std::vector<Range> &Rising, const Patch &Like,
              std::vector<Patch *> &Out);
  void cut(Patch &Old, const std::vector<Range> &Inside,
           std::vector<Patch *> &Out);
  void erase(Patch &Old);

  /// Both are by first byte.
  std::map<Address, Patch> Patches;
  std::map<Address, Row> AllRows;
  /// Those that were used since they were last doubted.
  std::set<Patch *> Trusted;
  Filter Known;
  bool HasWarned = false;
};

} // namespace acccc::runtime::tasks

#endif
