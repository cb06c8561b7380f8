#ifndef ACCCC_ANALYSIS_GUARDS_INSPECTOR_H
#define ACCCC_ANALYSIS_GUARDS_INSPECTOR_H

#include "Analysis/Addresses/Ranges.h"

namespace acccc {

/// Answers what depends on the content of memory, with code that runs just the
/// address calculations of a nest. It skips each loop in which an address only
/// moves by a fixed step. The answers are symbols for a guard to compute.
class Inspector {
public:
  /// Code is what N describes. With PartsRows, the rows in tables of pointers
  /// take the place of the root's iterations.
  Inspector(const Block &Code, Nest &N, VariablePool &Variables,
            bool PartsRows = false)
      : Code(Code), N(N), Variables(Variables), PartsRows(PartsRows) {}

  /// The range of the offset of A, whose base does not vary.
  std::optional<Range> rangeOf(const Access &A);

  /// Bytes from Low to High, inclusive, that any iteration may touch.
  struct Area {
    Range Addresses;
    bool IsWritten;
  };
  /// A claim that is at least zero just if no iteration touches what another
  /// writes. Gives nothing if finding out would cost as much as the nest.
  std::optional<Polynomial>
  findNoConflict(const std::vector<const Access *> &Accesses,
                 const std::vector<Area> &Areas);

  /// Gives code for an address and its least and greatest further offsets.
  using Observer =
      llvm::function_ref<Block(const Expr &, const Expr &, const Expr &)>;
  /// Code that shows Note all that A touches.
  std::optional<Block> forEachSpan(const Access &A, Observer Note) {
    return observe(A, skippableLoops(A), Note, {});
  }

private:
  LoopMask skippableLoops(const Access &A) const;
  std::optional<Block> observe(const Access &A, LoopMask Skipped, Observer Note,
                               const VarSet &Results);
  bool isIndependentOfStores(const Block &Sliced) const;
  Expr ownerOf(const Access &A, LoopMask Skipped) const;
  std::optional<Block> noteSpans(const Access &A, Var Spans);

  const Block &Code;
  Nest &N;
  VariablePool &Variables;
  bool PartsRows;
};

} // namespace acccc

#endif
