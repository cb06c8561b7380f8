#ifndef ACCCC_ANALYSIS_MEASURES_FOOTPRINT_H
#define ACCCC_ANALYSIS_MEASURES_FOOTPRINT_H

#include "Analysis/LoopFacts.h"

namespace acccc {

/// Bytes that a loop reads, or writes, by way of one base.
struct UsedSection {
  /// One of the accesses.
  std::shared_ptr<const Reference> Source;
  Expr Base;
  bool IsWritten = false;
  /// The loop may stop short of the bounds, which may even lie outside the
  /// array.
  bool IsLoose = true;
  /// Unless this holds, the section is empty and its bounds mean nothing.
  Expr When = boolean(true);
  /// From Base; High is the first byte beyond. Null if they cannot be found.
  Expr Low;
  Expr High;
  /// Not null if loose bounds were narrowed to their array: whether by any.
  Expr IsCut;
  /// Not null if the loop writes all of so many rows from Low, and no more.
  Expr RowBytes;
  Expr Stride;
  Expr Rows;
  /// The bounds hold only once Inspection has run, which reads memory.
  bool IsIrregular = false;
  Block Inspection;
  /// The first and last subscript, and their count, in the user's words.
  std::string First = "?";
  std::string Last = "?";
  std::string Count = "?";
  unsigned InnerDimensions = 0;
};

/// All the memory that a loop reaches, apart from its own storage.
struct Footprint {
  /// Computes the bounds, or leaves to the label that was given.
  Block Bounds;
  std::vector<UsedSection> Sections;
  /// The base of each access; null for a pointer that changes in the loop.
  std::map<const Reference *, Expr> Bases;
  /// Goes over what those pointers reach.
  Block Spans;
  /// Accesses by way of such pointers that no code can foresee.
  std::vector<std::shared_ptr<const Reference>> Lost;
};

/// Gives the code for the addresses from Low up to High.
using SpanNote = llvm::function_ref<Stmt(const Reference &, bool IsWritten,
                                         const Expr &Low, const Expr &High)>;

/// Gives each load and store a Reference of its own, to be known by.
void distinguishAccesses(Stmt &Loop);

/// Loop is a For. Without Note, nothing is inspected.
Footprint findFootprint(const Stmt &Loop, unsigned Fail,
                        const AnalysisSetting &Setting, SpanNote Note = {});

} // namespace acccc

#endif
