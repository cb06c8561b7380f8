#include "Plan/Device/Offload.h"

#include "Plan/Cost.h"
#include "Plan/Device/Groups/Runs.h"
#include "Plan/Device/HostCode.h"
#include "Plan/Device/Kernel.h"
#include "Plan/Device/Movement.h"
#include "Plan/Device/OwnArrays.h"
#include "Plan/Fallback.h"
#include "Plan/GuardCost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Outline.h"
#include "Plan/Threads/Distribute.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace acccc {
namespace {

bool asksForBlocks(const Stmt &S) {
  return S.isLoop() && S.Loop &&
         S.Loop->Schedule.find(ScheduleClause::Parallel);
}

/// Such code needs its region open, to get the device's answer.
bool asksWhereItRuns(const Block &B) {
  return anyStmt(B, [](const Stmt &S) {
    return llvm::any_of(S.Operands, [](const Expr &Operand) {
      return anyNode(Operand, [](const Expr &E) {
        return E->Kind == Op::Maths && E->Callee == "runs_on";
      });
    });
  });
}

bool leavesTo(const Block &B, unsigned Label) {
  return anyStmt(B, [&](const Stmt &S) {
    return S.Kind == Stmt::Leave && S.Label == Label;
  });
}

/// Loop with the only loop in it outside; nothing if they cannot trade places.
std::optional<Stmt> turnedInsideOut(const Stmt &Loop) {
  if (Loop.Kind != Stmt::For || Loop.Body.size() != 1 ||
      !Loop.Loop->Schedule.Levels.empty())
    return std::nullopt;
  const Stmt &Inner = Loop.Body[0];
  const VarSet Changing = assignedIn(Loop);
  const auto IsFixed = [&](const Expr &Bound) {
    return !readsAny(Bound, Changing) && !mayTrap(Bound);
  };
  // A time loop, which no subscript follows, stays around its kernels.
  bool IsSubscript = false;
  forEachNode(Inner.Body, [&](const Expr &E) {
    IsSubscript |= E->Kind == Op::Load && reads(E, Loop.Target);
  });
  if (Inner.Kind != Stmt::For || !Inner.Loop || !IsSubscript ||
      isKeptInOrder(Inner) || !llvm::all_of(Inner.Operands, IsFixed) ||
      !llvm::all_of(Loop.Operands, IsFixed))
    return std::nullopt;
  Stmt Outer = Inner;
  Stmt Moved = Loop;
  Moved.Body = std::exchange(Outer.Body, {});
  Outer.Body.push_back(std::move(Moved));
  return Outer;
}

class Offloader {
public:
  Offloader(const Block &Whole, Offloading &O)
      : O(O), P(O.P), Groups(Whole, O) {}

  Block schedule(Block B, const Surroundings &Around) {
    if (!MayGroup)
      return scheduleEach(std::move(B), Around);
    return Groups.schedule(
        std::move(B), Around,
        [&](Block Other, const Surroundings &Here) {
          return scheduleEach(std::move(Other), Here);
        },
        [&](Block Nests, const Surroundings &Here) {
          return schedulePlainly(std::move(Nests), Here);
        });
  }

private:
  Block schedulePlainly(Block B, const Surroundings &Around) {
    const llvm::SaveAndRestore Plainly(MayGroup, false);
    return scheduleEach(std::move(B), Around);
  }

  Block scheduleEach(Block B, const Surroundings &Around) {
    return replaceNests(std::move(B), Around,
                        [&](Stmt S, const Surroundings &Here) {
                          return schedule(std::move(S), Here);
                        });
  }

