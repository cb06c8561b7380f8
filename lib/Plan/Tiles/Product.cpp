#include "Plan/Tiles/Product.h"

#include "Plan/Tiles/Straight.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

bool hasSame(llvm::ArrayRef<Expr> All, const Expr &E) {
  return llvm::any_of(All, [&](const Expr &Each) { return same(Each, E); });
}

/// Sorts the parts of a statement by the loops that they change with.
class OperandFinder {
public:
  OperandFinder(const Statement &S, Product &Out)
      : S(S), Out(Out), Own(assignedIn(S.Body)) {}

  bool run() {
    return !readsAny(S.Body.back().address(), Own) &&
           llvm::all_of(S.Body,
                        [&](const Stmt &Each) {
                          return add(Each.value(), /*MayFuse=*/false);
                        }) &&
           Accumulates && !Out.OfRows.empty() && !Out.OfLanes.empty();
  }

private:
  bool changesWith(const Expr &E, size_t Depth) const {
    return reads(E, S.Loops[Depth]->Name);
  }

  bool add(const Expr &E, bool MayFuse) {
    const Stmt &Store = S.Body.back();
    if (E->Kind == Op::Load && same(E->Operands[0], Store.address()))
      return Accumulates = E->Ty == Store.value()->Ty;
    const bool OfRow = changesWith(E, Out.Row);
    const bool OfLane = changesWith(E, Out.Lane);
    const bool IsOwn = readsAny(E, Own);
    if (!OfRow && !OfLane && !E->HasLoad && !changesWith(E, Out.Sum))
      return true;
    if (!IsOwn && !(OfRow && OfLane) && !(MayFuse && couldFuse(E)) &&
        E->Ty != BoolType) {
      std::vector<Expr> &Side = OfLane ? Out.OfLanes : Out.OfRows;
      if (!hasSame(Side, E))
        Side.push_back(E);
      return true;
    }
    const bool Fuses = passesFusion(E, MayFuse);
    return E->Kind != Op::Load && llvm::all_of(E->Operands, [&](const Expr &X) {
             return add(X, Fuses);
           });
  }

  const Statement &S;
  Product &Out;
  VarSet Own;
  bool Accumulates = false;
};

std::int64_t bytesOf(llvm::ArrayRef<Expr> Operands) {
  std::int64_t Bytes = 0;
  for (const Expr &E : Operands)
    Bytes += E->Ty.Bytes;
  return Bytes;
}

/// Takes the shape that has the fewest loads for each operation.
void chooseRegisterTile(Product &Out, const Statement &S,
                        const Machine &Target) {
  std::int64_t Widest = S.Body.back().value()->Ty.Bytes;
  for (const Expr &E : llvm::concat<const Expr>(Out.OfRows, Out.OfLanes))
    Widest = std::max<std::int64_t>(Widest, E->Ty.Bytes);
  Out.Lanes = Target.VectorBytes / Widest;
  const std::int64_t Temporaries = std::ssize(Out.OfRows) + std::ssize(S.Body) -
                                   1 + std::ssize(Out.OfLanes) - 1;
  Out.Rows = Out.Vectors = 1;
  constexpr std::int64_t MostRows = 8;
  for (const std::int64_t Vectors : {1, 2, 3}) {
    const std::int64_t Rows = std::min(
        MostRows,
        ((std::int64_t(Target.VectorRegisters) - Temporaries) / Vectors) -
            std::ssize(Out.OfLanes));
    if (Rows > Vectors + 1 && Rows * Vectors * (Out.Rows + Out.Vectors) >
                                  Out.Rows * Out.Vectors * (Rows + Vectors)) {
      Out.Rows = Rows;
      Out.Vectors = Vectors;
    }
  }
}

/// A strip of rows stays in the first cache while a panel of columns comes by
/// from the second.
void choosePanels(Product &Out, const Machine &Target) {
  constexpr std::int64_t LeastDepth = 16;
  constexpr std::int64_t MostDepth = 384;
  Out.Depth =
      std::clamp(Target.Level1Bytes / 3 / (Out.Rows * bytesOf(Out.OfRows)) /
                     LeastDepth * LeastDepth,
                 LeastDepth, MostDepth);
  const std::int64_t Strips =
      Target.Level2Bytes / 2 / (Out.Depth * bytesOf(Out.OfLanes) * Out.width());
  Out.Breadth = std::max<std::int64_t>(Strips, 1) * Out.width();
}

} // namespace

std::optional<Product> productOf(const Statement &S, const Machine &Target) {
  if (S.depth() < 3 || !isStraight(S.Body) || !hasStore(S.Body.back()) ||
      llvm::count_if(S.Body, hasStore) != 1 || carriesScalars(S.Body))
    return std::nullopt;
  const Stmt &Store = S.Body.back();
  const Touch *Write = S.touchOf(Store.Source.get());
  const auto Depths = llvm::reverse(llvm::seq(S.depth()));
  const auto Moves = [&](size_t Depth) {
    return reads(Store.address(), S.Loops[Depth]->Name);
  };
  const auto Sum = llvm::find_if_not(Depths, Moves);
  const auto Lane = llvm::find_if(Depths, [&](size_t Depth) {
    return Write && Write->Moves[Depth] == Move::Next;
  });
  if (Sum == Depths.end() || Lane == Depths.end() || Store.address()->HasLoad)
    return std::nullopt;
  for (const size_t Row : Depths) {
    Product Found{.Row = Row, .Lane = *Lane, .Sum = *Sum};
    if (Row == *Lane || !Moves(Row) || !OperandFinder(S, Found).run())
      continue;
    chooseRegisterTile(Found, S, Target);
    choosePanels(Found, Target);
    return Found;
  }
  return std::nullopt;
}

} // namespace acccc
