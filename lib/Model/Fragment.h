#ifndef ACCCC_MODEL_FRAGMENT_H
#define ACCCC_MODEL_FRAGMENT_H

#include "Model/Stmt.h"

#include <set>

namespace acccc {

/// Consecutive statements of a region that the model expresses in full; most
/// often the whole region. It is the unit that is planned and replaced by one
/// call. What the model cannot express stays in the user's text, between and
/// around the fragments. Control leaves a fragment only at its end.
struct Fragment {
  /// An identifier, unique in the translation unit, for the generated code.
  std::string Name;
  SourceSpan Where;
  /// The region's directive, and the function that it stands in.
  SourceSpan Directive;
  std::string Function;
  /// The names in the data clauses of the region, and of those around it.
  std::set<std::string> Declared;
  /// The region's `vector_length` and `num_gangs`; 0 unless it has a constant.
  std::int64_t VectorLength = 0;
  std::int64_t Gangs = 0;
  Dialect Spelling = Dialect::Legacy;
  VariablePool Variables;
  Block Body;
};

} // namespace acccc

#endif
