#ifndef ACCCC_PLAN_VECTORS_STRIDES_H
#define ACCCC_PLAN_VECTORS_STRIDES_H

#include "Analysis/Addresses/Polynomial.h"
#include "Analysis/LoopFacts.h"

namespace acccc {

/// Compares addresses, as polynomials that are exact modulo 2^64.
class Strides {
public:
  /// The bytes by which Address moves when Counter grows by one. Nothing if
  /// they vary with Counter, or if Address reads others of Changing.
  std::optional<Polynomial> along(const Expr &Address, Var Counter,
                                  const VarSet &Changing = {});
  /// The bytes from From to To, if they are a constant.
  std::optional<Wide> between(const Expr &From, const Expr &To);
  /// A polynomial that this object gave, as IndexType.
  Expr valueOf(const Polynomial &P) const;

private:
  Polynomial formOf(const Expr &E);
  Symbol symbolOf(const Expr &E);

  std::vector<Expr> Atoms;
};

/// A load or store.
struct MemoryUse {
  Expr Address;
  Type Ty;
  std::shared_ptr<const Reference> Source = nullptr;
  bool IsStore = false;
  /// Every run of the block makes it, unless a Leave cuts the run short.
  bool IsSure = false;
};

/// B's loads and stores, in the order of the text.
std::vector<MemoryUse> memoryUsesOf(const Block &B);

/// Tells arrays apart, by what the guards around a loop have checked.
class Separation {
public:
  explicit Separation(const Surroundings &Around) : Around(Around) {}

  /// Whether the two, of which one is a store, never meet if proviso() holds.
  bool areApart(const MemoryUse &A, const MemoryUse &B);
  /// A guard may have let two arrays be one. This says that they are not.
  Expr proviso() const;

private:
  const Surroundings &Around;
  std::set<VarSet> Twins;
};

/// Writes B's addresses in terms of counters, in place of the variables that
/// are computed from those.
void spellOutAddresses(Block &B, const Known &AtStart = {});

} // namespace acccc

#endif
