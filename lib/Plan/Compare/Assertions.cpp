#include "Plan/Compare/Assertions.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Reductions.h"

#include "llvm/ADT/STLExtras.h"

#include <acccc/compare.h>

namespace acccc::compare {

static bool isAsserted(const LoopSource &Loop) {
  return Loop.Schedule.Assertion != LoopSchedule::None;
}

std::optional<unsigned> Assertions::enter(const LoopSource &Loop) {
  LoopTrust All;
  for (const Plan &P : Plans)
    for (const LoopTrust &Given : P.Trusted)
      if (Given.Where == Loop.Where) {
        LoopTrust Each = Given;
        All.IsParallel |= Each.IsParallel;
        All.Scratch.merge(Each.Scratch);
        All.Reduced.merge(Each.Reduced);
        All.Cells.merge(Each.Cells);
        All.Overruled.merge(Each.Overruled);
      }
  const unsigned Level = llvm::count_if(
      Around, [](const Entered &Each) { return Each.Level != 0; });
  const bool IsChecked = All.IsParallel && Level < acccc_most_levels &&
                         (isAsserted(Loop) || !Loop.PrivateScalars.empty() ||
                          !Loop.PrivateSections.empty()) &&
                         !Loop.Schedule.find(ScheduleClause::Seq);
  Around.push_back({&Loop, std::move(All), IsChecked ? 1U << Level : 0});
  SawAny |= IsChecked;
  return IsChecked ? std::optional(Level) : std::nullopt;
}

Checks Assertions::checksOf(const Reference &Source,
                            const Expr &Address) const {
  const Expr Root = rootOf(Address);
  const Var Array = Root->Kind == Op::Read ? Root->Name : nullptr;
  const auto IsIn = [&](const std::set<std::string> &Names) {
    return Names.contains(Source.Name) ||
           (Array && Names.contains(Array->Name));
  };
  const auto IsSection = [&](const Section &Private) {
    return Private.Name == Source.Name ||
           (Array && isRead(rootOf(Private.Base), Array));
  };
  const auto IsScalar = [&](Var V) { return V->Name == Source.Text; };

  Checks Result;
  bool IsPrivate = false;
  unsigned PrivateAt = 0;
  // What a loop keeps apart, the loops inside it need not.
  bool IsApart = false;
  for (const auto &[Loop, Trust, Level] : Around) {
    if (llvm::any_of(Loop->PrivateSections, IsSection) ||
        llvm::any_of(Loop->PrivateScalars, IsScalar)) {
      IsPrivate = true;
      Result.Flags |= acccc_unspecified;
      PrivateAt = Level;
    }
    IsPrivate |= IsIn(Trust.Scratch);
    const bool IsOverruled = Trust.Overruled.contains(Source.Text);
    IsApart |= !IsOverruled &&
               (IsIn(Trust.Reduced) || Trust.Cells.contains(Source.Text) ||
                declaredOperator(*Loop, Source.Name));
    if (IsOverruled)
      Result.Flags |= acccc_flow_only;
    if (!IsApart && isAsserted(*Loop))
      Result.Levels |= Level;
  }
  if (IsPrivate || Source.IsAtomic)
    Result.Levels = 0;
  if (PrivateAt != 0 && !Source.IsAtomic && !IsApart)
    Result = {PrivateAt, Result.Flags | acccc_flow_only | acccc_private};
  if (Source.IsAtomic)
    Result.Flags |= acccc_atomic_access;
  if (Array && Array->IsObject && Array->IsOuter && !Array->IsLiveOut)
    Result.Flags |= acccc_unspecified;
  return Result;
}

Checks Assertions::checksOf(Var V) const {
  Checks Result{.Flags = acccc_flow_only | acccc_stand_in};
  for (const auto &[Loop, Trust, Level] : Around)
    if (Trust.Overruled.contains(V->Name)) {
      Result.Levels |= Level;
    } else if (llvm::is_contained(Loop->PrivateScalars, V) &&
               !Trust.Reduced.contains(V->Name)) {
      Result.Levels |= Level;
      Result.Flags |= acccc_private;
    }
  return Result;
}

} // namespace acccc::compare
