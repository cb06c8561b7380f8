#include "Plan/Threads/Share.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Atomics.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Arrange.h"
#include "Plan/Outline.h"
#include "Plan/Profile/Hooks.h"
#include "Plan/Threads/Partials.h"
#include "Plan/Threads/Team.h"
#include "Plan/Vectors/Outer.h"
#include "Plan/Vectors/Streams.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <acccc/generated.h>

namespace acccc {
namespace {

/// How many of the chain's loops the team shares.
size_t depthToShare(const Chain &Loops, const Planning &P) {
  const LoopFacts &Root = Loops.Links[0].Facts;
  if (!Root.Copies.empty() || !Root.Scans.empty())
    return 1;
  size_t Depth = 1;
  for (; Depth < std::min<size_t>(Loops.Links.size(), acccc_most_shared_loops);
       ++Depth) {
    const Chain::Link &L = Loops.Links[Depth];
    const LoopSchedule &Asked = L.Header.Loop->Schedule;
    // A short loop does better with its bounds known.
    constexpr std::int64_t ShortTrips = 64;
    const bool IsShort =
        constantTrips(L.Header).value_or(ShortTrips + 1) <= ShortTrips &&
        Asked.Levels.empty() && Asked.Tile == 0 &&
        Loops.Links[0].Header.Loop->Schedule.Collapse <= Depth &&
        Depth + 1 == Loops.Links.size() && !P.Options.IgnoreCost;
    const bool WantsLanesOnly = Asked.find(ScheduleClause::Vector) &&
                                !Asked.find(ScheduleClause::Parallel) &&
                                Asked.Tile == 0;
    if (!L.IsFree || !L.Facts.Copies.empty() || IsShort || WantsLanesOnly ||
        queuesAtOneElement(Loops, Depth))
      break;
  }
  return Depth;
}

int mannerFor(const Stmt &Loop, const LoopFacts &Facts, bool IsRepeated,
              Planning &P) {
  if (isOrderSensitive(Facts))
    return acccc_in_blocks;
  if (Facts.Work == LoopFacts::Even)
    return acccc_evenly;
  // On demand, runs come in no fixed order and go to no fixed member.
  const auto IsFloating = [](const Reduction &R) {
    return R.Target->Ty.isFloating();
  };
  const bool MustRepeat =
      !Facts.LastValues.empty() || llvm::any_of(Facts.Reductions, IsFloating) ||
      llvm::any_of(Facts.Copies,
                   [](const ArrayCopy &Each) { return Each.Ty.isFloating(); });
  // In a time loop, turns would move the data between the cores' caches at each
  // step. That cost conjugate gradients a third of its speed.
  if (IsRepeated && MustRepeat && Facts.Work == LoopFacts::Uneven)
    return acccc_evenly;
  const bool IsInTurns = Facts.Work == LoopFacts::Sloped || MustRepeat;
  P.Told.note(Loop, RemarkKind::Balanced,
              {IsInTurns ? "in turns" : "on demand"});
  P.Told.decide(Loop, IsInTurns ? "in turns" : "on demand");
  return IsInTurns ? acccc_in_turns : acccc_on_demand;
}

/// Naming is the statement that names a shared loop to the runtime.
void setGrain(Stmt &Naming, unsigned Grain) {
  std::vector<Expr> Arguments = Naming.value()->Operands;
  Arguments.back() = index(Grain);
  Naming.Operands = {withOperands(Naming.value(), std::move(Arguments))};
}

/// Lets the remarks on inner loops know that Box is a part of Whole.
void keepWithin(const Stmt &Box, const Stmt &Whole, Known &OnEntry) {
  Known Inside = Known().inBody(Whole);
  llvm::append_range(Inside.Conditions, Inside.Steps);
  const Expr Last = binary(Box.Step > 0 ? Op::Sub : Op::Add, Box.end(),
                           integer(Box.end()->Ty, std::abs(Box.Step)));
  for (const Expr &Condition : Inside.Conditions)
    for (const Expr &End : {Box.begin(), Last})
      OnEntry.Steps.push_back(substitute(Condition, {{Whole.Target, End}}));
}

class Sharer {
public:
  Sharer(LoopFacts Facts, Surroundings Around, Planning &P)
      : Facts(std::move(Facts)), Around(std::move(Around)), P(P),
        Model(this->Facts.Loop) {}

