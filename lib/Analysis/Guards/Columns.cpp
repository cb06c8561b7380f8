#include "Analysis/Guards/Columns.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The furthest that A moves in one step of a loop.
Polynomial rowOf(const Access &A, const SymbolTable &Symbols) {
  Polynomial Row;
  const auto Size = [](const Polynomial &P) {
    return std::pair(P.leading().first.size(), magnitude(P.leading().second));
  };
  for (const Level &L : A.At.Loops)
    if (const Polynomial Step = A.Offset.multiplesOf({L.Counter});
        !Step.isZero() && Symbols.varies(Step) == 0 &&
        (Row.isZero() || Size(Row) < Size(Step)))
      Row = Step.leading().second > 0 ? Step : -Step;
  return Row;
}

/// The addresses of A's bytes, less some whole rows.
std::optional<Range> columnsOf(const Array &A, const Polynomial &Row,
                               Study &S) {
  std::optional<Range> Hull;
  for (const Access *Each : A.Accesses) {
    Polynomial Offset = Each->Offset + Polynomial::of(A.Base);
    // Without the guard's checks, an offset that wraps would be misjudged.
    Guard Trial = S.Checks;
    if (takeSubscript(Offset, Row, S.N.Symbols).isZero() ||
        !Trial.requireNeeds(Each->At))
      return std::nullopt;
    std::optional<Range> Own = rangeOf(Offset, Each->At, S.N.Symbols);
    if (!Own)
      return std::nullopt;
    S.Checks = std::move(Trial);
    Own->High += Each->Ty.Bytes - 1;
    Hull = Hull ? hullOf(*Hull, *Own, S.N) : *Own;
  }
  return Hull;
}

} // namespace

std::optional<Polynomial> useDifferentColumns(const Array &A, const Array &B,
                                              Study &S) {
  SymbolTable &Symbols = S.N.Symbols;
  const Access &First = *A.Accesses.back();
  const Polynomial Row = rowOf(First, Symbols);
  const auto IsRegular = [&](const Access *Each) {
    return Symbols.isExact(Each->Offset) &&
           llvm::all_of(Each->At.Bounds, [&](const Polynomial &Bound) {
             return Symbols.isExact(Bound);
           });
  };
  if (Row.isZero() || Row == First.Ty.Bytes ||
      !llvm::all_of(A.Accesses, IsRegular) ||
      !llvm::all_of(B.Accesses, IsRegular))
    return std::nullopt;
  const std::optional<Range> X = columnsOf(A, Row, S);
  const std::optional<Range> Y = X ? columnsOf(B, Row, S) : std::nullopt;
  if (!Y)
    return std::nullopt;
  const Polynomial Spare =
      Row - (X->High - X->Low + 1) - (Y->High - Y->Low + 1);
  // Two blocks that each fill most of a row are not worth the check.
  if (Spare.factorOf(Row.leading().first) < 0)
    return std::nullopt;
  std::vector<Expr> Operands;
  for (const Polynomial &P : {X->Low, X->High, Y->Low, Y->High, Row})
    Operands.push_back(expressionOf(P, Symbols));
  return Polynomial::of(Symbols.parameter(call(Op::Runtime, BoolType,
                                               "acccc_columns_differ",
                                               std::move(Operands)))) -
         1;
}

} // namespace acccc
