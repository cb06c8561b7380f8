#include "Plan/Device/Kernel.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Device/Lanes.h"
#include "Plan/Device/Launch.h"
#include "Plan/Device/Members.h"
#include "Plan/Device/OwnArrays.h"
#include "Plan/Device/Results.h"
#include "Plan/Device/Scans.h"
#include "Plan/Device/Staging.h"
#include "Plan/Device/Support.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Profile/Hooks.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// Which loops of a nest go where.
struct Mapping {
  Grid Outer;
  Lanes Inner;
  /// One iteration of the grid.
  Block Body;
  /// What the host has to check for the inner loops.
  Block Checks;
  /// Empty unless the blocks' work together is chosen already.
  BoxCode Box;
};

Mapping mapLoops(const LoopFacts &Facts, const Surroundings &Around,
                 Planning &P) {
  Chain Loops = chainOf(Facts, Around, P);
  InnerGuards Guards(Facts, P);
  for (Chain::Link &L : llvm::drop_begin(Loops.Links))
    L.IsFree = L.Facts.isParallel() && L.Facts.Stores.empty() &&
               L.Facts.Scans.empty() && !isKeptInOrder(L.Header) &&
               Guards.canCheck(L.Facts) &&
               !queuesAtOneElement(Loops, &L - Loops.Links.data());
  const bool HasScratch = needsScratch(Facts);
  const size_t Depth = HasScratch ? 1 : chooseGridLoops(Loops, Around, P);
  Surroundings Inside = Around;
  for (size_t At = 0; At < Depth; ++At)
    Inside = aroundChild(nestOf(Loops, At)[0], std::move(Inside));
  Mapping Result{.Body = nestOf(Loops, Depth)};
  const bool KeepsThreads =
      needsRuns(Facts) ||
      !llvm::all_of(Facts.Copies, std::mem_fn(&ArrayCopy::Combine)) ||
      Loops.Links[Depth - 1].Header.Loop->Schedule.IsKernel;
  Result.Inner = chooseLanes(Result.Body, Inside,
                             {.IsScattered = isScattered(Loops, Depth),
                              .HasAtomics = !Facts.Copies.empty()},
                             Guards, P);
  if (KeepsThreads)
    Result.Inner = {};
  for (size_t At = 1; At < Depth; ++At)
    Guards.require(Loops.Links[At].Facts, Result.Checks);
  forEachStmt(Result.Body, [&](const Stmt &S) {
    if (S.isLoop() && Result.Inner.Loops.contains(S.Loop.get()))
      Guards.require(Result.Inner.Loops.at(S.Loop.get()), Result.Checks);
  });
  Result.Outer = layOut(Loops, Depth, Result.Inner.Count, P);
  rewriteStmts(Result.Body, [&](Stmt S) {
    if (S.isLoop() && !Result.Inner.Loops.contains(S.Loop.get()))
      unrollAsAsked(S, P);
    return only(std::move(S));
  });
  // Even one block's scratch may be much memory.
  if (HasScratch)
    Result.Outer.Shape[0] = Result.Outer.Axes[0].Threads =
        std::min(Result.Outer.Shape[0], WarpThreads);
  return Result;
}

void report(const LoopFacts &Facts, const Mapping &M, Planning &P) {
  std::map<const LoopSource *, std::string> Schedules;
  for (const auto &[Number, L] : llvm::enumerate(M.Outer.Loops))
    Schedules[L.Header.Loop.get()] = M.Outer.scheduleOf(Number, P.F.Spelling);
  for (const Grid::Axis &A : M.Outer.Axes)
    if (!M.Outer.HasLanes)
      P.Told.tiled(M.Outer.Loops[A.Loops.back()].Header, A.Threads);
  for (const auto &[Source, Inner] : M.Inner.Loops) {
    Schedules[Source] =
        "vector(" + llvm::itostr(M.Inner.Count) + ") /* threadIdx.x */";
    P.Told.reductions(Inner.Loop, Inner);
  }
  P.Told.kernel(Facts.Loop, M.Outer.Loops.back().Header, Schedules);
  P.Told.reductions(Facts.Loop, Facts);
}

/// Where a kernel is told of: at its innermost loop on the grid. An inspection
/// has none of the user's.
SourceSpan placeOf(const Grid &G, const Fragment &F) {
  for (const Grid::Loop &L : llvm::reverse(G.Loops))
    if (!L.Header.Loop->IsInlined)
      return L.Header.Where;
  return F.Directive;
}

class KernelPlanner {
public:
  KernelPlanner(const LoopFacts &Facts, Mapping M, Addresses &Memory,
                Offloading &O)
      : Facts(Facts), G(std::move(M.Outer)), Body(std::move(M.Body)),
        Box(std::move(M.Box)), Memory(Memory), O(O), Variables(O.P.Variables),
        Team(G.Shape, Variables), Whole(Team) {
    shareLanes(Body, std::move(M.Inner), Team);
  }