  Block schedule(Stmt S, const Surroundings &Around) {
    if (!S.isLoop())
      return descend(std::move(S), Around);
    LoopFacts Facts = P.judge(S, Around);
    if (!Facts.isParallel() || hasCostlyCopies(Facts))
      if (Block Code = launchInsideOut(S, Around); !Code.empty())
        return Code;
    if (Facts.isParallel()) {
      if (const std::string Why = objection(S, Facts, Around); !Why.empty())
        P.Told.note(S, RemarkKind::Sequential, {Why});
      else if (Block Code = launch(S, Facts, Around); !Code.empty())
        return Code;
    } else if (Block Code = launchParts(S, Facts, Around); !Code.empty()) {
      return Code;
    }
    P.Told.note(S, RemarkKind::OnHost);
    if (S.Loop->Schedule.IsKernel || hasOnlyShortLoops(S))
      return planInOrder(std::move(S), Around, P);
    return descend(std::move(S), Around);
  }

  Block descend(Stmt S, const Surroundings &Around) {
    const bool WasRepeated =
        std::exchange(IsRepeated, IsRepeated || S.isLoop());
    const Surroundings InBody = aroundChild(S, Around);
    Surroundings InOther = InBody;
    InOther.OnEntry = Around.OnEntry.inOther(S);
    S.Other = schedule(std::move(S.Other), InOther);
    S.Body = schedule(std::move(S.Body), InBody);
    IsRepeated = WasRepeated;
    return only(std::move(S));
  }

  /// A launch for each would cost far more than the loops in Loop do.
  bool hasOnlyShortLoops(const Stmt &Loop) const {
    constexpr double WorkForKernel = 200;
    Block Inside = Loop.Other;
    append(Inside, Loop.Body);
    return !anyStmt(Inside, asksForBlocks) &&
           isSurelyBelow(Inside, WorkForKernel, P);
  }

  static bool hasCostlyCopies(const LoopFacts &Facts) {
    return !llvm::all_of(Facts.Copies, fitsInBlock);
  }

  /// Why a parallel loop should not be a kernel; empty if it should.
  std::string objection(const Stmt &S, const LoopFacts &Facts,
                        const Surroundings &Around) {
    if (S.Loop->Schedule.find(ScheduleClause::Host) || isKeptInOrder(S))
      return "its directive asks for that";
    if (asksForBlocks(S))
      return {};
    // The loop that it holds directly goes on the grid with it.
    if (S.Body.size() > 1 && anyStmt(S.Body, asksForBlocks) &&
        S.Loop->Schedule.Assertion == LoopSchedule::None &&
        S.Loop->Schedule.Levels.empty())
      return "a loop inside it asks for the grid";
    constexpr std::int64_t FewTrips = 16;
    if (S.Body.size() > 1 && S.Loop->Schedule.Levels.empty() &&
        constantTrips(S).value_or(FewTrips) < FewTrips &&
        anyStmt(S.Body, [](const Stmt &Inner) {
          return Inner.isLoop() && !constantTrips(Inner);
        }))
      return "it is too short to fill a device";
    if (prefersInner(Facts, Around, P))
      return "the loops inside it need no copies of " + Facts.Copies[0].Name;
    return {};
  }

  Block launchInsideOut(const Stmt &S, const Surroundings &Around) {
    const std::optional<Stmt> Turned = turnedInsideOut(S);
    if (!Turned || hasOnlyShortLoops(S) ||
        !P.Options.allows(Transformation::Interchange))
      return {};
    // An assertion holds only in the place where it was made.
    const LoopFacts Written = P.judge(S.Body[0], aroundChild(S, Around));
    if (!Written.isParallel() ||
        Turned->Loop->Schedule.Assertion != LoopSchedule::None)
      return {};
    LoopFacts Facts = analyseLoop(*Turned, Around, P.Setting);
    if (!Facts.isPlainlyParallel() || Facts.IsSpeculative)
      return {};
    P.Told.note(*Turned, RemarkKind::BroughtOut);
    return launch(S, Facts, Around);
  }

