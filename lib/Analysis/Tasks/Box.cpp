#include "Analysis/Tasks/Box.h"

#include "Analysis/Addresses/Ranges.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Each run costs the runtime as much as a whole range does, so runs that are
/// closer than this count as one.
constexpr Wide SmallestGap = 32;

/// Takes the varying terms from Offset, and sums them by the size of their
/// steps.
std::map<Polynomial, Polynomial> takeSubscripts(Polynomial &Offset,
                                                const SymbolTable &Symbols) {
  std::map<Polynomial, Polynomial> ByStride;
  while (Symbols.varies(Offset) != 0) {
    const Monomial Product = Symbols.varyingPart(Offset).leading().first;
    const Symbol S = *llvm::find_if(
        Product, [&](Symbol Each) { return Symbols[Each].Varies != 0; });
    const Polynomial Step = Offset.multiplesOf({S});
    const Wide Sign = Step.leading().second > 0 ? 1 : -1;
    ByStride[Step * Sign] += Polynomial({S}, Sign);
    Offset -= Step * Polynomial::of(S);
  }
  return ByStride;
}

bool isInside(const Box::Side &A, const Box::Side &B) {
  const auto Rank = [](const Polynomial &Stride) {
    return std::pair(Stride.leading().first.size(), Stride.leading().second);
  };
  return Rank(A.Stride) < Rank(B.Stride);
}

/// Adds a side to B, or makes its runs longer.
void extend(Box &B, const Box::Side &Next, const SymbolTable &Symbols,
            const Facts &Given) {
  if (Next.Count == 1)
    return;
  const bool Touches =
      Next.Stride == B.Width || (Next.Stride.asConstant() &&
                                 Symbols.proves(B.Width - Next.Stride, Given));
  const std::optional<Wide> Gap = (Next.Stride - B.Width).asConstant();
  const bool IsClose = Next.Stride.asConstant() && Gap && *Gap < SmallestGap;
  if (Touches || IsClose) {
    B.Width += Next.Stride * (Next.Count - 1);
    B.IsFull &= Touches;
  } else {
    B.Sides.push_back(Next);
  }
}

bool hasConstantStrides(const Box &B) {
  return llvm::all_of(B.Sides, [](const Box::Side &Each) {
    return Each.Stride.asConstant().has_value();
  });
}

std::optional<Symbol> symbolOf(const Polynomial &P) {
  if (P.terms().size() != 1 || P.leading().first.size() != 1 ||
      P.leading().second != 1)
    return std::nullopt;
  return P.leading().first[0];
}

/// For `max(x, 0)`, or `(max(d * x, 0) + d - 1) / d`, that is at least 1: x.
std::optional<Polynomial> positiveValueOf(const SymbolInfo &Info,
                                          const SymbolTable &Symbols) {
  if (Info.Kind == SymbolInfo::Greatest && Info.Operands[1].isZero())
    return Info.Operands[0];
  if (Info.Kind != SymbolInfo::Quotient)
    return std::nullopt;
  const Wide Divisor = Info.Operands[1].factorOf({});
  const std::optional<Symbol> Gap = symbolOf(Info.Operands[0] - (Divisor - 1));
  const std::optional<Polynomial> Bytes =
      Gap ? positiveValueOf(Symbols[*Gap], Symbols) : std::nullopt;
  if (!Bytes || Bytes->content() % Divisor != 0)
    return std::nullopt;
  return Bytes->multiplesOf({}, Divisor);
}

Wide floorOf(Wide X, Wide Divisor) {
  return (X / Divisor) - Wide(X % Divisor < 0);
}

} // namespace

Polynomial Box::span() const {
  Polynomial Span = Width;
  for (const Side &Each : Sides)
    Span += Each.Stride * (Each.Count - 1);
  return Span;
}

Box Box::row() const {
  Box Row = *this;
  Row.Sides.pop_back();
  return Row;
}

Polynomial settled(Polynomial P, const Access &A, SymbolTable &Symbols) {
  for (const Polynomial &Fact : conditionsOf(A, Symbols)) {
    const std::optional<Symbol> Trips = symbolOf(Fact + 1);
    if (const auto Value =
            Trips ? positiveValueOf(Symbols[*Trips], Symbols) : std::nullopt)
      P = P.replace(*Trips, *Value);
  }
  return P;
}