  Block plan(llvm::function_ref<Block(const Block &)> Inspect) {
    addResults();
    Memory.relocate(Box.Before);
    llvm::append_range(Team.Shared, Box.Shared);
    if (Box.Firsts.empty())
      Box = stageWindows(Body, Facts, G, Memory, Team, O.P);
    const Grid::Loop &Root = G.Loops[0];
    const OwnArrays Arrays = placeArrays(
        Body, Facts,
        binary(Op::Equal, binary(Op::Add, read(Root.Trip), index(1)),
               read(Root.Trips)),
        Memory, Team);
    if (G.HasLanes)
      Body = spreadOverLanes(std::move(Body), Whole.parts(), Team);
    const Scans Sums = planScans(Facts, G, Body, Arrays.Start, Variables);

    Block Code = Whole.Clear;
    append(Code, Sums.Start);
    append(Code, Arrays.Start);
    append(Code, forEachIteration(G, std::move(Body), Box, Variables));
    append(Code, Arrays.End);
    const Var Board = Variables.add("parts", AddressType);
    const Var Ticket = Variables.add("ticket", AddressType);
    if (G.HasLanes && !Whole.isEmpty()) // All of a block have the same part.
      Code.push_back(ifThen(convert(BoolType, Team.rank()), Whole.Clear));
    if (!Whole.isEmpty())
      append(Code, Whole.foldInGrid(Board, Ticket));

    Block Host = checkArrays(Arrays);
    append(Host, Memory.place(Inspect));
    append(Host, Whole.Before);
    const Var Blocks = Variables.add("blocks", IndexType);
    Host.push_back(assign(Blocks, shape(Arrays)));
    if (Arrays.Scratch)
      Host.push_back(
          allocate(Arrays.Scratch, binary(Op::Mul, Arrays.ScratchBytes,
                                          busyThreads(read(Blocks)))));
    if (!Whole.isEmpty()) {
      Host.push_back(allocate(Board, Whole.boardBytes(read(Blocks))));
      Host.push_back(assign(Ticket, O.ask(AddressType, "launch_ticket")));
    }
    if (Sums.Totals) {
      Host.push_back(allocate(Sums.Totals, Sums.totalsBytes(read(Blocks))));
      append(Host, launch(Sums.FirstPass, Sums.Shared));
    }
    append(Host, countKernel(Memory.written(), Variables));
    append(Host, launch(std::move(Code), Team.Shared));
    if (!Whole.isEmpty())
      append(Host, Whole.collect(Board, O));
    return ifItRuns(std::move(Host));
  }

private:
  void addResults() {
    const Var Position = Variables.add("position", IndexType);
    for (const Reduction &Each : Facts.Reductions)
      Whole.addReduction(Each);
    for (const Selection &Each : Facts.Selections)
      Whole.addSelection(Each, Position, Body);
    for (const LastValue &Each : Facts.LastValues)
      Whole.addLastValue(Each.Target, Position, Body);
    for (const Reduction &Each : Facts.Scans) {
      const Var Last =
          Variables.add(Each.Target->Name + "_last", Each.Target->Ty);
      Body.push_back(assign(Last, read(Each.Target)));
      Whole.addLastValue(Last, Position, Body);
      Totals.push_back(assign(Each.Target, read(Last)));
    }
    Body.insert(Body.begin(), assign(Position, G.position()));
  }

  /// Leaves to the host the arrays of which a device holds only a few, and
  /// those that are not aligned for atomic updates.
  Block checkArrays(const OwnArrays &Arrays) const {
    constexpr Wide MostBytes = 4 << 20;
    Expr Fails = Arrays.Scratch ? binary(Op::Greater, Arrays.ScratchBytes,
                                         index(MostBytes))
                                : boolean(false);
    for (const ArrayCopy &Each : Facts.Copies)
      if (Each.Combine) {
        const int Size =
            Each.Ty.Bytes / (Each.Ty.Kind == Type::Complex ? 2 : 1);
        const Expr Skew =
            binary(Op::BitAnd, convert(IndexType, Each.Start), index(Size - 1));
        Fails = binary(Op::Or, Fails, convert(BoolType, Skew));
      }
    return isInteger(Fails, 0) ? Block()
                               : only(ifThen(Fails, {leave(Facts.Fail)}));
  }

  Expr busyThreads(const Expr &Blocks) const {
    return binary(Op::Min, binary(Op::Mul, Blocks, index(Team.perBlock())),
                  read(G.Loops[0].Trips));
  }

  Stmt allocate(Var Address, const Expr &Bytes) const {
    return assign(Address, O.ask(AddressType, "launch_memory", {Bytes}));
  }

