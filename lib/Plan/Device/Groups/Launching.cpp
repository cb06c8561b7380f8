#include "Plan/Device/Groups/Launching.h"

#include "Analysis/Variables/Induction.h"
#include "Plan/Device/Groups/Telling.h"
#include "Plan/Device/Kernel.h"
#include "Plan/Device/Members.h"
#include "Plan/Device/Support.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// An inspection would run before the nests have written what it reads.
bool isRegular(const Footprint &Used) {
  return Used.Lost.empty() && Used.Spans.empty() &&
         llvm::all_of(Used.Sections, [](const UsedSection &S) {
           return S.Low && !S.IsIrregular;
         });
}

void spareTransfers(const Group &G, Addresses &Memory) {
  for (const Symbol Array : G.SelfMade)
    Memory.dropReads(G.Described->N.Symbols[Array].Value);
  for (const Temporary &T : G.Temporaries)
    Memory.redirect(T.Address, nullptr, /*IsStillNeeded=*/false);
}

Stmt nestOn(const Grid &Outer, Block Body) {
  for (const Grid::Loop &L : llvm::reverse(Outer.Loops)) {
    Stmt Loop = L.Header;
    Loop.Body = std::move(Body);
    Body = only(std::move(Loop));
  }
  return std::move(Body[0]);
}

/// The work of the current point.
Block bodyOf(const Group &G, Block Start) {
  for (const Spread::Member &M : G.Nests.Members)
    if (!G.Tiles && !G.Producers.phaseOf(M))
      appendMember(Start, M);
  VarSet Sums;
  for (const Reduction &Each : G.Described->Reductions)
    Sums.insert(Each.Target);
  return withZeroes(std::move(Start), Sums);
}

/// Launches the kernel of the first of the shapes that suits the sizes.
Block launchTiles(const Group &G, const TiledProduct &Tiles,
                  llvm::ArrayRef<TileShape> Shapes, const LoopFacts &Facts,
                  Addresses Memory, Offloading &O) {
  const Addresses Unused = Memory;
  Grid Outer = G.Outer;
  shapeBlocks(Shapes[0], Outer);
  BoxCode Box =
      runProduct(Tiles, Shapes[0], G.Nests, Outer, Memory, O.P.Variables);
  Block Code = launchOnGrid(Facts, Outer, {}, std::move(Box), Memory, O);
  if (Shapes.size() == 1)
    return Code;
  // All of them move the same sections.
  const size_t Moved = O.Moved.size();
  Block Smaller = launchTiles(G, Tiles, Shapes.drop_front(), Facts, Unused, O);
  O.Moved.resize(Moved);
  return only(ifThen(suits(Shapes[0], Outer, O.P.Options), std::move(Code),
                     std::move(Smaller)));
}

} // namespace

std::optional<GroupLaunch> launchGroup(Group &G, Offloading &O,
                                       llvm::function_ref<void()> Judge) {
  AffineNest &Described = *G.Described;
  VariablePool &Variables = O.P.Variables;
  LoopFacts Facts{.Loop = Described.Code[0],
                  .Fail = Described.Fail,
                  .Checks = Described.Checks,
                  .Reductions = Described.Reductions,
                  .Restricted = Described.Restricted};
  // A product's own code keeps its addresses, which are displaced as a whole.
  Block Members = separateMembers(Facts, Variables);
  if (findHostOnly(Facts) ||
      (!Members.empty() && (!G.Tiles || !G.Temporaries.empty())))
    return std::nullopt;
  // The nests as written tell more exactly than the kernel what they reach.
  Addresses Memory(Facts.Loop, Facts.Fail, O);
  if (!isRegular(Memory.footprint()))
    return std::nullopt;
  spareTransfers(G, Memory);
  const bool IsSpeculative =
      G.Tiles &&
      llvm::any_of(G.Tiles->Loops, std::mem_fn(&Accumulation::IsSpeculative));
  if (IsSpeculative)
    Memory.needWhole();

  Block Start;
  BoxCode Box;
  if (G.Tiles)
    shapeBlocks(G.Tiles->Shapes[0], G.Outer);
  else if (!G.Producers.Phases.empty())
    Box = runProducers(G.Producers, G.Temporaries, G.Nests, G.Outer, Start,
                       Variables);
  Block Body = bodyOf(G, std::move(Start));
  Facts.Loop = nestOn(G.Outer, Body);

  const Expr IsSmall = G.Tiles
                           ? prefersPlain(G.Tiles->Loops, G.Outer, O.P.Options)
                           : boolean(false);
  GroupLaunch Result{.Code = std::move(Described.Loads),
                     .IsChoosy = Facts.isGuarded() || IsSpeculative ||
                                 !isInteger(IsSmall, 0)};
  Judge();
  tellOfGroup(G, Facts, Result.IsChoosy, O.P);
  // ptxas moves a restricted load past a barrier, too late to hide its delay.
  if (G.Tiles)
    Facts.Restricted.clear();
  append(Result.Code, std::move(Described.Guard));
  append(Result.Code, std::move(G.Bounds));
  append(Result.Code, std::move(Members));
  if (!isInteger(IsSmall, 0))
    Result.Code.push_back(ifThen(IsSmall, {leave(Facts.Fail)}));
  append(Result.Code,
         G.Tiles ? launchTiles(G, *G.Tiles, G.Tiles->Shapes, Facts, Memory, O)
                 : launchOnGrid(Facts, G.Outer, std::move(Body), std::move(Box),
                                Memory, O));
  return Result;
}

} // namespace acccc