  Block launchParts(const Stmt &S, LoopFacts &Facts,
                    const Surroundings &Around) {
    const Surroundings Inside = aroundRoot(Facts, Around);
    Block Loops = distribute(S, Facts, Inside, P);
    return Loops.empty()
               ? Loops
               : withGuard(S, Facts, schedulePlainly(std::move(Loops), Inside));
  }

  Block launch(const Stmt &Original, LoopFacts &Facts,
               const Surroundings &Around) {
    const Surroundings Inside = aroundRoot(Facts, Around);
    Block Code;
    if (MayGroup)
      Code =
          Groups.widen(Facts, Inside, [&](Block B, const Surroundings &Here) {
            return schedulePlainly(std::move(B), Here);
          });
    if (Code.empty())
      Code = launchLoop(Facts, Inside, O, [&](const Block &Guard) {
        return withInspections(Guard, assignedAtTop(Guard));
      });
    return Code.empty() ? Code : withGuard(Original, Facts, std::move(Code));
  }

  static VarSet assignedAtTop(const Block &B) {
    VarSet Targets;
    for (const Stmt &S : B)
      if (S.Target)
        Targets.insert(S.Target);
    return Targets;
  }

  /// Guard, with kernels for the inspections that only look for extremes.
  Block withInspections(const Block &Guard, const VarSet &After) {
    return planInspections(Guard, After, IsRepeated, P,
                           [&](Block Code, const Surroundings &Around) {
                             return inspect(std::move(Code), Around);
                           });
  }

  /// Such a kernel may need inspections itself, and one that chases indices
  /// would do so without end.
  Block inspect(Block Code, const Surroundings &Around) {
    constexpr unsigned MostNested = 2;
    if (Inspections == MostNested)
      return Code;
    ++Inspections;
    Code = schedulePlainly(std::move(Code), Around);
    --Inspections;
    return Code;
  }

  /// Runs Middle in place of Facts.Loop if all goes well, and else Original.
  Block withGuard(const Stmt &Original, LoopFacts &Facts, Block Middle) {
    P.Told.guarded(Facts.Loop, Facts);
    Block Fast = surround(Facts, std::move(Middle));
    Block Checked = withInspections(Facts.Guard, liveBefore(Fast));
    append(Checked, std::move(Fast));
    Block Code = std::move(Facts.Loads);
    append(Code,
           leavesTo(Checked, Facts.Fail)
               ? orElse(std::move(Checked), Facts.Fail,
                        {O.tell("fall_back", {}, Original.Where), Original}, P)
               : std::move(Checked));
    return Code;
  }

  Offloading &O;
  Planning &P;
  Runs Groups;
  /// The current statements are as the user wrote them, and in no group.
  bool MayGroup = true;
  /// The current statement is inside a sequential loop.
  bool IsRepeated = false;
  /// How many inspections are around it.
  unsigned Inspections = 0;
};

} // namespace

Block offload(Block Body, const VarSet &Results, unsigned Decline,
              Offloading &O) {
  const Fragment &F = O.P.F;
  Offloader Steps(Body, O);
  Body = Steps.schedule(std::move(Body), {.After = {.Next = Results}});
  Body = reachFromHost(std::move(Body), O);
  for (const Var V : deadArrays(O))
    Body.push_back(O.tell("discard", {read(V), index(V->ObjectBytes)}));

  Block Entry;
  if (O.Kernels.empty() && !asksWhereItRuns(F.Body))
    Entry.push_back(ifThen(
        unary(Op::Not, call(Op::Runtime, BoolType, "acccc_holds_memory", {})),
        {leave(Decline)}));
  Entry.push_back(assign(
      O.P.Member,
      call(Op::Runtime, AddressType, "acccc_region_open", {text(F.Function)}),
      F.Directive));
  Entry.push_back(ifThen(unary(Op::Not, convert(BoolType, read(O.P.Member))),
                         {leave(Decline)}));
  Entry.push_back(routine(std::move(Body), F.Where));
  Entry.push_back(O.tell("region_close"));
  return Entry;
}

} // namespace acccc
