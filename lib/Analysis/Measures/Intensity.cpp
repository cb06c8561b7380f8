#include "Analysis/Measures/Intensity.h"

#include "Analysis/Addresses/Accesses.h"
#include "Analysis/Measures/Tally.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The loops that move an access: how many places along each stride.
using Sweep = std::map<Polynomial, Wide>;

/// Accesses that sweep alike, from starts so near that the sweeps overlap.
struct Cluster {
  Symbol Base;
  bool IsWrite;
  Sweep Moves;
  Polynomial Origin;
  /// In steps from Origin along each of Moves.
  std::set<std::vector<Wide>> Starts;

  /// Gives false, and changes nothing, if Start is not near.
  bool join(const Polynomial &Start) {
    Polynomial Rest = Start - Origin;
    std::vector<const Sweep::value_type *> Longest;
    for (const Sweep::value_type &Each : Moves)
      Longest.push_back(&Each);
    std::ranges::sort(Longest, std::greater(), [](const auto *Each) {
      const auto &[Product, Factor] = Each->first.leading();
      return std::pair(Product.size(), Factor);
    });
    std::map<Polynomial, Wide> Steps;
    for (const Sweep::value_type *Each : Longest) {
      const auto &[Product, Factor] = Each->first.leading();
      const Wide Gap = Rest.factorOf(Product);
      const Wide Count = (Gap + ((Gap < 0 ? -1 : 1) * (Factor / 2))) / Factor;
      if (magnitude(Count) >= Each->second)
        return false;
      Steps[Each->first] = Count;
      Rest -= Each->first * Count;
    }
    const auto InOrder = llvm::make_second_range(Steps);
    if (Rest.isZero())
      Starts.emplace(InOrder.begin(), InOrder.end());
    return Rest.isZero();
  }

  /// The box around all the sweeps, unless they have fewer elements apart.
  double words() const {
    auto Apart = double(Starts.size());
    double Box = 1;
    for (const auto &[At, Move] : llvm::enumerate(Moves)) {
      const auto [Low, High] = std::ranges::minmax(
          Starts, {}, [&](const auto &Start) { return Start[At]; });
      Apart *= double(Move.second);
      Box *= double(Move.second + High[At] - Low[At]);
    }
    return std::min(Apart, Box);
  }
};

class Meter {
public:
  Meter(const Block &Code,
        const std::map<const LoopSource *, std::int64_t> &Sides)
      : N(describeCode(Code, {})), Sides(Sides) {
    for (const Point &At : N.Inner)
      for (const Level &L : At.Loops)
        Counters[L.Loop] = L.Counter;
    for (const Access &A : N.Accesses)
      for (const Level &L : A.At.Loops) {
        Counters[L.Loop] = L.Counter;
        Within[L.Loop].push_back(&A);
      }
  }

  /// Tile is the outermost loop of the tile that B is in, if any.
  void walk(const Block &B, const Stmt *Tile, std::vector<LoopIntensity> &Out) {
    for (const Stmt &S : B) {
      const Stmt *Inner = Tile;
      if (S.isLoop() && !Tile && sideOf(S) > 1)
        Inner = &S;
      if (S.isLoop() && S.Loop) {
        Out.push_back(sideOf(S) > 1 ? measure(*Inner, /*InTiles=*/true)
                                    : measure(S, /*InTiles=*/false));
        Out.back().Loop = S.Loop;
      }
      walk(S.Other, Inner, Out);
      walk(S.Body, Inner, Out);
    }
  }

private:
  std::int64_t sideOf(const Stmt &Loop) const {
    const auto Found = Sides.find(Loop.Loop.get());
    return Found == Sides.end() ? 0 : Found->second;
  }

  std::optional<Wide> knownTrips(const Stmt &Loop) const {
    if (Loop.Kind != Stmt::For)
      return std::nullopt;
    if (const Expr Count = tripsOf(Loop); Count->Kind == Op::Integer)
      return Count->Value;
    const auto Found = Counters.find(&Loop);
    if (Found == Counters.end())
      return std::nullopt;
    const SymbolInfo &Info = N.Symbols[Found->second];
    for (const Polynomial &Last : Info.Uppers)
      if (const std::optional<Wide> Gap = (Last - Info.Lowers[0]).asConstant())
        return std::max<Wide>(*Gap + 1, 0);
    return std::nullopt;
  }

