#include "Analysis/Addresses/Subscripts.h"

#include "Analysis/Guards/Guard.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace acccc {
namespace {

/// About the least that P gets, ignoring conditions.
Polynomial roughlyLowest(Polynomial P, const SymbolTable &Symbols) {
  for (;;) {
    const Polynomial Part = Symbols.varyingPart(P);
    if (Part.isZero())
      return P;
    const auto &[Product, Factor] = Part.leading();
    const Symbol S = *llvm::find_if(
        Product, [&](Symbol Each) { return Symbols[Each].Varies != 0; });
    const auto &Bounds = Factor > 0 ? Symbols[S].Lowers : Symbols[S].Uppers;
    P = P.replace(S, Bounds.empty() ? 0 : Bounds[0]);
  }
}

/// Splits one offset. Which dimension a term that does not vary goes to is a
/// guess, as in `i * n + n - 1 - j`; a wrong one only makes the guard fail.
std::vector<Polynomial> split(Polynomial Offset,
                              const std::vector<Polynomial> &Strides,
                              const std::vector<Wide> &Units,
                              const SymbolTable &Symbols) {
  std::vector<Polynomial> Subscripts;
  for (size_t At = 0; At < Strides.size(); ++At) {
    const Polynomial Stride = Strides[At] * Units[At];
    const Polynomial Moving =
        takeSubscript(Offset, Strides[At], Symbols).multiplesOf({}, Units[At]);
    const Polynomial Lowest = roughlyLowest(Offset, Symbols);
    Polynomial Fixed =
        Lowest.multiplesOf(Stride.leading().first, Stride.leading().second);
    const Polynomial Left = Lowest - (Fixed * Stride);
    const bool IsLastColumn =
        !Fixed.isZero() && !Left.isZero() && Left.leading().second < 0 &&
        stridesOf({Offset}, Symbols).size() < Strides.size() - At;
    if (IsLastColumn)
      Fixed -= 1;
    Offset -= Fixed * Stride;
    Subscripts.push_back(Moving + Fixed);
  }
  Subscripts.push_back(std::move(Offset));
  return Subscripts;
}

/// Whether P mentions a value that neither the loops' bounds nor the strides
/// do, as the start of a block within a matrix.
bool isUnrelated(const Polynomial &P, const Access &A,
                 const Polynomial &Stride) {
  return P.anySymbol([&](Symbol S) {
    return !Stride.mentions(S) &&
           llvm::none_of(A.At.Bounds, [&](const Polynomial &Bound) {
             return Bound.mentions(S);
           });
  });
}

/// Moves whole rows from the last subscript into the one before, so that each
/// element is within half a row of the first. Any number of rows is right.
void alignBlocks(std::vector<Element> &Elements, const Polynomial &Stride,
                 SymbolTable &Symbols) {
  const auto StartOf = [&](const Element &E) {
    return E.Subscripts.back() - Symbols.varyingPart(E.Subscripts.back());
  };
  for (Element &E : llvm::drop_begin(Elements)) {
    Polynomial Gap = StartOf(E) - StartOf(Elements[0]);
    Gap -= Gap.factorOf({});
    if (!isUnrelated(Gap, *E.Of, Stride))
      continue;
    const Expr Bytes = expressionOf(Gap, Symbols);
    const Expr Row = binary(Op::Max, expressionOf(Stride, Symbols), index(1));
    const Expr Rest = binary(Op::Rem, Bytes, Row);
    const Expr Half = binary(Op::Div, Row, index(2));
    const Expr Rounding =
        select(binary(Op::Greater, Rest, Half), index(1),
               select(binary(Op::Less, Rest, unary(Op::Negate, Half)),
                      index(-1), index(0)));
    const Polynomial Rows = Polynomial::of(Symbols.parameter(
        binary(Op::Add, binary(Op::Div, Bytes, Row), Rounding)));
    E.Subscripts.end()[-2] += Rows;
    E.Subscripts.back() -= Rows * Stride;
  }
}

/// The greatest difference between two subscripts of one dimension. In the
/// last, it reaches to the last byte.
std::optional<Polynomial> spreadOf(const std::vector<Element> &Elements,
                                   size_t Dimension, Nest &N) {
  std::optional<Range> Hull;
  for (const Element &E : Elements) {
    std::optional<Range> Own =
        rangeOf(E.Subscripts[Dimension], E.Of->At, N.Symbols);
    if (!Own)
      return std::nullopt;
    if (Dimension + 1 == E.Subscripts.size())
      Own->High += E.Of->Ty.Bytes - 1;
    Hull = Hull ? hullOf(*Hull, *Own, N) : *Own;
  }
  return Hull->High - Hull->Low;
}

/// Rows are apart if, in some order of the dimensions, each stride reaches
/// beyond all that the dimensions inside it span.
Condition rowsAreApart(const std::vector<Element> &Elements,
                       const std::vector<Polynomial> &Strides, Nest &N) {
  std::vector<std::optional<Polynomial>> Spreads;
  for (size_t At = 0; At <= Strides.size(); ++At)
    Spreads.push_back(spreadOf(Elements, At, N));
  if (!Spreads.back())
    return {};
  const auto IsOutside = [&](size_t A, size_t B) {
    return std::ranges::includes(Strides[A].leading().first,
                                 Strides[B].leading().first);
  };
  Condition Any;
  std::vector<size_t> Order(Strides.size());
  std::iota(Order.rbegin(), Order.rend(), 0);
  constexpr size_t MostInAnyOrder = 3;
  do {
    Facts All;
    std::optional<Polynomial> Span = Spreads.back();
    for (size_t At = 0; At < Order.size() && Span; ++At) {
      if (At > 0 && IsOutside(Order[At - 1], Order[At]))
        break;
      const Polynomial &Stride = Strides[Order[At]];
      const Polynomial Size = N.Symbols.greatest(Stride, -Stride, N.Context);
      All.push_back(Size - *Span - 1);
      const std::optional<Polynomial> &Spread = Spreads[Order[At]];
      Span = Spread ? std::optional(*Span + (Size * N.Symbols.greatest(
                                                        *Spread, 0, N.Context)))
                    : std::nullopt;
    }
    if (All.size() == Order.size())
      Any.push_back(std::move(All));
  } while (Order.size() <= MostInAnyOrder &&
           std::ranges::prev_permutation(Order).found);
  return Any;
}

Wide nearestMultiple(Wide Number, Wide Unit) {
  return (Number + ((Number < 0 ? -Unit : Unit) / 2)) / Unit;
}

/// The length of the longest rows in a subscript that moves by both long and
/// short steps; 0 if it does not.
Wide longestRow(const std::vector<Element> &Elements, size_t Dimension,
                const SymbolTable &Symbols) {
  std::map<Wide, size_t> Steps;
  for (const Element &E : Elements) {
    const Polynomial Moving = Symbols.varyingPart(E.Subscripts[Dimension]);
    for (const auto &[Product, Factor] : Moving.terms())
      ++Steps[magnitude(Factor)];
  }
  constexpr Wide ShortestRow = 4;
  if (Steps.empty() ||
      Steps.rbegin()->first < ShortestRow * Steps.begin()->first)
    return 0;
  // A diagonal's step is a little more or less than a row, and is less common.
  Wide Row = Steps.rbegin()->first;
  for (const auto &[Step, Uses] : llvm::reverse(Steps))
    if (2 * Step > Steps.rbegin()->first && Uses > Steps[Row])
      Row = Step;
  return Row;
}

/// How many whole rows there are in P. Any guess is right if the rows are then
/// found to be apart.
Polynomial rowsIn(const Polynomial &P, Wide Row, const SymbolTable &Symbols) {
  Polynomial Rows;
  for (const auto &[Product, Factor] : P.terms())
    if (!Product.empty())
      Rows.add(Product, nearestMultiple(Factor, Row));
  const Polynomial Lowest = roughlyLowest(P - (Rows * Row), Symbols);
  const Wide Start = Lowest.factorOf({});
  if (!Lowest.asConstant())
    return Rows + nearestMultiple(Start, Row);
  // A load left of the first column is more likely under a condition than in
  // the row before.
  const bool Moves = Symbols.varies(P - (Rows * Row)) != 0;
  const Wide Leeway = Moves ? Row / 4 : 0;
  return Rows + ((Start + Leeway) / Row) - Wide((Start + Leeway) % Row < 0);
}

} // namespace

