#ifndef ACCCC_ANALYSIS_GUARDS_COLUMNS_H
#define ACCCC_ANALYSIS_GUARDS_COLUMNS_H

#include "Analysis/Study.h"

namespace acccc {

/// A claim that is at least zero if A and B, seen as rows of one length, use
/// different columns, as do two blocks of a matrix that stand side by side.
/// Gives nothing if they have no such rows.
std::optional<Polynomial> useDifferentColumns(const Array &A, const Array &B,
                                              Study &S);

} // namespace acccc

#endif
