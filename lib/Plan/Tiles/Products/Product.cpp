#include "Plan/Tiles/Products/Product.h"

#include "Plan/Tiles/Products/Formula.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

std::int64_t bytesOf(llvm::ArrayRef<Formula::Operand> Operands) {
  std::int64_t Bytes = 0;
  for (const Formula::Operand &Each : Operands)
    Bytes += Each.Value->Ty.Bytes;
  return Bytes;
}

void findLayouts(llvm::MutableArrayRef<Formula::Operand> Operands,
                 size_t Across, size_t Sum, const Statement &S) {
  for (Formula::Operand &Each : Operands)
    Each.RunsAlongSum = anyNode(Each.Value, [&](const Expr &E) {
      const Touch *Load =
          E->Kind == Op::Load ? S.touchOf(E->Source.get()) : nullptr;
      return Load && !E->Ty.isAddress() && Load->Moves[Across] != Move::Still &&
             (Load->Moves[Sum] == Move::Next || Load->Moves[Sum] == Move::Near);
    });
}

/// Turns `if (x < c[i][j]) c[i][j] = x` into a store of the better, and gives
/// the comparison that holds of a new value and the old.
std::optional<Op> storeTheBetter(Stmt &S) {
  if (S.Kind != Stmt::If || S.Body.size() != 1 || !S.Other.empty() ||
      S.Body[0].Kind != Stmt::Store)
    return std::nullopt;
  const Expr Test = S.condition();
  Stmt Store = S.Body[0];
  if (Test->Kind != Op::Less && Test->Kind != Op::Greater)
    return std::nullopt;
  for (const size_t At : {0, 1})
    if (const Expr &Old = Test->Operands[At];
        Old->Kind == Op::Load && same(Old->Operands[0], Store.address()) &&
        same(Test->Operands[1 - At], Store.value())) {
      Store.Operands.back() = select(Test, Store.value(), Old);
      S = std::move(Store);
      return At == 1 ? Test->Kind : mirrored(Test->Kind);
    }
  return std::nullopt;
}

/// The registers that a step needs besides its totals and operands.
std::int64_t temporariesOf(const Formula &Form) {
  const bool OnlyFuses = llvm::all_of(Form.Step, [](const Stmt &S) {
    const Expr &Sum = S.value();
    return (Sum->Kind == Op::Add || Sum->Kind == Op::Sub) &&
           Sum->Ty.Kind == Type::Real && Sum->Operands[1]->Size <= 3;
  });
  return OnlyFuses || Form.PartsTerms ? 0 : 1 + (Form.Step.size() > 2);
}

/// Takes the shape that has the fewest loads for each operation.
void chooseRegisterTile(Product &Out, const Machine &Target) {
  const Formula &Form = Out.Form;
  std::int64_t Widest = 1;
  forEachNode(Form.Step, [&](const Expr &E) {
    Widest = std::max<std::int64_t>(Widest, E->Ty.Bytes);
  });
  const std::int64_t Totals = std::ssize(Form.Totals);
  if (Widest > DoubleType.Bytes) {
    Out.Lanes = 1;
    Out.Rows = Out.Vectors = Totals == 1 ? 2 : 1;
    return;
  }
  Out.Lanes = Target.VectorBytes / Widest;
  Out.Rows = Out.Vectors = 1;
  const std::int64_t Free = std::int64_t(Target.VectorRegisters) -
                            temporariesOf(Form) - std::ssize(Form.OfRows);
  constexpr std::int64_t MostRows = 8;
  for (const std::int64_t Vectors : {1, 2, 3}) {
    const std::int64_t Rows = std::min(
        MostRows, ((Free / Vectors) - std::ssize(Form.OfLanes)) / Totals);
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
  constexpr std::int64_t MostDepth = 512;
  const std::int64_t StripBytes = Out.Rows * bytesOf(Out.Form.OfRows);
  std::int64_t Depth = std::min(Target.Level1Bytes / 3 / StripBytes, MostDepth);
  std::int64_t PanelBytes = Target.Level2Bytes / 2;
  Out.BlockRows = Out.Rows;
  if (!llvm::all_of(Out.Form.OfRows,
                    std::mem_fn(&Formula::Operand::RunsAlongSum))) {
    // Each step of a strip is then in a line of its own, which is slow to copy.
    // So a copy takes several lines of a step, and serves more columns.
    constexpr std::int64_t Lines = 4;
    Out.BlockRows *=
        std::max<std::int64_t>(Lines * Target.LineBytes / StripBytes, 2);
    Depth -= Depth / 4;
    PanelBytes += PanelBytes / 4;
  }
  Out.Depth = std::max(Depth / LeastDepth * LeastDepth, LeastDepth);
  const std::int64_t Strips =
      PanelBytes / (Out.Depth * bytesOf(Out.Form.OfLanes) * Out.width());
  Out.Breadth = std::max<std::int64_t>(Strips, 1) * Out.width();
  // With so many rows, the copy of a panel takes about 1% of the time.
  constexpr std::int64_t RowStrips = 256;
  Out.Height = RowStrips * Out.Rows;
}

} // namespace

const AffineLoop *batchOf(const Product &Shape, const Statement &S) {
  for (const size_t Depth : llvm::reverse(llvm::seq(S.depth())))
    if (Depth != Shape.Row && Depth != Shape.Lane &&
        !llvm::is_contained(Shape.Sums, Depth))
      return S.Loops[Depth];
  return nullptr;
}

std::optional<Product> productOf(const Statement &Written, Planning &P) {
  if (Written.depth() < 3)
    return std::nullopt;
  Statement S = Written;
  const std::optional<Op> Improves = llvm::count_if(S.Body, hasStore) == 1
                                         ? storeTheBetter(S.Body.back())
                                         : std::nullopt;
  if (!hasStore(S.Body.back()) || !llvm::all_of(S.Body, [](const Stmt &Each) {
        return Each.Kind == Stmt::Assign || Each.Kind == Stmt::Store;
      }))
    return std::nullopt;
  const Stmt &Store = S.Body.back();
  std::vector<size_t> Moving;
  std::vector<size_t> Sums;
  for (const size_t Depth : llvm::seq(S.depth())) {
    const auto Moves = [&](const Stmt &Each) {
      return reads(Each.address(), S.Loops[Depth]->Name);
    };
    if (llvm::any_of(S.Body, [&](const Stmt &Each) {
          return hasStore(Each) && Moves(Each) != Moves(Store);
        }))
      return std::nullopt;
    (Moves(Store) ? Moving : Sums).push_back(Depth);
  }
  const Touch *Write = S.touchOf(Store.Source.get());
  if (Sums.empty() || Moving.empty() || !Write)
    return std::nullopt;
  std::ranges::reverse(Moving);
  const size_t Lane = *std::ranges::min_element(
      Moving, {}, [&](size_t Depth) { return Write->Moves[Depth]; });
  for (const size_t Row : Moving)
    if (std::optional<Formula> Form =
            Row == Lane ? std::nullopt : formulaOf(S, Row, Lane, P)) {
      Product Found{.Row = Row,
                    .Lane = Lane,
                    .Sum = Sums.back(),
                    .Sums = Sums,
                    .Update = Written.Body,
                    .Improves = Improves,
                    .Form = std::move(*Form)};
      findLayouts(Found.Form.OfRows, Row, Found.Sum, S);
      findLayouts(Found.Form.OfLanes, Lane, Found.Sum, S);
      chooseRegisterTile(Found, P.Target);
      choosePanels(Found, P.Target);
      return Found;
    }
  return std::nullopt;
}

} // namespace acccc
