#ifndef ACCCC_ANALYSIS_ADDRESSES_POLYNOMIAL_H
#define ACCCC_ANALYSIS_ADDRESSES_POLYNOMIAL_H

#include "Model/Type.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <optional>
#include <vector>

namespace acccc {

/// Names an integer; see SymbolTable.
using Symbol = unsigned;
/// A product of symbols, sorted.
using Monomial = std::vector<Symbol>;

/// By degree first, so that a polynomial's last term is its leading one.
struct MonomialOrder {
  bool operator()(const Monomial &A, const Monomial &B) const {
    return A.size() != B.size() ? A.size() < B.size() : A < B;
  }
};

/// A polynomial over the integers.
class Polynomial {
public:
  using TermMap = std::map<Monomial, Wide, MonomialOrder>;

  Polynomial() = default;
  Polynomial(Wide Constant) { add({}, Constant); }
  Polynomial(const Monomial &Product, Wide Factor) { add(Product, Factor); }
  static Polynomial of(Symbol S) { return {{S}, 1}; }

  const TermMap &terms() const { return Terms; }
  const TermMap::value_type &leading() const { return *Terms.rbegin(); }
  bool isZero() const { return Terms.empty(); }
  std::optional<Wide> asConstant() const;
  Wide factorOf(const Monomial &Product) const;
  /// The greatest common divisor of the factors; 0 for the zero polynomial.
  Wide content() const;
  bool anySymbol(llvm::function_ref<bool(Symbol)> Test) const;
  bool mentions(Symbol S) const;

  /// The terms that are multiples of Factor * Product, divided by it.
  Polynomial multiplesOf(const Monomial &Product, Wide Factor = 1) const;
  Polynomial replace(Symbol S, const Polynomial &Value) const;

  void add(const Monomial &Product, Wide Factor);
  Polynomial &operator+=(const Polynomial &Other);
  Polynomial &operator-=(const Polynomial &Other) { return *this += -Other; }
  Polynomial operator-() const { return *this * -1; }
  friend Polynomial operator+(Polynomial A, const Polynomial &B) {
    return A += B;
  }
  friend Polynomial operator-(Polynomial A, const Polynomial &B) {
    return A -= B;
  }
  friend Polynomial operator*(const Polynomial &A, const Polynomial &B);
  bool operator==(const Polynomial &Other) const = default;
  bool operator<(const Polynomial &Other) const { return Terms < Other.Terms; }

private:
  TermMap Terms;
};

/// Polynomials that are all at least zero.
using Facts = std::vector<Polynomial>;
/// Holds if any of the alternatives does.
using Condition = std::vector<Facts>;

inline Facts operator+(Facts A, const Facts &B) {
  A.insert(A.end(), B.begin(), B.end());
  return A;
}

inline Wide magnitude(Wide X) { return X < 0 ? -X : X; }
Wide greatestDivisor(Wide X, Wide Y);

} // namespace acccc

#endif