ArrayShape shapeOf(const std::vector<const Access *> &Accesses, Nest &N) {
  std::vector<Polynomial> Offsets;
  Offsets.reserve(Accesses.size());
  for (const Access *A : Accesses)
    Offsets.push_back(A->Offset);
  std::vector<Polynomial> Strides = stridesOf(Offsets, N.Symbols);
  if (!Strides.empty() && Strides.back() == 1)
    Strides.pop_back();
  std::vector<Wide> Units(Strides.size());
  for (Polynomial &Offset : Offsets)
    for (size_t At = 0; At < Strides.size(); ++At)
      Units[At] = greatestDivisor(
          Units[At], takeSubscript(Offset, Strides[At], N.Symbols).content());
  ArrayShape Shape{.RowsAreApart = {{}}};
  for (const Access *A : Accesses)
    Shape.Elements.push_back({A, split(A->Offset, Strides, Units, N.Symbols)});
  for (size_t At = 0; At < Strides.size(); ++At)
    Strides[At] = Strides[At] * Units[At];
  if (Strides.empty())
    return Shape;
  alignBlocks(Shape.Elements, Strides.back(), N.Symbols);
  Shape.RowsAreApart = rowsAreApart(Shape.Elements, Strides, N);
  return Shape;
}

std::pair<Symbol, Element> asElement(const Access &A, const Nest &N) {
  std::pair<Symbol, Element> Result{A.Base, {&A, {A.Offset}}};
  for (auto Row = N.Rows.find(A.Base); Row != N.Rows.end();
       Row = N.Rows.find(Result.first)) {
    Result.first = Row->second.first;
    Result.second.Subscripts.insert(Result.second.Subscripts.begin(),
                                    Row->second.second);
  }
  return Result;
}

