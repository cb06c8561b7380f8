#include "Plan/Lanes/Arrange.h"

#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"
#include "Plan/Controls.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Vectors/Jam.h"
#include "Plan/Vectors/Outer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

Stmt headerOf(const Stmt &Loop) {
  return forLoop(Loop.Target, Loop.begin(), Loop.end(), Loop.Step, {},
                 Loop.Loop);
}

bool asksForVector(const Chain::Link &L) {
  return L.Header.Loop->Schedule.find(ScheduleClause::Vector) != nullptr;
}

/// The link that should run innermost.
size_t chooseInnermost(const Chain &Loops, const Planning &P) {
  const std::vector<Chain::Link> &Links = Loops.Links;
  size_t Best = Links.size() - 1;
  if (hasLoop(Loops.Body) || asksForVector(Links.back()) ||
      llvm::any_of(Links, [](const Chain::Link &L) {
        return isOrderSensitive(L.Facts) || !L.Facts.LastValues.empty() ||
               isKeptInOrder(L.Header) || isTuned(L.Header);
      }))
    return Best;
  const auto Badness = [&](const Chain::Link &L) {
    constexpr std::int64_t FewTrips = 8;
    const bool IsShort =
        constantTrips(L.Header).value_or(FewTrips) < FewTrips &&
        !P.Options.IgnoreCost && &L != &Links.back();
    return std::tuple(!asksForVector(L), IsShort, L.Facts.Strides.Far);
  };
  for (size_t At = Best; At-- > 0;)
    if (Links[At].IsFree && Links[At].Facts.Copies.empty() &&
        (P.Options.allows(Transformation::Interchange) ||
         asksForVector(Links[At])) &&
        Badness(Links[At]) < Badness(Links[Best]))
      Best = At;
  return Best;
}

/// Runs several iterations of the parallel Loop at once, where that is better
/// than Planned.
void improveOuter(const Stmt &Loop, Block &Planned, const LoopFacts &Facts,
                  const Surroundings &Around, Planning &P) {
  if (!vectorizeOuter(Loop, Planned, Facts, Around, P) && Planned.size() == 1)
    Planned = jamParallel(std::move(Planned[0]), Facts, P);
}

} // namespace

bool isOrderSensitive(const LoopFacts &Facts) {
  return !Facts.Selections.empty() || !Facts.Scans.empty();
}

std::int64_t stripAskedOf(const Stmt &Loop) {
  const LoopSchedule &Asked = Loop.Loop->Schedule;
  std::int64_t Width = Asked.Tile;
  // Each level after the first runs within one step of the level before.
  for (const ScheduleClause &Clause : Asked.Levels)
    if (Width == 0 && Clause.Kind != ScheduleClause::Parallel &&
        (Clause.Kind == ScheduleClause::Vector ||
         &Clause != Asked.Levels.data()))
      Width = Clause.Width;
  constexpr std::int64_t MostWidth = 1 << 20;
  return std::min(Width, MostWidth);
}

Chain chainOf(const LoopFacts &Root, const Surroundings &Around, Planning &P) {
  Chain Loops;
  const VarSet Changing = assignedIn(Root.Loop);
  const Stmt *Loop = &Root.Loop;
  Surroundings Here = Around;
  const auto Add = [&](LoopFacts Facts, bool IsFree) {
    Facts.Loop.Body.clear();
    Loops.Links.push_back({.Header = headerOf(*Loop),
                           .Facts = std::move(Facts),
                           .IsFree = IsFree});
  };
  Add(Root, /*IsFree=*/true);
  const auto IsFixed = [&](const Expr &Bound) {
    return !readsAny(Bound, Changing) && !mayTrap(Bound);
  };
  while (Loop->Body.size() == 1 && !Loop->Loop->Schedule.IsKernel) {
    const Stmt &Next = Loop->Body[0];
    if (Next.Kind != Stmt::For || !Next.Loop ||
        !llvm::all_of(Next.Operands, IsFixed))
      break;
    Here = aroundChild(*Loop, std::move(Here));
    Loop = &Next;
    LoopFacts Facts = P.judge(Next, Here);
    const bool IsFree = Facts.isParallel() && !Facts.isGuarded() &&
                        Facts.Stores.empty() && Facts.Scans.empty() &&
                        !isKeptInOrder(Next);
    Add(std::move(Facts), IsFree);
  }
  Loops.Body = Loop->Body;
  return Loops;
}

Block nestOf(const Chain &Loops, size_t First) {
  Block Nest = Loops.Body;
  for (const Chain::Link &L :
       llvm::reverse(llvm::drop_begin(Loops.Links, First))) {
    Stmt Loop = L.Header;
    Loop.Body = std::move(Nest);
    Nest = only(std::move(Loop));
  }
  return Nest;
}

