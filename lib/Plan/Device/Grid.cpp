#include "Plan/Device/Grid.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <numeric>

namespace acccc {
namespace {

constexpr size_t AxisCount = 3;
constexpr std::int64_t MostThreadsAlongZ = 64;

const LoopSchedule &askedOf(const Chain::Link &L) {
  return L.Header.Loop->Schedule;
}

bool asksForThreads(const Chain::Link &L) {
  return askedOf(L).find(ScheduleClause::Vector) ||
         askedOf(L).find(ScheduleClause::Worker) || askedOf(L).Tile != 0;
}

bool dependsOnOrder(const LoopFacts &Facts) {
  return isOrderSensitive(Facts) || !Facts.LastValues.empty();
}

/// Atomic updates take care of an inner loop's reductions with the root's.
bool canJoin(const Chain::Link &L, const LoopFacts &Root) {
  return L.IsFree && llvm::all_of(L.Facts.Copies, [&](const ArrayCopy &Own) {
           return Own.IsAtomic ||
                  (Own.Combine &&
                   llvm::any_of(Root.Copies, [&](const ArrayCopy &Each) {
                     return Each.Combine && Each.Carriers == Own.Carriers;
                   }));
         });
}

/// Moves a loop from further in to the place Depth, if it is parallel there.
bool bringOut(Chain &Loops, size_t Depth, Surroundings Around, Planning &P) {
  for (size_t At = 0; At < Depth; ++At)
    Around.OnEntry = Around.OnEntry.inBody(nestOf(Loops, At)[0]);
  for (size_t At = Depth + 1; At < Loops.Links.size(); ++At) {
    if (!Loops.Links[At].IsFree)
      continue;
    Chain Turned = Loops;
    const auto Place = Turned.Links.begin() + std::ptrdiff_t(Depth);
    const auto Moved = Turned.Links.begin() + std::ptrdiff_t(At);
    std::rotate(Place, Moved, Moved + 1);
    Stmt Nest = std::move(nestOf(Turned, Depth)[0]);
    // What its clauses assert holds only in its own place.
    Nest.Loop = std::make_shared<LoopSource>(
        LoopSource{.Reductions = Nest.Loop->Reductions,
                   .ReductionOperators = Nest.Loop->ReductionOperators});
    Surroundings Here = Around;
    Here.After.Next = joined(liveBefore(Nest), Around.After.Next);
    Place->Facts = analyseLoop(Nest, Here, P.Setting);
    if (Place->Facts.isPlainlyParallel() && !Place->Facts.isGuarded() &&
        Place->Facts.Stores.empty()) {
      P.Told.note(Place->Header, RemarkKind::BroughtOut);
      Loops = std::move(Turned);
      return true;
    }
  }
  return false;
}

/// The loops by their claim to the x axis, the best first.
std::vector<size_t> byCloseness(const Chain &Loops, size_t Depth) {
  std::vector<size_t> Order(Depth);
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(Order, {}, [&](size_t At) {
    const Chain::Link &L = Loops.Links[At];
    const bool WantsBlocksOnly =
        askedOf(L).find(ScheduleClause::Parallel) && !asksForThreads(L);
    return std::tuple(!asksForThreads(L), WantsBlocksOnly, L.Facts.Strides.Far,
                      L.Facts.Strides.Near, Depth - At);
  });
  return Order;
}

std::int64_t widthAskedOf(const Chain::Link &L) {
  std::int64_t Width = 1;
  for (const ScheduleClause &Clause : askedOf(L).Levels)
    if (Clause.Kind == ScheduleClause::Vector ||
        Clause.Kind == ScheduleClause::Worker)
      Width *=
          std::clamp<std::int64_t>(Clause.Width, 1, MostThreads * MostThreads);
  return askedOf(L).Tile != 0 ? askedOf(L).Tile : Width > 1 ? Width : 0;
}

/// Shares a block's threads out among the axes, which are in the order x, y, z.
void chooseThreads(const Chain &Loops, size_t Depth, Grid &G, Planning &P) {
  const bool IsHeavy = Depth < Loops.Links.size() || hasLoop(Loops.Body);
  const std::int64_t Usual = P.F.VectorLength > 0 ? P.F.VectorLength
                             : IsHeavy            ? 128
                                                  : 256;
  const bool IsAsked = asksForThreads(Loops.Links[G.Axes[0].Loops.back()]);
  std::int64_t Used = 1;
  for (Grid::Axis &A : G.Axes) {
    const Chain::Link &L = Loops.Links[A.Loops.back()];
    const bool KeepsToBlocks =
        A.Number > 0 && !asksForThreads(L) &&
        (IsAsked || askedOf(L).find(ScheduleClause::Parallel));
    const Chain::Link *Next = A.Number == 0 && G.Axes.size() > 1
                                  ? &Loops.Links[G.Axes[1].Loops.back()]
                                  : nullptr;
    const bool LeavesRoom =
        Next && (asksForThreads(*Next) ||
                 (!IsAsked && !askedOf(*Next).find(ScheduleClause::Parallel)));
    std::int64_t Width = KeepsToBlocks ? 1
                         : LeavesRoom ? std::min(WarpThreads, Usual)
                                      : std::max<std::int64_t>(Usual / Used, 1);
    if (const auto Trips = constantTrips(L.Header);
        Trips && *Trips < Width && A.Loops.size() == 1)
      Width = std::int64_t(std::bit_ceil(std::uint64_t(*Trips)));
    const std::int64_t Asked = widthAskedOf(L);
    const std::int64_t Room = std::min(
        MostThreads / Used, A.Number == 2 ? MostThreadsAlongZ : MostThreads);
    if (Asked > Room)
      P.Told.note(L.Header, RemarkKind::SizeUnused,
                  {"vector(" + llvm::itostr(Asked) + ")",
                   "a block has room for " + llvm::itostr(Room)});
    A.Threads = G.Shape.at(A.Number) =
        std::min(Asked != 0 ? Asked : Width, Room);
    Used *= A.Threads;
  }
}

/// Sets the trips of A's loops from their number as one loop.
Block splitTrip(const Grid &G, const Grid::Axis &A, Expr Trip) {
  Block Code;
  for (const size_t Number : llvm::reverse(A.Loops)) {
    const Grid::Loop &L = G.Loops[Number];
    Code.push_back(assign(L.Trip, Number == A.Loops[0]
                                      ? Trip
                                      : binary(Op::Rem, Trip, read(L.Trips))));
    Trip = binary(Op::Div, Trip, read(L.Trips));
  }
  return Code;
}

Block alongAxis(const Grid &G, const Grid::Axis &A, Block Body, Var First,
                VariablePool &Variables) {
  const SourceSpan &Where = G.Loops[A.Loops[0]].Header.Where;
  const Expr Size = index(A.Threads);
  const Expr Corner = binary(Op::Mul, Threads::blockAlong(A.Number), Size);
  const Expr Step = binary(Op::Mul, Threads::blocksAlong(A.Number), Size);
  const Expr Own = A.Threads > 1 ? Threads::threadAlong(A.Number) : index(0);
  const Expr Trips = G.tripsAlong(A);
  if (First) {
    Block Inside = splitTrip(G, A, binary(Op::Add, read(First), Own));
    append(Inside, std::move(Body));
    return stride(First, Corner, Trips, Step, std::move(Inside), Where);
  }
  Var Trip = G.Loops[A.Loops[0]].Trip;
  if (A.Loops.size() > 1) {
    Trip = Variables.add("trip", IndexType);
    Block Inside = splitTrip(G, A, read(Trip));
    append(Inside, std::move(Body));
    Body = std::move(Inside);
  }
  const Expr Rank = binary(Op::Add, Corner, Own);
  if (!G.IsInRuns)
    return stride(Trip, Rank, Trips, Step, std::move(Body), Where);
  const Var Run = Variables.add("run", IndexType);
  const Expr Begin = binary(Op::Mul, Rank, read(Run));
  Block Code{assign(Run, divideUp(Trips, Step), Where)};
  Code.push_back(forLoop(
      Trip, Begin, binary(Op::Min, binary(Op::Add, Begin, read(Run)), Trips), 1,
      std::move(Body)));
  return Code;
}

} // namespace

Expr Grid::tripsAlong(const Axis &A) const {
  Expr Product = index(1);
  for (const size_t Number : A.Loops)
    Product = binary(Op::Mul, Product, read(Loops[Number].Trips));
  return Product;
}

Expr Grid::position() const {
  Expr Place = index(0);
  for (const Loop &L : Loops)
    Place =
        binary(Op::Add, binary(Op::Mul, Place, read(L.Trips)), read(L.Trip));
  return Place;
}

std::string Grid::scheduleOf(size_t Number, Dialect Spelling) const {
  const Axis &A = *llvm::find_if(Axes, [&](const Axis &Each) {
    return llvm::is_contained(Each.Loops, Number);
  });
  std::string Clauses = Spelling == Dialect::Legacy ? "parallel" : "gang";
  const std::string Letter(1, char('x' + A.Number));
  std::string Indices = "blockIdx." + Letter;
  if (A.MostBlocks != 0)
    Clauses += "(" + llvm::itostr(A.MostBlocks) + ")";
  if (A.Threads > 1) {
    Clauses += ", vector(" + llvm::itostr(Shape.at(A.Number)) + ")";
    Indices += " threadIdx." + Letter;
  }
  if (Number != A.Loops[0])
    Indices += " collapsed";
  else if (A.Loops.size() > 1)
    Clauses += " collapse(" + llvm::utostr(A.Loops.size()) + ")";
  return Clauses + " /* " + Indices + " */";
}

bool needsRuns(const LoopFacts &Facts) {
  return !Facts.Scans.empty() ||
         llvm::any_of(Facts.Selections, std::mem_fn(&Selection::TakesNaN));
}

size_t chooseGridLoops(Chain &Loops, const Surroundings &Around, Planning &P) {
  const LoopFacts Root = Loops.Links[0].Facts;
  if (!Root.Scans.empty() ||
      !llvm::all_of(Root.Copies, std::mem_fn(&ArrayCopy::Combine)))
    return 1;
  // On three axes at most, a thread meets its iterations in their order.
  const size_t Most = dependsOnOrder(Root) && !needsRuns(Root)
                          ? std::min(Loops.Links.size(), AxisCount)
                          : Loops.Links.size();
  size_t Depth = 1;
  while (Depth < Most && (canJoin(Loops.Links[Depth], Root) ||
                          (!dependsOnOrder(Root) &&
                           P.Options.allows(Transformation::Interchange) &&
                           bringOut(Loops, Depth, Around, P))))
    ++Depth;
  return Depth;
}

bool isScattered(const Chain &Loops, size_t Depth) {
  const auto &Moves = Loops.Links[byCloseness(Loops, Depth)[0]].Facts.Strides;
  return Moves.Far + Moves.Near != 0;
}

Grid layOut(const Chain &Loops, size_t Depth, std::int64_t Lanes, Planning &P) {
  Grid G{.IsInRuns = needsRuns(Loops.Links[0].Facts), .HasLanes = Lanes != 0};
  for (const Chain::Link &L : llvm::ArrayRef(Loops.Links).take_front(Depth)) {
    const std::string &Name = L.Header.Target->Name;
    G.Loops.push_back({.Header = L.Header,
                       .Trips = P.Variables.add(Name + "_trips", IndexType),
                       .Trip = P.Variables.add(Name + "_trip", IndexType)});
  }
  for (const size_t Number : byCloseness(Loops, Depth)) {
    if (G.Axes.size() < (G.IsInRuns ? 1 : AxisCount))
      G.Axes.push_back({.Number = G.Axes.size()});
    Grid::Axis &A = G.Axes.back();
    A.Loops.insert(llvm::upper_bound(A.Loops, Number), Number);
    if (const ScheduleClause *Asked =
            askedOf(Loops.Links[Number]).find(ScheduleClause::Parallel))
      A.MostBlocks = std::max(A.MostBlocks, Asked->Width);
  }
  if (G.Axes.back().MostBlocks == 0)
    G.Axes.back().MostBlocks = P.F.Gangs;
  if (G.HasLanes)
    G.Shape[0] = Lanes;
  else
    chooseThreads(Loops, Depth, G, P);
  std::ranges::sort(G.Axes, {}, [](const Grid::Axis &A) { return A.Loops[0]; });
  return G;
}

Block forEachIteration(const Grid &G, Block Body, const BoxCode &Box,
                       VariablePool &Variables) {
  Block Code;
  Expr IsInside = boolean(true);
  for (const Grid::Loop &L : G.Loops) {
    Code.push_back(assign(L.Header.Target, counterAfter(L.Header, read(L.Trip)),
                          L.Header.Where));
    IsInside = binary(Op::And, IsInside,
                      binary(Op::Less, read(L.Trip), read(L.Trips)));
  }
  append(Code, std::move(Body));
  if (!Box.Firsts.empty()) {
    Block Together = Box.Before;
    Together.push_back(ifThen(IsInside, std::move(Code)));
    append(Together, Box.After);
    Code = std::move(Together);
  }
  for (const Grid::Axis &A : llvm::reverse(G.Axes))
    Code = alongAxis(G, A, std::move(Code),
                     Box.Firsts.empty() ? nullptr : Box.Firsts[A.Loops[0]],
                     Variables);
  return Code;
}

} // namespace acccc
