#include "Analysis/Addresses/Polynomial.h"

#include <algorithm>
#include <utility>

namespace acccc {

Wide greatestDivisor(Wide X, Wide Y) {
  while (Y != 0)
    X = std::exchange(Y, X % Y);
  return magnitude(X);
}

std::optional<Wide> Polynomial::asConstant() const {
  if (isZero() || leading().first.empty())
    return factorOf({});
  return std::nullopt;
}

Wide Polynomial::factorOf(const Monomial &Product) const {
  const auto Found = Terms.find(Product);
  return Found == Terms.end() ? 0 : Found->second;
}

Wide Polynomial::content() const {
  Wide Divisor = 0;
  for (const auto &[Product, Factor] : Terms)
    Divisor = greatestDivisor(Divisor, Factor);
  return Divisor;
}

bool Polynomial::anySymbol(llvm::function_ref<bool(Symbol)> Test) const {
  return std::ranges::any_of(Terms, [&](const auto &Term) {
    return std::ranges::any_of(Term.first, Test);
  });
}

bool Polynomial::mentions(Symbol S) const {
  return anySymbol([&](Symbol Each) { return Each == S; });
}

Polynomial Polynomial::multiplesOf(const Monomial &Product, Wide Factor) const {
  Polynomial Quotient;
  for (const auto &[Each, Times] : Terms)
    if (Times % Factor == 0 && std::ranges::includes(Each, Product)) {
      Monomial Rest;
      std::ranges::set_difference(Each, Product, std::back_inserter(Rest));
      Quotient.add(Rest, Times / Factor);
    }
  return Quotient;
}

Polynomial Polynomial::replace(Symbol S, const Polynomial &Value) const {
  const Polynomial With = multiplesOf({S});
  if (With.isZero())
    return *this;
  return *this - (With * of(S)) + (With.replace(S, Value) * Value);
}

void Polynomial::add(const Monomial &Product, Wide Factor) {
  Wide &Sum = Terms[Product];
  Sum += Factor;
  if (Sum == 0)
    Terms.erase(Product);
}

Polynomial &Polynomial::operator+=(const Polynomial &Other) {
  for (const auto &[Product, Factor] : Other.Terms)
    add(Product, Factor);
  return *this;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  Polynomial Result;
  for (const auto &[Left, X] : A.Terms)
    for (const auto &[Right, Y] : B.Terms) {
      Monomial Product;
      std::ranges::merge(Left, Right, std::back_inserter(Product));
      Result.add(Product, X * Y);
    }
  return Result;
}

} // namespace acccc