bool queuesAtOneElement(const Chain &Loops, size_t At) {
  constexpr std::int64_t FewTrips = 32;
  const Stmt &Header = Loops.Links[At].Header;
  if (!hasAtomics(Loops.Body) || !Header.Loop->Schedule.Levels.empty() ||
      Loops.Links[0].Header.Loop->Schedule.Collapse > At ||
      constantTrips(Header).value_or(FewTrips) >= FewTrips)
    return false;
  const VarSet Changing = assignedIn(nestOf(Loops, At));
  return anyStmt(Loops.Body, [&](const Stmt &S) {
    return isAtomicStore(S) && !readsAny(S.address(), Changing);
  });
}

Stmt stripMine(Stmt &Loop, std::int64_t Trips, VariablePool &Variables) {
  const std::string &Name = Loop.Target->Name;
  const Var Done = Variables.add(Name + "_done", IndexType);
  const Var First = Variables.add(Name + "_first", Loop.Target->Ty);
  const Var End = Variables.add(Name + "_end", Loop.Target->Ty);
  const Expr Reached =
      binary(Op::Min, binary(Op::Add, read(Done), index(Trips)), tripsOf(Loop));
  Stmt Strips = forLoop(Done, index(0), tripsOf(Loop), Trips,
                        {assign(First, counterAfter(Loop, read(Done))),
                         assign(End, counterAfter(Loop, Reached))});
  Loop.Operands = {read(First), read(End)};
  return Strips;
}

Block arrange(Chain Loops, const Surroundings &Around, Planning &P) {
  std::vector<Chain::Link> &Links = Loops.Links;
  const Chain::Link *Root = Links.data();
  const Var RootCounter = Root->Header.Target;
  std::vector<Stmt> Outer;
  std::vector<std::string> Sizes;
  for (Chain::Link &L : Links)
    if (L.Tile != 0) {
      Outer.push_back(stripMine(L.Header, L.Tile, P.Variables));
      Sizes.push_back(llvm::itostr(L.Tile));
      P.Told.tiled(L.Header, L.Tile);
      P.Told.decide(L.Header, "tile(" + Sizes.back() + ")");
    }
  if (!Sizes.empty())
    P.Told.note(Root->Header, RemarkKind::Tiled, {llvm::join(Sizes, " x ")});

  const auto Moved = Links.begin() + std::ptrdiff_t(chooseInnermost(Loops, P));
  const bool IsInterchanged = Moved + 1 != Links.end();
  if (IsInterchanged) {
    P.Told.note(Moved->Header, RemarkKind::Interchanged);
    P.Told.decide(Moved->Header, "innermost");
    P.IsChanged = P.HasEdge = true;
    std::rotate(Moved, Moved + 1, Links.end());
  }

  // Short loops at the end may be unrolled into the lanes of the one before.
  size_t Last = Links.size() - 1;
  constexpr std::int64_t ShortTrips = 7;
  while (Last > 0 &&
         constantTrips(Links[Last].Header).value_or(ShortTrips + 1) <=
             ShortTrips)
    --Last;
  Stmt Nest = Links.back().Header;
  Nest.Body = std::move(Loops.Body);
  const auto Wrap = [](Stmt Header, Block Inner) {
    append(Header.Body, std::move(Inner));
    return Header;
  };
  for (size_t At = Links.size() - 1; At-- > Last;)
    Nest = Wrap(Links[At].Header, only(std::move(Nest)));
  for (size_t At = 0; At < Last; ++At)
    unrollAsAsked(Links[At].Header, P);

  Surroundings Here = Around;
  for (const Stmt &Header : Outer)
    Here.OnEntry = Here.OnEntry.inBody(Header);
  for (size_t At = 0; At < Last; ++At)
    Here.OnEntry = Here.OnEntry.inBody(Links[At].Header);
  if (!Outer.empty() || Last != 0)
    Here.After.Next = joined(std::move(Here.After.Next), liveBefore(Nest));
  const bool IsRoot = Nest.Target == RootCounter;
  Block Code = IsRoot ? planCheckedLoop(Nest, Links[Last].Facts, Here, P)
                      : planForOneThread(Nest, Here, P);
  if (IsRoot && !IsInterchanged)
    improveOuter(Nest, Code, Links[Last].Facts, Around, P);
  for (size_t At = Last; At-- > 0;) {
    const Chain::Link &L = Links[At];
    Nest = Wrap(L.Header, only(std::move(Nest)));
    Code = only(Wrap(L.Header, std::move(Code)));
    if (IsInterchanged && At + 2 == Links.size())
      Code = jamAroundParallel(std::move(Code[0]), Around, P);
    else if (!IsInterchanged && L.IsFree)
      improveOuter(Nest, Code, L.Facts, Around, P);
  }
  for (Stmt &Header : llvm::reverse(Outer))
    Code = only(Wrap(std::move(Header), std::move(Code)));
  return Code;
}

} // namespace acccc