  Expr blocksAlong(const Grid::Axis &A, const OwnArrays &Arrays) const {
    const Expr Trips = G.tripsAlong(A);
    Expr Blocks = divideUp(Trips, index(A.Threads));
    const auto Limit = [&](const Expr &Most) {
      Blocks = binary(Op::Min, Blocks, Most);
    };
    if (A.MostBlocks != 0)
      Limit(index(A.MostBlocks));
    if (G.IsInRuns)
      Limit(mostBlocksInRuns(Facts, Blocks));
    // A block should update its copy several times for each element it merges.
    constexpr std::int64_t Updates = 4;
    if (Arrays.Merged != 0 && G.Axes.size() == 1)
      Limit(divideUp(Trips, divideUp(index(Arrays.Merged * Updates),
                                     index(G.HasLanes ? Team.perBlock() : 1))));
    return Blocks;
  }

  Expr shape(const OwnArrays &Arrays) const {
    std::vector<Expr> Operands(G.Shape.size(), index(1));
    for (const Grid::Axis &A : G.Axes)
      Operands[A.Number] = blocksAlong(A, Arrays);
    for (const std::int64_t Size : G.Shape)
      Operands.push_back(integer(IntType, Size));
    Operands.push_back(
        boolean(!G.IsInRuns && (!Whole.isEmpty() || Arrays.Merged != 0)));
    Operands.push_back(Arrays.Scratch ? Arrays.ScratchBytes : index(0));
    return O.ask(IndexType, "launch_shape", std::move(Operands));
  }

  Block launch(Block Code, const std::vector<SharedArray> &Shared) {
    for (const Grid::Loop &L : G.Loops)
      if (const Expr Trips = tripsOf(L.Header); Trips->Kind == Op::Integer)
        Code.insert(Code.begin(), assign(L.Trips, Trips));
    // nvcc would move a restricted access across a barrier.
    VarSet Restricted = Facts.Restricted;
    for (const UsedSection &S : Memory.footprint().Sections)
      if (G.HasLanes && S.IsWritten && S.Base->Name)
        Restricted.erase(S.Base->Name);
    return addKernel({.Where = placeOf(G, O.P.F),
                      .Body = std::move(Code),
                      .Threads = Team.perBlock(),
                      .Shared = Shared,
                      .Resident = Box.Resident},
                     Memory.onDevice(Restricted), O);
  }

  Block ifItRuns(Block Host) const {
    Block Code;
    Expr Runs = boolean(true);
    for (const Grid::Loop &L : G.Loops) {
      Code.push_back(assign(L.Trips, tripsOf(L.Header), L.Header.Where));
      Runs =
          binary(Op::And, Runs, binary(Op::Greater, read(L.Trips), index(0)));
    }
    append(Host, Totals);
    Code.push_back(ifThen(Runs, std::move(Host)));
    return Code;
  }

  const LoopFacts &Facts;
  Grid G;
  Block Body;
  BoxCode Box;
  Addresses &Memory;
  Offloading &O;
  VariablePool &Variables;
  Threads Team;
  Results Whole;
  /// Gives each prefix sum its final value, on the host.
  Block Totals;
};

Block refuse(const Stmt &Loop, const HostOnly &Culprit, Planning &P) {
  P.Told.note(Loop, RemarkKind::StaysOnHost,
              {Culprit.What, llvm::utostr(Culprit.Where.Line)});
  return {};
}

} // namespace

Block launchLoop(LoopFacts Facts, Surroundings Around, Offloading &O,
                 llvm::function_ref<Block(const Block &)> Inspect) {
  if (const std::optional<HostOnly> Culprit = findHostOnly(Facts))
    return refuse(Facts.Loop, *Culprit, O.P);
  Block Code = separateMembers(Facts, O.P.Variables);
  for (const Stmt &Each : Code)
    Around.OnEntry.pass(Each);
  distinguishAccesses(Facts.Loop);
  const size_t MovedBefore = O.Moved.size();
  Addresses Memory(Facts.Loop, Facts.Fail, O);
  if (const auto &Lost = Memory.footprint().Lost; !Lost.empty()) {
    O.Moved.resize(MovedBefore);
    return refuse(
        Facts.Loop,
        {Lost[0]->Text + ", whose place cannot be foreseen", Lost[0]->Where},
        O.P);
  }
  Mapping M = mapLoops(Facts, Around, O.P);
  report(Facts, M, O.P);
  append(Code, std::move(M.Checks));
  append(Code, KernelPlanner(Facts, std::move(M), Memory, O).plan(Inspect));
  return Code;
}

Block launchOnGrid(const LoopFacts &Facts, Grid Outer, Block Body, BoxCode Box,
                   Addresses &Memory, Offloading &O) {
  Mapping M{.Outer = std::move(Outer),
            .Body = std::move(Body),
            .Box = std::move(Box)};
  return KernelPlanner(Facts, std::move(M), Memory, O)
      .plan([](const Block &Inspection) { return Inspection; });
}

bool launches(const Stmt &S) {
  return anyStmt(S, [](const Stmt &Inner) {
    return Inner.Kind == Stmt::Effect &&
           Inner.value()->Callee == "acccc_launch";
  });
}

} // namespace acccc
