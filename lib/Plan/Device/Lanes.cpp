#include "Plan/Device/Lanes.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"
#include "Plan/Device/Results.h"
#include "Plan/Lanes/Vectorize.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace acccc {
namespace {

/// A shorter loop would leave most of a warp idle.
constexpr std::int64_t FewTrips = 16;
/// A shorter sum costs less than the shuffles that would join its parts.
constexpr std::int64_t FewTerms = 65;

std::int64_t usualLanes(const Planning &P) {
  constexpr std::int64_t Unasked = 128;
  return P.F.VectorLength > 0
             ? std::min<std::int64_t>(P.F.VectorLength, MostThreads)
             : Unasked;
}

bool asksForLanes(const Stmt &S) {
  return S.isLoop() && S.Loop && S.Loop->Schedule.find(ScheduleClause::Vector);
}

class LaneFinder {
public:
  LaneFinder(GridTraits Outer, InnerGuards &Guards, Planning &P)
      : Outer(Outer), Guards(Guards), P(P) {}

  void search(const Block &B, const Surroundings &Around) {
    replaceNests(B, Around, [&](const Stmt &S, const Surroundings &Here) {
      search(S, Here);
      return Block();
    });
  }

  Lanes Found;
  /// From a clause.
  std::int64_t Asked = 0;
  std::int64_t MostTrips = 0;
  bool Pays = false;
  /// A long loop would be left to one thread of each block.
  bool LeavesWork = false;

private:
  bool canShare(const Stmt &Loop, const LoopFacts &Facts) const {
    return Facts.isPlainlyParallel() && !isKeptInOrder(Loop) &&
           (Facts.Stores.empty() || !Outer.HasAtomics) &&
           Guards.canCheck(Facts);
  }

  void search(const Stmt &S, const Surroundings &Around) {
    if (S.isLoop() && S.Loop) {
      LoopFacts Facts = P.judge(S, Around);
      std::erase_if(Facts.Copies, std::mem_fn(&ArrayCopy::IsAtomic));
      const std::int64_t Trips =
          constantTrips(Facts.Loop).value_or(MostThreads);
      const bool IsScattered = Facts.Strides.Far + Facts.Strides.Near != 0;
      const bool Yields =
          anyStmt(S.Body, asksForLanes) ||
          (hasLoop(S.Body) && (IsScattered || Trips < FewTrips));
      if ((asksForLanes(S) || !Yields) && canShare(S, Facts)) {
        Pays |= Facts.Strides.Far == 0 && Facts.Strides.Contiguous != 0 &&
                Trips >= (Facts.Reductions.empty() ? FewTrips : FewTerms);
        take(S, std::move(Facts), Trips, Around);
        return;
      }
      LeavesWork |= !hasLoop(S.Body) && Trips >= FewTrips;
      if (S.Loop->Schedule.IsKernel) {
        LeavesWork = true;
        planInOrder(S, Around, P);
        return;
      }
    }
    replaceNestsIn(S, Around, [&](const Stmt &Inner, const Surroundings &Here) {
      search(Inner, Here);
      return Block();
    });
  }

  void take(const Stmt &Loop, LoopFacts Facts, std::int64_t Trips,
            const Surroundings &Around) {
    if (const auto *Clause = Loop.Loop->Schedule.find(ScheduleClause::Vector))
      Asked =
          std::max(Asked, Clause->Width != 0 ? Clause->Width : usualLanes(P));
    MostTrips = std::max(MostTrips, Trips);
    planInOrder(Loop, Around, P);
    Found.Loops.emplace(Loop.Loop.get(), std::move(Facts));
  }

  GridTraits Outer;
  InnerGuards &Guards;
  Planning &P;
};

Block share(LoopFacts Facts, Threads &Team) {
  const Stmt &Loop = Facts.Loop;
  Results Sums(Team);
  Block Code;
  Block Finish;
  for (const Reduction &Each : Facts.Reductions) {
    const Var V = Each.Target;
    const Var Saved = Team.Variables.add(V->Name + "_before", V->Ty);
    Code.push_back(assign(Saved, read(V)));
    Finish.push_back(assign(V, reduce(Each.Kind, read(Saved), read(V))));
    Sums.addReduction(Each);
  }
  append(Code, Sums.Clear);
  const std::string &Name = Loop.Target->Name;
  const Var Trips = Team.Variables.add(Name + "_trips", IndexType);
  const Var Trip = Team.Variables.add(Name + "_trip", IndexType);
  Block Body{assign(Loop.Target, counterAfter(Loop, read(Trip)), Loop.Where)};
  append(Body, Loop.Body);
  Code.push_back(assign(Trips, tripsOf(Loop), Loop.Where));
  append(Code, Team.forEach(Trip, read(Trips), std::move(Body)));
  if (!Sums.isEmpty())
    append(Code, Sums.foldInBlock());
  append(Code, std::move(Finish));

  Block Whole;
  if (!Facts.Loads.empty())
    Whole.push_back(privateReads(std::move(Facts.Loads)));
  const Stmt Header = forLoop(Trip, index(0), read(Trips), 1, {});
  append(Whole, surround(Facts, only(sharedLoop(std::move(Code), Header))));
  return Whole;
}

} // namespace

Lanes chooseLanes(const Block &Body, const Surroundings &Around,
                  GridTraits Outer, InnerGuards &Guards, Planning &P) {
  LaneFinder Finder(Outer, Guards, P);
  Finder.search(Body, Around);
  // Loops that are made from one loop of the user's could not be told apart.
  std::multiset<const LoopSource *> Sources;
  forEachStmt(Body, [&](const Stmt &S) {
    if (S.isLoop())
      Sources.insert(S.Loop.get());
  });
  // One thread's storage is out of the others' reach.
  if (anyStmt(Body, [&](const Stmt &S) {
        return S.Kind == Stmt::Storage ||
               (S.isLoop() && Finder.Found.Loops.contains(S.Loop.get()) &&
                Sources.count(S.Loop.get()) > 1);
      }))
    return {};
  if (Finder.Asked != 0)
    Finder.Found.Count = std::min(Finder.Asked, MostThreads);
  else if (Outer.IsScattered && Finder.Pays && !Finder.LeavesWork)
    Finder.Found.Count = std::clamp<std::int64_t>(
        std::int64_t(std::bit_ceil(std::uint64_t(Finder.MostTrips))),
        WarpThreads, std::max(usualLanes(P), WarpThreads));
  else
    return {};
  return std::move(Finder.Found);
}

void shareLanes(Block &Body, Lanes Chosen, Threads &Team) {
  rewriteStmts(Body, [&](Stmt S) {
    const auto Found = Chosen.Loops.find(S.Loop.get());
    return S.isLoop() && Found != Chosen.Loops.end()
               ? share(std::move(Found->second), Team)
               : only(std::move(S));
  });
}

Block spreadOverLanes(Block Body, const VarSet &Results, Threads &Team) {
  // The threads hand values on through one board, which also names the team.
  const Var Board = Team.addShared("board", 0);
  Body = spreadOverTeam(std::move(Body), Results, Board, Team.Variables);
  std::int64_t &Bytes = Team.Shared.back().Bytes;
  forEachNode(Body, [&](const Expr &E) {
    if (E->Kind == Op::Runtime && E->Callee == "acccc_post")
      Bytes = std::max(Bytes, std::int64_t(E->Operands[1]->Value));
  });
  return Body;
}

} // namespace acccc