void splitFixedRows(ArrayShape &Shape, Nest &N) {
  for (size_t At = 0; At < Shape.Elements[0].Subscripts.size(); ++At) {
    const Wide Row = longestRow(Shape.Elements, At, N.Symbols);
    if (Row == 0)
      continue;
    std::vector<Element> Split = Shape.Elements;
    for (Element &E : Split) {
      const Polynomial Rows = rowsIn(E.Subscripts[At], Row, N.Symbols);
      E.Subscripts[At] -= Rows * Row;
      E.Subscripts.insert(E.Subscripts.begin() + std::ptrdiff_t(At), Rows);
    }
    const std::optional<Polynomial> Spread = spreadOf(Split, At + 1, N);
    if (!Spread || N.Symbols.proves(*Spread - Row, N.Context))
      continue;
    Shape.Elements = std::move(Split);
    for (Facts &Alternative : Shape.RowsAreApart)
      Alternative.push_back(Row - 1 - *Spread);
  }
}

bool areTriviallyApart(const Element &A, const Element &B, const Nest &N) {
  const Symbol Root = N.Root.Counter;
  for (size_t At = 0; At < A.Subscripts.size(); ++At) {
    const Polynomial &X = A.Subscripts[At];
    const Polynomial &Y = B.Subscripts[At];
    const Wide Step = X.factorOf({Root});
    if (Step == 0 || Step != Y.factorOf({Root}))
      continue;
    const Polynomial Moves({Root}, Step);

    const Polynomial MovingY = N.Symbols.varyingPart(Y);
    const Interval Mine = N.Symbols.intervalOf(X - Moves - (Y - MovingY));
    const Interval Theirs = N.Symbols.intervalOf(MovingY - Moves);
    const bool IsBytes = At + 1 == A.Subscripts.size();
    if (Mine.Low - Theirs.High + magnitude(Step) >=
            (IsBytes ? B.Of->Ty.Bytes : 1) &&
        Theirs.Low - Mine.High + magnitude(Step) >=
            (IsBytes ? A.Of->Ty.Bytes : 1))
      return true;
  }
  return false;
}

} // namespace acccc