  Stmt share(bool IsRepeated) {
    P.Told.reductions(Model, Facts);
    const int Manner = mannerFor(Model, Facts, IsRepeated, P);
    Partials Parts = planPartials(Facts, P);
    Around.After.Next =
        liveBefore(Parts.AfterBox, liveBefore(Parts.After, Around.After.Next));
    Chain Loops = chainOf(Facts, Around, P);
    const Expr IsLarge = outgrowsCaches(Loops, Around, P);
    Block Code = nameLoops(Loops);
    std::vector<const LoopSource *> Named;
    for (const Chain::Link &L :
         llvm::ArrayRef(Loops.Links).take_front(Code.size()))
      Named.push_back(L.Header.Loop.get());
    Code.push_back(teamEffect("share", P.Member, {integer(IntType, Manner)}));
    const Block AfterScans = addScans(Loops.Links[0].Header, Code);

    Block Work = arrange(std::move(Loops), Around, P);
    markVectors(Work);
    // A run must fill the lanes, and a short one had better fill a group.
    forEachStmt(Work, [&](const Stmt &S) {
      const size_t At = llvm::find(Named, S.Loop.get()) - Named.begin();
      if (const unsigned Lanes = outerLanesOf(S);
          Lanes != 0 && At < Named.size())
        setGrain(Code[At],
                 Lanes * (Manner == acccc_in_blocks || Manner == acccc_evenly
                              ? 1
                              : S.Vector.Unroll));
    });
    // Only now: a loop inside may be independent just because they are atomic.
    for (const ArrayCopy &Each : Facts.Copies)
      dropAtomicity(Work, Each.Carriers);
    VarSet Restricted = Facts.Restricted;
    for (const auto &[Carrier, Moved] : Parts.Redirected)
      if (Restricted.contains(Carrier))
        Restricted.insert(Moved->Name);
    rewriteExprs(Work, [&](const Expr &E) {
      return E->Kind == Op::Read ? substitute(E, Parts.Redirected) : nullptr;
    });
    Block Box = std::move(Parts.BeforeBox);
    Block Streamed = IsLarge ? withStreamingStores(Work, P) : Block();
    Stmt Run = routine(std::move(Work), Model.Where, Restricted);
    if (!Streamed.empty())
      Run = ifThen(IsLarge,
                   only(routine(std::move(Streamed), Model.Where, Restricted)),
                   only(std::move(Run)));
    Box.push_back(std::move(Run));
    append(Box, std::move(Parts.AfterBox));
    Stmt Boxes = forEachBox(std::move(Box));
    for (const auto &[Address, Bytes] : Parts.Scratch)
      Boxes = storage(Address, Bytes, only(std::move(Boxes)));

    append(Code, std::move(Parts.Before));
    Code.push_back(std::move(Boxes));
    append(Code, AfterScans);
    append(Code, std::move(Parts.After));
    Code = timeSharedLoop(std::move(Code), {Model}, Model.Where, P.Variables);
    return sharedLoop(std::move(Code), std::move(Model));
  }

private:
  /// Tells the runtime of the shared loops, and narrows them to a box.
  Block nameLoops(Chain &Loops) {
    const llvm::MutableArrayRef<Chain::Link> Band =
        llvm::MutableArrayRef(Loops.Links).take_front(depthToShare(Loops, P));
    // The last iteration is last in any tiling.
    const auto MayBeEarly = [&](const LastValue &Last) {
      return !alwaysAssigns(Loops.Body, Last.Target) ||
             Band.size() != Loops.Links.size();
    };
    const bool KeepsOrder =
        Band.size() > 1 &&
        (isOrderSensitive(Facts) || llvm::any_of(Facts.LastValues, MayBeEarly));
    const bool IsTiled =
        !KeepsOrder && llvm::count_if(Band, [](const Chain::Link &L) {
                         return stripAskedOf(L.Header) > 1;
                       }) > 1;
    Block Code;
    for (const auto &[At, L] : llvm::enumerate(Band)) {
      Stmt &Header = L.Header;
      std::int64_t Grain = KeepsOrder ? 0 : stripAskedOf(Header);
      L.Tile = IsTiled ? Grain : 0;
      if (Grain > 1 && !IsTiled) {
        P.Told.note(Header, RemarkKind::StripMined, {llvm::itostr(Grain)});
        P.Told.tiled(Header, Grain);
        P.Told.decide(Header, "strips(" + llvm::itostr(Grain) + ")");
      }
      // Whole vectors and cache lines for the loop that gets the lanes.
      constexpr std::int64_t LaneGrain = 64;
      const bool IsInnermost =
          At + 1 == Loops.Links.size() && !hasLoop(Loops.Body);
      if (Grain <= 1)
        Grain = IsInnermost && !P.Options.IgnoreCost ? LaneGrain : 1;
      P.Told.collapsed(Header);
      Code.push_back(
          teamEffect("share_loop", P.Member, {tripsOf(Header), index(Grain)}));
      Code.back().Where = Header.Where;
      if (Header.Where.Line == 0) // An inspection is no loop of the user's.
        Code.back() = teamEffect("share_unnamed_loop", P.Member,
                                 {tripsOf(Header), index(Grain)});
      const Stmt Whole = Header;
      for (const auto &[Bound, Name] :
           llvm::zip(Header.Operands, std::array{"low", "high"})) {
        const Var V = P.Variables.add({.Name = Header.Target->Name + "_" + Name,
                                       .Ty = Bound->Ty,
                                       .IsMadeUp = true});
        const Expr Trips = teamCall(IndexType, std::string("box_") + Name,
                                    P.Member, {integer(IntType, At)});
        Bounds.push_back(assign(V, counterAfter(Whole, Trips)));
        Bound = read(V);
      }
      keepWithin(Header, Whole, Around.OnEntry);
    }
    P.Told.shared(Model, Band.size());
    return Code;
  }

