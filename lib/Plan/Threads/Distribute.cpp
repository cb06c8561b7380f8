#include "Plan/Threads/Distribute.h"

namespace acccc {
namespace {

/// Each candidate costs an analysis, so a long body is cut in fewer places.
constexpr size_t MostCuts = 12;

struct Part {
  size_t First;
  size_t End;
  /// Empty if the statements do nothing.
  Block Code;
  bool IsParallel = false;
};

Part partOf(size_t First, size_t End, const LoopFacts &Facts,
            const Surroundings &Around, const Planning &P) {
  const Stmt &Whole = Facts.Loop;
  Stmt Loop = forLoop(Whole.Target, Whole.begin(), Whole.end(), Whole.Step, {},
                      Whole.Loop);
  for (size_t At = 0; At < End; ++At)
    if (At >= First || Facts.Repeatable.contains(At))
      Loop.Body.push_back(Whole.Body[At]);
  Part Result{.First = First, .End = End, .Code = only(std::move(Loop))};
  removeDeadCode(Result.Code, Around.After.Next);
  if (Result.Code.empty())
    return Result;
  const LoopFacts Own = analyseLoop(Result.Code[0], Around, P.Setting);
  const bool HasWork =
      hasStore(Own.Loop) || !Own.Reductions.empty() || !Own.Selections.empty();
  Result.IsParallel =
      Own.isParallel() && HasWork &&
      (Own.Copies.empty() || Own.HasSharedStores || !hasLoop(Own.Loop.Body));
  return Result;
}

} // namespace

Block distribute(const Stmt &Written, const LoopFacts &Facts,
                 const Surroundings &Around, Planning &P) {
  if (Facts.Cuts.empty() || !Written.Loop->Schedule.Levels.empty() ||
      !P.Distributed.insert(Written.Loop.get()).second)
    return {};
  std::vector<size_t> Ends;
  const size_t Every = (Facts.Cuts.size() / MostCuts) + 1;
  for (size_t At = Every - 1; At < Facts.Cuts.size(); At += Every)
    Ends.push_back(Facts.Cuts[At]);
  Ends.push_back(Facts.Loop.Body.size());

  std::vector<Part> Parts;
  for (const size_t End : Ends) {
    Part Next =
        partOf(Parts.empty() ? 0 : Parts.back().End, End, Facts, Around, P);
    // Neighbours stay together unless that would cost one its threads.
    if (!Parts.empty() && (Parts.back().IsParallel == Next.IsParallel ||
                           Next.Code.empty() || Parts.back().Code.empty())) {
      Part Both = partOf(Parts.back().First, End, Facts, Around, P);
      if (Both.IsParallel || !(Next.IsParallel || Parts.back().IsParallel)) {
        Parts.back() = std::move(Both);
        continue;
      }
    }
    Parts.push_back(std::move(Next));
  }
  Block Loops;
  for (Part &Each : Parts)
    append(Loops, std::move(Each.Code));
  if (Loops.size() <= 1)
    return {};
  P.Told.note(Written, RemarkKind::Distributed, {std::to_string(Loops.size())});
  P.Told.decide(Written, "distributed");
  return Loops;
}

} // namespace acccc
