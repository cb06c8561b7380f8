#ifndef ACCCC_ANALYSIS_MEASURES_WORDING_H
#define ACCCC_ANALYSIS_MEASURES_WORDING_H

#include "Analysis/Addresses/Ranges.h"
#include "Analysis/Measures/Footprint.h"

namespace acccc {

/// P as a C expression.
std::string textOf(const Polynomial &P,
                   llvm::function_ref<std::string(Symbol)> NameOf);

/// Puts Bytes, whose High is the first byte beyond, into Section's words, as
/// subscripts of A's outermost dimension.
void describe(UsedSection &Section, const Access &A, const Range &Bytes,
              const SymbolTable &Symbols);

} // namespace acccc

#endif
