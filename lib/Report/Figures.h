#ifndef ACCCC_REPORT_FIGURES_H
#define ACCCC_REPORT_FIGURES_H

#include "llvm/ADT/StringRef.h"

namespace acccc {

/// Three digits and a unit, as "1.25 ms".
std::string spellTime(double Nanoseconds);
/// The same with a decimal prefix, as "40.0 MB" for the unit "B".
std::string spellAmount(double Amount, llvm::StringRef Unit);
/// In full, as "1,000 calls" for the noun "call".
std::string spellCount(std::int64_t Count, llvm::StringRef Noun);

} // namespace acccc

#endif