std::optional<Box> boxOf(const Access &A, SymbolTable &Symbols) {
  Box B{.Start = A.Offset, .Width = A.Ty.Bytes, .IsFull = fillsBox(A, Symbols)};
  std::vector<Box::Side> Sides;
  for (const auto &[Stride, Subscript] : takeSubscripts(B.Start, Symbols)) {
    const std::optional<Range> Ends = rangeOf(Subscript, A.At, Symbols);
    if (!Ends)
      return std::nullopt;
    B.Start += Stride * settled(Ends->Low, A, Symbols);
    Sides.push_back({Stride, settled(Ends->High - Ends->Low + 1, A, Symbols)});
  }
  std::ranges::sort(Sides, isInside);
  const Facts Given = A.At.given();
  for (const Box::Side &Each : Sides)
    extend(B, Each, Symbols, Given);
  return B;
}

bool absorb(Box &Into, const Box &Other, const SymbolTable &Symbols,
            const Facts &Given) {
  const std::optional<Wide> Ahead = (Other.Start - Into.Start).asConstant();
  const std::optional<Wide> Beyond =
      (Other.Start + Other.Width - Into.Start - Into.Width).asConstant();
  if (Into.Sides != Other.Sides || !Ahead || !Beyond ||
      !Symbols.proves(*Ahead > 0 ? Into.Width - *Ahead : Other.Width + *Ahead,
                      Given))
    return false;
  Into.Start += std::min<Wide>(*Ahead, 0);
  Into.Width += std::max<Wide>(*Beyond, 0) - std::min<Wide>(*Ahead, 0);
  Into.IsFull &= Other.IsFull;
  return true;
}

Polynomial wholeUnits(const Polynomial &P, const Polynomial &Unit) {
  const auto &[Product, Factor] = Unit.leading();
  if (!Product.empty())
    return P.multiplesOf(Product, Factor);
  const Wide Constant = P.factorOf({});
  const Polynomial Whole = (P - Constant).multiplesOf({}, Factor);
  const bool HasRest = P - Constant != Whole * Factor;
  return Whole + floorOf(Constant + (HasRest ? Factor / 2 : 0), Factor);
}

bool isWithin(const Box &Inner, const Box &Outer, const SymbolTable &Symbols,
              const Facts &Given) {
  const bool IsAlike = Inner.Sides == Outer.Sides;
  if (!IsAlike && (!Outer.Sides.empty() || !hasConstantStrides(Inner)))
    return false;
  const Polynomial Lead = Inner.Start - Outer.Start;
  return Symbols.proves(Lead, Given) &&
         Symbols.proves(Outer.Width - Lead -
                            (IsAlike ? Inner.Width : Inner.span()),
                        Given);
}

bool areApart(const Box &A, const Box &B, const SymbolTable &Symbols,
              const Facts &Given) {
  return hasConstantStrides(A) && hasConstantStrides(B) &&
         (Symbols.proves(B.Start - A.Start - A.span(), Given) ||
          Symbols.proves(A.Start - B.Start - B.span(), Given));
}

bool isOutside(const Polynomial &Offset, const Box &B,
               const SymbolTable &Symbols, const Facts &Given) {
  const Polynomial Lead = Offset - B.Start;
  if (Symbols.proves(-Lead - 1, Given) ||
      Symbols.proves(Lead - B.span(), Given))
    return true;
  if (B.Sides.empty())
    return false;
  // The byte is near one row. It has to miss that, and both its neighbours.
  const auto &[Stride, Count] = B.Sides.back();
  const Polynomial Nearest = wholeUnits(Lead, Stride);
  return llvm::all_of(std::array{-1, 0, 1}, [&](int Shift) {
    const Polynomial Row = Nearest + Shift;
    return Symbols.proves(-Row - 1, Given) ||
           Symbols.proves(Row - Count, Given) ||
           isOutside(Offset - (Row * Stride), B.row(), Symbols, Given);
  });
}

} // namespace acccc