  LoopIntensity measure(const Stmt &Root, bool InTiles) {
    LoopIntensity Result;
    Trips.clear();
    forEachStmt(Root, [&](const Stmt &S) {
      if (!S.isLoop())
        return;
      const std::optional<Wide> All = knownTrips(S);
      if (InTiles && sideOf(S) > 1) {
        Trips[&S] = std::min<Wide>(sideOf(S), All.value_or(sideOf(S)));
        Result.Tile.push_back(std::int64_t(Trips[&S]));
      } else {
        Trips[&S] = &S == &Root ? 1 : All.value_or(GuessedTrips);
        Result.IsGuess |= &S != &Root && !All;
      }
    });
    Result.Operations = operationsOf(Root);
    Result.Words = wordsOf(Root);
    return Result;
  }

  double operationsOf(const Stmt &S) const {
    auto Sum = double(tallyOf(S).Operations);
    for (const Stmt &Inner : llvm::concat<const Stmt>(S.Body, S.Other))
      Sum += operationsOf(Inner);
    return S.isLoop() ? Sum * double(Trips.at(&S)) : Sum;
  }

  double wordsOf(const Stmt &Root) {
    std::vector<Cluster> Clusters;
    std::vector<const Access *> Irregular;
    double Words = 0;
    for (const Access *A : Within[&Root]) {
      const LoopMask Varies =
          N.Symbols.varies(A->Offset + Polynomial::of(A->Base));
      LoopMask Repeats = 0;
      bool Moves = false;
      double Points = 1;
      for (const auto &[Depth, L] : llvm::enumerate(A->At.Loops)) {
        const auto Found = Trips.find(L.Loop);
        if (Found == Trips.end())
          continue;
        const bool MovesIt = (Varies & loopBit(Depth)) != 0;
        Moves |= MovesIt;
        Repeats |= Found->second == 1 ? 0 : loopBit(Depth);
        Points *= MovesIt || Found->second == 0 ? double(Found->second) : 1;
      }
      if (!Moves || Points == 0)
        continue;
      const auto IsOpaque = [&](Symbol S) {
        return (N.Symbols[S].Varies & Repeats) != 0 &&
               N.Symbols[S].Kind != SymbolInfo::Counter;
      };
      if (N.Symbols.isExact(A->Offset + Polynomial::of(A->Base)) ||
          Repeats != 0)
        if (!IsOpaque(A->Base) && !A->Offset.anySymbol(IsOpaque) &&
            addSweep(*A, Clusters))
          continue;
      if (llvm::none_of(Irregular, [&](const Access *Other) {
            return Other->IsWrite == A->IsWrite &&
                   same(Other->Address, A->Address);
          }))
        Words += Points;
      Irregular.push_back(A);
    }
    for (const Cluster &Each : Clusters)
      Words += Each.words();
    return Words;
  }

  /// False if a stride itself changes within the loops.
  bool addSweep(const Access &A, std::vector<Cluster> &Clusters) const {
    Sweep Moves;
    Polynomial Start = A.Offset;
    for (const Level &L : llvm::reverse(A.At.Loops)) {
      const auto Found = Trips.find(L.Loop);
      const Polynomial Stride = Start.multiplesOf({L.Counter});
      if (Found == Trips.end() || Found->second == 1 || Stride.isZero())
        continue;
      if (N.Symbols.varies(Stride) != 0)
        return false;
      const bool Falls = Stride.leading().second < 0;
      Start = Start.replace(L.Counter, N.Symbols[L.Counter].Lowers[0] +
                                           (Falls ? Found->second - 1 : 0));
      // Two loops with one stride slide a window along it.
      Moves.try_emplace(Falls ? -Stride : Stride, 1).first->second +=
          Found->second - 1;
    }
    for (Cluster &Each : Clusters)
      if (Each.Base == A.Base && Each.IsWrite == A.IsWrite &&
          Each.Moves == Moves && Each.join(Start))
        return true;
    Clusters.push_back(
        {A.Base, A.IsWrite, Moves, Start, {std::vector<Wide>(Moves.size())}});
    return true;
  }

  const Nest N;
  const std::map<const LoopSource *, std::int64_t> &Sides;
  std::map<const Stmt *, Symbol> Counters;
  std::map<const Stmt *, std::vector<const Access *>> Within;
  /// For the loops of what is being measured.
  std::map<const Stmt *, Wide> Trips;
};

} // namespace

std::vector<LoopIntensity>
measureIntensity(Block Body,
                 const std::map<const LoopSource *, std::int64_t> &Sides,
                 VariablePool &Variables) {
  promoteCells(Body, {}, Variables);
  countLoops(Body, {}, {.MaySpeculate = true}, Variables);
  std::vector<LoopIntensity> All;
  Meter(Body, Sides).walk(Body, nullptr, All);
  return All;
}

} // namespace acccc
