#ifndef ACCCC_ANALYSIS_ADDRESSES_SYMBOLS_H
#define ACCCC_ANALYSIS_ADDRESSES_SYMBOLS_H

#include "Analysis/Addresses/Polynomial.h"
#include "Model/Stmt.h"

#include <deque>

namespace acccc {

/// Bounds that are known while compiling. They saturate far beyond any type.
struct Interval {
  static constexpr Wide Far = Wide(1) << 120;
  Wide Low = -Far;
  Wide High = Far;

  static Interval of(Type Ty);
};

/// Bit d stands for the loop at depth d of a nest, whose root has depth 0.
using LoopMask = std::uint64_t;
inline LoopMask loopBit(size_t Depth) {
  return LoopMask(1) << std::min<size_t>(Depth, 63);
}

struct SymbolInfo {
  enum Class : std::uint8_t {
    /// Value, evaluated on entry to the nest.
    Parameter,
    /// Counts the iterations of a loop.
    Counter,
    /// Nothing is known of it but its bounds.
    Opaque,
    /// Operands[0] / Operands[1], a positive constant, rounded towards zero.
    Quotient,
    /// The lesser or greater of two Operands that do not vary.
    Least,
    Greatest,
    /// What is left of a Quotient's dividend, or one of Cases.
    Derived,
  };
  struct Case {
    Polynomial Value;
    Facts When;
  };

  Class Kind = Opaque;
  /// The loops that it changes with. Without any, a guard can compute it.
  LoopMask Varies = 0;
  Interval Static;
  Expr Value;
  std::vector<Polynomial> Operands;
  /// It equals one of these, if there are any.
  std::vector<Case> Cases;
  /// What else holds wherever it has a value.
  Facts Holds;
  /// Bounds in terms of older symbols, for finding ranges.
  std::vector<Polynomial> Lowers;
  std::vector<Polynomial> Uppers;
  /// Cases and Holds leave it just one value.
  bool IsExact = true;
  /// It is the address of a Storage inside the nest.
  bool IsLocal = false;
  /// For a Parameter that takes work to find: what runs before Value.
  Block Inspection;
};

/// The integers that the analysis of one loop nest speaks of.
class SymbolTable {
public:
  Symbol add(SymbolInfo Info);
  SymbolInfo &operator[](Symbol S) { return All[S]; }
  const SymbolInfo &operator[](Symbol S) const { return All[S]; }
  Symbol next() const { return All.size(); }

  /// Equal expressions give one symbol. A 64-bit value is read as signed.
  Symbol parameter(const Expr &Value);
  Polynomial quotient(const Polynomial &Dividend, Wide Divisor,
                      const Facts &Given = {});
  /// These two take polynomials that do not vary.
  Polynomial least(const Polynomial &A, const Polynomial &B,
                   const Facts &Given = {});
  Polynomial greatest(const Polynomial &A, const Polynomial &B,
                      const Facts &Given = {});

  LoopMask varies(const Polynomial &P) const;
  /// The terms of P that vary.
  Polynomial varyingPart(const Polynomial &P) const;
  bool isExact(const Polynomial &P) const;
  Interval intervalOf(const Polynomial &P) const;
  /// A quick test that P is at least zero; false means unknown.
  bool proves(const Polynomial &P, const Facts &Given) const;

private:
  bool proves(const Polynomial &P, const Facts &Given, unsigned Steps,
              unsigned &Fuel) const;
  Symbol remember(SymbolInfo Info);

  std::deque<SymbolInfo> All;
  std::multimap<std::size_t, Symbol> Parameters;
  std::map<std::pair<SymbolInfo::Class, std::vector<Polynomial>>, Symbol> Made;
};

} // namespace acccc

#endif
