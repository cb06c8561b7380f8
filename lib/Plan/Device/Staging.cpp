#include "Plan/Device/Staging.h"

#include "Analysis/Measures/Windows.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// With fewer reads of each element, the first-level cache does as well.
constexpr size_t ManyTaps = 9;
/// A row shorter than a memory sector is no cheaper to read in one go.
constexpr std::int64_t SectorBytes = 32;

class Stager {
public:
  Stager(const LoopFacts &Facts, const Grid &G, Addresses &Memory,
         Threads &Team, Planning &P)
      : Facts(Facts), G(G), Memory(Memory), Team(Team), P(P) {
    forEachStmt(Facts.Loop, [&](const Stmt &S) {
      if (S.isLoop() && S.Loop)
        Asked.insert(S.Loop->Schedule.Cached.begin(),
                     S.Loop->Schedule.Cached.end());
    });
  }

  BoxCode run(Block &Body) {
    std::vector<Var> Counters;
    Counters.reserve(G.Loops.size());
    for (const Grid::Loop &L : G.Loops)
      Counters.push_back(L.Header.Target);
    const bool HasBoxes =
        !G.IsInRuns && !G.HasLanes && G.Axes.size() == G.Loops.size();
    if (HasBoxes)
      for (const Window &W : findWindows(Facts.Loop, Counters))
        if (const UsedSection *Section = Memory.onlyRead(W.Base);
            Section && isApart(W, Body) && isWanted(W) &&
            Team.hasRoomFor(bytesOf(W)))
          stage(W, *Section, Body);
    for (const std::string &Name : Asked)
      P.Told.note(G.Loops.back().Header, RemarkKind::NotCached, {Name});
    if (!Box.Before.empty()) {
      Box.Before.push_back(Threads::barrier());
      Box.After.push_back(Threads::barrier());
    }
    return std::move(Box);
  }

private:
  const Grid::Axis &axisOf(size_t Loop) const {
    return *llvm::find_if(
        G.Axes, [&](const Grid::Axis &A) { return A.Loops[0] == Loop; });
  }

  std::int64_t lengthOf(const Window::Side &S) const {
    return S.Length + (S.Loop ? axisOf(*S.Loop).Threads - 1 : 0);
  }

  bool isAlongX(const Window::Side &S) const {
    return S.Loop && axisOf(*S.Loop).Number == 0;
  }

  /// The length of a side in memory. An odd one spreads a warp that goes across
  /// the rows over all banks.
  std::int64_t roomFor(const Window::Side &S) const {
    return S.IsDense && !isAlongX(S) ? lengthOf(S) | 1 : lengthOf(S);
  }

  /// No store reaches it before it is read. An assertion vouches for the stores
  /// of other iterations only.
  bool isApart(const Window &W, const Block &Body) const {
    const auto IsAsserted = [](const Grid::Loop &L) {
      return L.Header.Loop->Schedule.Assertion != LoopSchedule::None;
    };
    const bool StoresLast = !Body.empty() && Body.back().Kind == Stmt::Store &&
                            llvm::none_of(llvm::drop_end(Body), hasStore);
    return (W.Base->Name && Facts.Restricted.contains(W.Base->Name)) ||
           (StoresLast && llvm::all_of(G.Loops, IsAsserted));
  }

  bool isWanted(const Window &W) const {
    const bool IsTiled = llvm::count_if(G.Loops, [](const Grid::Loop &L) {
                           return stripAskedOf(L.Header) > 1;
                         }) > 1;
    const Window::Side &Dense = W.Sides.back();
    const bool IsTurned =
        !isAlongX(Dense) && lengthOf(Dense) * W.Ty.Bytes >= SectorBytes &&
        llvm::any_of(W.Sides,
                     [&](const Window::Side &S) { return isAlongX(S); });
    // Elements that a few taps skip would be loaded for nothing.
    std::int64_t Area = 1;
    for (const Window::Side &S : W.Sides)
      Area *= S.Length;
    const bool IsCompact = std::cmp_less_equal(Area, 4 * W.Taps) ||
                           llvm::any_of(W.Places, [](const auto &Each) {
                             return Each.second.back()->Kind != Op::Integer;
                           });
    const bool IsReused = llvm::any_of(
        W.Sides, [](const Window::Side &S) { return S.Loop && S.Length > 1; });
    return Asked.contains(W.Name) || (IsTiled && IsReused) ||
           (P.Options.allows(Transformation::Tiling) && IsCompact &&
            (IsTurned || (IsReused && std::cmp_greater_equal(Area, ManyTaps) &&
                          (W.Taps >= ManyTaps || W.Taps == 1))));
  }

