#include "Plan/Device/Groups/Telling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::string textOf(llvm::ArrayRef<std::int64_t> Sizes, const char *Between) {
  return llvm::join(
      llvm::map_range(Sizes, [](std::int64_t N) { return llvm::itostr(N); }),
      Between);
}

const Stmt &rootOf(const Spread::Member &M) { return *M.Of->Loops[0]->Written; }

/// The iterations that a block takes along dimension D.
std::int64_t sideOf(const Group &G, size_t D) {
  const size_t FromEnd = G.Nests.Dimensions.size() - 1 - D;
  if (G.Tiles) {
    const TileShape &Largest = G.Tiles->Shapes[0];
    if (FromEnd == 0)
      return Largest.Columns.length();
    return FromEnd == 1 && Largest.Crews == 1 ? Largest.Rows.length() : 1;
  }
  for (const Grid::Axis &A : G.Outer.Axes)
    if (A.Loops.back() == D)
      return A.Threads;
  return 1;
}

void tellOfLoops(const Group &G, Planning &P) {
  std::map<const LoopSource *, std::string> Schedules;
  // The first loop along each dimension, which the others join.
  std::vector<const AffineLoop *> Firsts(G.Nests.Dimensions.size());
  const Stmt *Innermost = nullptr;
  for (const Spread::Member &M : G.Nests.Members) {
    bool IsInside = false;
    bool IsFused = false;
    for (const AffineLoop *L : M.Of->Loops) {
      const Stmt &Loop = *L->Written;
      const size_t D = llvm::find(M.Along, L) - M.Along.begin();
      IsInside |= D == M.Along.size();
      if (D == M.Along.size())
        continue;
      Schedules[Loop.Loop.get()] = G.Outer.scheduleOf(D, P.F.Spelling);
      P.Told.tiled(Loop, sideOf(G, D));
      if (IsInside)
        P.Told.note(Loop, RemarkKind::BroughtOut);
      Firsts[D] = Firsts[D] ? Firsts[D] : L;
      if (Firsts[D] != L && !std::exchange(IsFused, true)) {
        const std::string Line = llvm::utostr(Firsts[D]->Written->Where.Line);
        P.Told.note(Loop, RemarkKind::Fused, {Line});
        P.Told.decide(Loop, "fused(" + Line + ")");
      }
      if (!Loop.Loop->IsInlined &&
          (!Innermost || L == G.Nests.Dimensions.back()))
        Innermost = &Loop;
    }
  }
  if (Innermost)
    P.Told.kernel(G.Described->Code[0], *Innermost, Schedules);
}

void tellOfTemporary(const Temporary &T, const Group &G, Planning &P) {
  const Stmt &Root = rootOf(*T.Uses[0].By);
  std::int64_t Bytes = T.Ty.Bytes;
  if (G.Producers.shares(T)) {
    const Halos::Phase &Home = *G.Producers.phaseOf(*T.Uses[0].By);
    const std::int64_t Threads =
        G.Outer.Shape[0] * G.Outer.Shape[1] * G.Outer.Shape[2];
    Bytes = ((Bytes * G.Producers.pointsOf(Home)) + Threads - 1) / Threads;
    P.Told.note(Root, RemarkKind::Cached,
                {textOf(G.Producers.sidesOf(Home), "x"), T.Name});
    P.Told.decide(Root, "cache(" + T.Name + ")");
  }
  P.Told.note(Root, RemarkKind::Shrunk, {T.Name, llvm::itostr(Bytes)});
  P.Told.decide(Root, "shrunk(" + T.Name + ")");
}

std::string sidesOf(const TileShape &Shape, const char *Between) {
  if (Shape.Crews > 1)
    return textOf({Shape.Columns.length(), Shape.Depth}, Between);
  return textOf({Shape.Rows.length(), Shape.Columns.length(), Shape.Depth},
                Between);
}

void tellOfProduct(const TiledProduct &Tiles, const Spread &Nests,
                   Planning &P) {
  const TileShape &Largest = Tiles.Shapes[0];
  const std::vector<std::int64_t> Points{Largest.Rows.Points,
                                         Largest.Columns.Points};
  std::string Sides = sidesOf(Largest, " x ");
  for (const auto &[At, Shape] :
       llvm::enumerate(llvm::drop_begin(Tiles.Shapes)))
    Sides +=
        (At == 0 ? "; for a smaller result, " : " or ") + sidesOf(Shape, " x ");
  const Stmt &Root = rootOf(
      *llvm::find_if(Nests.Members, std::mem_fn(&Spread::Member::Inner)));
  P.Told.note(Root, RemarkKind::Tiled, {Sides});
  P.Told.decide(Root, "tiles(" + sidesOf(Largest, "x") + ")");
  for (const Accumulation &A : Tiles.Loops) {
    const Stmt &Loop = *A.Loop->Written;
    if (Points[0] * Points[1] > 1) {
      P.Told.note(Loop, RemarkKind::RegisterTile, {textOf(Points, " x ")});
      P.Told.decide(Loop, "registers(" + textOf(Points, "x") + ")");
    }
    for (const Accumulation::Operand &X : A.Operands) {
      P.Told.note(Loop, RemarkKind::Cached,
                  {textOf({Largest.sideOf(X).length(), Largest.Depth}, "x"),
                   X.Source->Name});
      P.Told.decide(Loop, "cache(" + X.Source->Name + ")");
    }
  }
}

} // namespace

void tellOfGroup(const Group &G, const LoopFacts &Facts, bool HasFallback,
                 Planning &P) {
  const Stmt &First = *G.Described->Loops.front().Written;
  if (HasFallback)
    P.Told.note(First, RemarkKind::Rescheduled);
  P.Told.guarded(First, Facts);
  tellOfLoops(G, P);
  for (const Reduction &Each : Facts.Reductions)
    for (const Spread::Member &M : G.Nests.Members)
      if (assignedIn(M.Body).contains(Each.Target))
        P.Told.reductions(rootOf(M), {.Reductions = {Each}});
  for (const Temporary &T : G.Temporaries)
    tellOfTemporary(T, G, P);
  if (G.Tiles)
    tellOfProduct(*G.Tiles, G.Nests, P);
}

} // namespace acccc
