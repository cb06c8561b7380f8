#include "Analysis/Addresses/Symbols.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Wide saturatedProduct(Wide X, Wide Y) {
  Wide Product = 0;
  if (__builtin_mul_overflow(X, Y, &Product))
    return (X < 0) == (Y < 0) ? Interval::Far : -Interval::Far;
  return std::clamp(Product, -Interval::Far, Interval::Far);
}

Interval times(Interval A, Interval B) {
  const auto [Low, High] = std::minmax(
      {saturatedProduct(A.Low, B.Low), saturatedProduct(A.Low, B.High),
       saturatedProduct(A.High, B.Low), saturatedProduct(A.High, B.High)});
  return {Low, High};
}

/// A saturated bound stands for infinity, which no addend brings back.
Wide saturatedSum(Wide X, Wide Y, Wide Infinity) {
  if (X == Infinity || Y == Infinity)
    return Infinity;
  return std::clamp(X + Y, -Interval::Far, Interval::Far);
}

} // namespace

Interval Interval::of(Type Ty) {
  if (Ty.isAddress())
    return of(IndexType);
  return {std::max(Ty.lowest(), -Far), std::min(Ty.highest(), Far)};
}

Symbol SymbolTable::add(SymbolInfo Info) {
  All.push_back(std::move(Info));
  return All.size() - 1;
}

Symbol SymbolTable::remember(SymbolInfo Info) {
  const auto [Found, IsNew] =
      Made.try_emplace({Info.Kind, Info.Operands}, next());
  return IsNew ? add(std::move(Info)) : Found->second;
}

Symbol SymbolTable::parameter(const Expr &Value) {
  for (const auto &[Hash, S] :
       llvm::make_range(Parameters.equal_range(Value->Hash)))
    if (same(All[S].Value, Value))
      return S;
  Parameters.emplace(Value->Hash, next());
  return add(
      {.Kind = SymbolInfo::Parameter,
       .Static = Interval::of(Value->Ty.Bytes == 8 ? IndexType : Value->Ty),
       .Value = Value});
}

Polynomial SymbolTable::quotient(const Polynomial &Dividend, Wide Divisor,
                                 const Facts &Given) {
  if (Dividend.content() % Divisor == 0)
    return Dividend.multiplesOf({}, Divisor);
  if (const std::optional<Wide> Constant = Dividend.asConstant())
    return *Constant / Divisor;
  const Interval Range = intervalOf(Dividend);
  const Polynomial Left = Dividend - (Polynomial::of(next()) * Divisor);
  const Polynomial Self = Polynomial::of(next());
  SymbolInfo Info{.Kind = SymbolInfo::Quotient,
                  .Varies = varies(Dividend),
                  .Static = {Range.Low / Divisor, Range.High / Divisor},
                  .Operands = {Dividend, Divisor},
                  .IsExact = isExact(Dividend)};
  // What is given holds only here, so such a symbol is not used again.
  if (Range.Low < 0 && Info.Varies != 0 && proves(Dividend, Given)) {
    Info.Holds = {Left, (Divisor - 1) - Left};
    return Polynomial::of(add(std::move(Info)));
  }
  if (Range.Low >= 0)
    Info.Holds = {Left, (Divisor - 1) - Left};
  else
    Info.Cases = {{Self, {Dividend, Left, (Divisor - 1) - Left}},
                  {Self, {-Dividend - 1, -Left, Left + (Divisor - 1)}}};
  return Polynomial::of(remember(std::move(Info)));
}

Polynomial SymbolTable::least(const Polynomial &A, const Polynomial &B,
                              const Facts &Given) {
  if (proves(B - A, Given))
    return A;
  if (proves(A - B, Given))
    return B;
  const Interval X = intervalOf(A);
  const Interval Y = intervalOf(B);
  return Polynomial::of(
      remember({.Kind = SymbolInfo::Least,
                .Static = {std::min(X.Low, Y.Low), std::min(X.High, Y.High)},
                .Operands = {A, B}}));
}

Polynomial SymbolTable::greatest(const Polynomial &A, const Polynomial &B,
                                 const Facts &Given) {
  if (proves(A - B, Given))
    return A;
  if (proves(B - A, Given))
    return B;
  const Interval X = intervalOf(A);
  const Interval Y = intervalOf(B);
  const Wide Floor = A == -B ? 0 : X.Low;
  return Polynomial::of(
      remember({.Kind = SymbolInfo::Greatest,
                .Static = {std::max(Floor, Y.Low), std::max(X.High, Y.High)},
                .Operands = {A, B}}));
}

LoopMask SymbolTable::varies(const Polynomial &P) const {
  LoopMask Mask = 0;
  for (const auto &[Product, Factor] : P.terms())
    for (const Symbol S : Product)
      Mask |= All[S].Varies;
  return Mask;
}

Polynomial SymbolTable::varyingPart(const Polynomial &P) const {
  Polynomial Part;
  for (const auto &[Product, Factor] : P.terms())
    if (llvm::any_of(Product, [&](Symbol S) { return All[S].Varies != 0; }))
      Part.add(Product, Factor);
  return Part;
}

bool SymbolTable::isExact(const Polynomial &P) const {
  return !P.anySymbol([&](Symbol S) { return !All[S].IsExact; });
}

Interval SymbolTable::intervalOf(const Polynomial &P) const {
  Interval Sum{0, 0};
  for (const auto &[Product, Factor] : P.terms()) {
    Interval Term{Factor, Factor};
    for (const Symbol S : Product)
      Term = times(Term, All[S].Static);
    Sum = {saturatedSum(Sum.Low, Term.Low, -Interval::Far),
           saturatedSum(Sum.High, Term.High, Interval::Far)};
  }
  return Sum;
}

bool SymbolTable::proves(const Polynomial &P, const Facts &Given) const {
  unsigned Fuel = 60;
  return proves(P, Given, 3, Fuel);
}

bool SymbolTable::proves(const Polynomial &P, const Facts &Given,
                         unsigned Steps, unsigned &Fuel) const {
  if (intervalOf(P).Low >= 0)
    return true;
  if (Steps == 0 || Fuel == 0 || P.asConstant())
    return false;
  --Fuel;
  const auto &[Product, Factor] = P.leading();
  if (Product.size() == 1) {
    const SymbolInfo &Info = All[Product[0]];
    const auto With = [&](const Polynomial &Operand) {
      return proves(P.replace(Product[0], Operand), Given, Steps, Fuel);
    };
    if (Info.Kind == SymbolInfo::Least || Info.Kind == SymbolInfo::Greatest) {
      const bool EitherWillDo =
          (Info.Kind == SymbolInfo::Greatest) == (Factor > 0);
      return EitherWillDo ? llvm::any_of(Info.Operands, With)
                          : llvm::all_of(Info.Operands, With);
    }
  }
  // Cancel a term against a fact: if what remains is at least zero, so is P.
  constexpr Wide Moderate = Wide(1) << 24;
  for (const auto &[Each, Mine] : llvm::reverse(P.terms())) {
    if (Each.empty())
      break;
    for (const Polynomial &Fact : Given) {
      const Wide Theirs = Fact.factorOf(Each);
      if (Theirs != 0 && (Theirs > 0) == (Mine > 0) && Mine % Theirs == 0 &&
          Mine / Theirs < Moderate &&
          proves(P - (Fact * (Mine / Theirs)), Given, Steps - 1, Fuel))
        return true;
    }
  }
  return false;
}

} // namespace acccc
