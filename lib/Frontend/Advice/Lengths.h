#ifndef ACCCC_FRONTEND_ADVICE_LENGTHS_H
#define ACCCC_FRONTEND_ADVICE_LENGTHS_H

#include "Frontend/Advice/Advising.h"

namespace acccc::advice {

/// The type of the elements that V is, holds or points to; else null.
clang::QualType elementsOf(Declared V);

/// Finds how many elements a clause just before Anchor should name.
class Lengths {
public:
  Lengths(const Outline &Text, Node Anchor) : Text(Text), Anchor(Anchor) {}

  /// From V's declaration, or from its one allocation.
  std::optional<std::string> allocated(Declared V) const;
  /// One number for all of Arrays, from the clauses or the loops in Anchor.
  std::optional<std::string> used(llvm::ArrayRef<Declared> Arrays) const;
  std::optional<std::string> of(Declared V) const {
    const std::optional<std::string> Whole = allocated(V);
    return Whole ? Whole : used(V);
  }

private:
  /// The value that V was last given before Anchor, if there is just one.
  const clang::Expr *onlyValueOf(Declared V) const;
  /// The factors of Bytes other than the size of Element.
  std::vector<const clang::Expr *>
  countIn(std::vector<const clang::Expr *> Bytes,
          clang::QualType Element) const;
  /// E as text, if it still gives at Anchor what it gave where it stands.
  std::optional<std::string> textAtAnchor(const clang::Expr *E) const;

  const Outline &Text;
  Node Anchor;
};

/// `0:n`, or `0:n-1` where sections end at their last index.
std::string boundsFor(llvm::StringRef Length, bool HasLastIndices);

} // namespace acccc::advice

#endif