  Stmt forEachBox(Block Body) const {
    Body.insert(Body.begin(), Bounds.begin(), Bounds.end());
    return whileLoop({}, teamCall(BoolType, "next_box", P.Member),
                     std::move(Body));
  }

  /// A first pass over each block gives its total, and so the next one's start.
  Block addScans(const Stmt &Header, Block &Code) {
    if (Facts.Scans.empty())
      return {};
    VarSet Sums;
    for (const Reduction &Each : Facts.Scans)
      Sums.insert(Each.Target);
    Stmt Totals = forLoop(Header.Target, Header.begin(), Header.end(),
                          Header.Step, Facts.Loop.Body);
    Block First = slice(
        only(std::move(Totals)), [](const Stmt &, Stmt &) { return Block(); },
        Sums, P.Variables);
    const Parcel Values(Sums);
    const Var Board = P.Variables.add("board", AddressType);
    const Var Rank = P.Variables.add("rank", IntType);
    Block Pass;
    Block Fold{
        assign(Board, teamCall(AddressType, "posted", P.Member, {read(Rank)}))};
    Block Finish;
    for (const Reduction &Each : Facts.Scans) {
      const Var Total =
          P.Variables.add(Each.Target->Name + "_total", Each.Target->Ty);
      Code.push_back(assign(Total, read(Each.Target)));
      Pass.push_back(assign(Each.Target, identityOf(Each.Kind, Total->Ty)));
      Fold.push_back(ifThen(
          binary(Op::Equal, read(Rank), teamCall(IntType, "rank", P.Member)),
          {assign(Each.Target, read(Total))}));
      Fold.push_back(
          assign(Total, reduce(Each.Kind, read(Total),
                               Values.peek(Each.Target, read(Board)))));
      Finish.push_back(assign(Each.Target, read(Total)));
    }
    if (!hasLoop(First.back().Body))
      First.back().Vector.Kind = VectorHint::Checked;
    Pass.push_back(forEachBox(only(routine(std::move(First), Model.Where))));
    Pass.push_back(assign(
        Board, teamCall(AddressType, "post", P.Member, {Values.bytes()})));
    append(Pass, Values.pack(read(Board)));
    Pass.push_back(teamEffect("barrier", P.Member));
    const Expr Size = teamCall(IntType, "team_size", P.Member);
    Pass.push_back(
        forLoop(Rank, integer(IntType, 0), Size, 1, std::move(Fold)));
    Pass.push_back(teamEffect("share_again", P.Member));
    const Expr IsTeam = binary(Op::Greater, Size, integer(IntType, 1));
    Code.push_back(ifThen(IsTeam, std::move(Pass)));
    return only(ifThen(IsTeam, std::move(Finish)));
  }

  /// Lets the estimate know which loops got vectors.
  void markVectors(const Block &Work) {
    std::set<const LoopSource *> Hinted;
    forEachStmt(Work, [&](const Stmt &S) {
      if ((S.Vector.Kind != VectorHint::None &&
           S.Vector.Kind != VectorHint::Never) ||
          outerLanesOf(S) != 0)
        Hinted.insert(S.Loop.get());
    });
    Block Marked = only(std::move(Model));
    rewriteStmts(Marked, [&](Stmt S) {
      if (S.isLoop() && Hinted.contains(S.Loop.get()))
        S.Vector.Kind = VectorHint::Checked;
      return only(std::move(S));
    });
    Model = std::move(Marked[0]);
  }

  LoopFacts Facts;
  Surroundings Around;
  Planning &P;
  Stmt Model;
  /// Reads the bounds of a box.
  Block Bounds;
};

} // namespace

Stmt shareLoop(LoopFacts Facts, const Surroundings &Around, bool IsRepeated,
               Planning &P) {
  P.IsChanged = true;
  P.HasEdge |= !Facts.GatheredAtomics.empty();
  return Sharer(std::move(Facts), Around, P).share(IsRepeated);
}

} // namespace acccc