  std::int64_t bytesOf(const Window &W) const {
    std::int64_t Bytes = W.Ty.Bytes;
    for (const Window::Side &S : W.Sides)
      Bytes = std::min(Bytes * roomFor(S), 2 * MostSharedBytes);
    return Bytes;
  }

  Expr slotOf(const Window &W, Var Tile, const std::vector<Expr> &Place) const {
    Expr Slot = small(0);
    for (const auto &[S, Steps] : llvm::zip_equal(W.Sides, Place))
      Slot = binary(Op::Add, binary(Op::Mul, Slot, small(roomFor(S))), Steps);
    return advance(read(Tile), Slot, W.Ty.Bytes);
  }

  /// The block's threads load the tile, as far as it lies within the section.
  Block fill(const Window &W, Var Tile, const UsedSection &Section) {
    const Var Element = P.Variables.add("element", IntType);
    const Var Offset = P.Variables.add("offset", IndexType);
    std::vector<Expr> Place(W.Sides.size());
    Expr Bytes = Memory.invariant(W.Corner, W.Name + "_corner");
    std::int64_t Count = 1;
    for (size_t At = W.Sides.size(); At-- > 0;) {
      const Window::Side &S = W.Sides[At];
      Place[At] = binary(Op::Div, read(Element), small(Count));
      if (At != 0)
        Place[At] = binary(Op::Rem, Place[At], small(lengthOf(S)));
      Count *= lengthOf(S);
      const Expr Steps = binary(Op::Add, convert(IndexType, Place[At]),
                                S.Loop ? read(Box.Firsts[*S.Loop]) : index(0));
      Bytes = binary(Op::Add, Bytes,
                     binary(Op::Mul, Steps,
                            Memory.invariant(S.Stride, W.Name + "_stride")));
    }
    const Expr IsWithin = binary(
        Op::And, Section.When,
        binary(Op::And, binary(Op::GreaterEqual, read(Offset), Section.Low),
               binary(Op::Less, read(Offset), Section.High)));
    const Expr From = advance(read(Memory.onDevice(W.Base)), read(Offset), 1);
    return Team.forEach(
        Element, small(Count),
        {assign(Offset, Bytes, Section.Source->Where),
         ifThen(IsWithin,
                {store(slotOf(W, Tile, Place), load(W.Ty, From, nullptr),
                       nullptr, Section.Source->Where)})});
  }

  void stage(const Window &W, const UsedSection &Section, Block &Body) {
    if (Box.Firsts.empty())
      for (const Grid::Loop &L : G.Loops)
        Box.Firsts.push_back(
            P.Variables.add(L.Header.Target->Name + "_first", IndexType));
    const Var Tile = Team.addShared(W.Name + "_tile", bytesOf(W));
    append(Box.Before, fill(W, Tile, Section));
    rewriteExprs(Body, [&](const Expr &E) -> Expr {
      const auto Found = W.Places.find(E->Source.get());
      if (Found == W.Places.end())
        return nullptr;
      std::vector<Expr> Place = Found->second;
      for (const auto &[S, Steps] : llvm::zip_equal(W.Sides, Place))
        if (S.Loop && axisOf(*S.Loop).Threads > 1)
          Steps = binary(
              Op::Add,
              convert(IntType, Threads::threadAlong(axisOf(*S.Loop).Number)),
              Steps);
      return load(W.Ty, slotOf(W, Tile, Place), nullptr);
    });
    std::vector<std::string> Lengths;
    Lengths.reserve(W.Sides.size());
    for (const Window::Side &S : W.Sides)
      Lengths.push_back(llvm::itostr(lengthOf(S)));
    const Stmt &Innermost = G.Loops.back().Header;
    P.Told.note(Innermost, RemarkKind::Cached,
                {llvm::join(Lengths, "x"), W.Name});
    P.Told.decide(Innermost, "cache(" + W.Name + ")");
    Asked.erase(W.Name);
  }

  const LoopFacts &Facts;
  const Grid &G;
  Addresses &Memory;
  Threads &Team;
  Planning &P;
  /// The names in `cache` clauses that are not staged yet.
  std::set<std::string> Asked;
  BoxCode Box;
};

} // namespace

BoxCode stageWindows(Block &Body, const LoopFacts &Facts, const Grid &G,
                     Addresses &Memory, Threads &Team, Planning &P) {
  return hasAtomics(Body) ? BoxCode()
                          : Stager(Facts, G, Memory, Team, P).run(Body);
}

} // namespace acccc
