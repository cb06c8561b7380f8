#ifndef ACCCC_FRONTEND_NOTATION_STUDY_H
#define ACCCC_FRONTEND_NOTATION_STUDY_H

#include "Frontend/Notation/Overlap.h"

#include <set>

namespace acccc::notation {

/// The size of a section that fits in a few vector registers.
struct VectorSize {
  std::int64_t Length;
  std::int64_t ElementBytes;

  auto operator<=>(const VectorSize &) const = default;
};

/// What is true of an array statement or a reduction in all its instantiations.
struct Facts {
  /// Some instantiation was seen, and with it the types.
  bool IsTyped = false;
  /// It calls a function that may have effects, or accesses a volatile.
  bool HasCalls = false;
  /// It stores what may be a pointer, or part of one.
  bool MayMovePointers = false;
  /// An operand with no rank has effects.
  bool HasScalarEffects = false;
  /// It reads and stores places that may repeat.
  bool UpdatesScattered = false;
  Overlap Overlaps;
  /// Empty unless every instantiation can work on whole vectors.
  std::set<VectorSize> VectorSizes;
  /// The operands with no rank that must not be copied.
  std::set<std::pair<clang::SourceLocation, clang::SourceLocation>> Referenced;
};

/// Adds what one instantiation shows, or a template itself if IsDependent. It
/// checks each `__sec_implicit_index` too.
void study(const Nodes &Expressions, const Shape &Whole, bool IsDependent,
           Shapes &All, Facts &Into);

} // namespace acccc::notation

#endif
