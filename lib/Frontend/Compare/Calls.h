#ifndef ACCCC_FRONTEND_COMPARE_CALLS_H
#define ACCCC_FRONTEND_COMPARE_CALLS_H

#include "Frontend/Lower/Region.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace acccc {

/// Under --autocompare, puts the sequential run ahead of Call and the
/// comparison after it, and adds their routines to Generated. Call tries the
/// plans, and may be empty.
std::string withComparison(const std::string &Call, llvm::ArrayRef<Plan> Plans,
                           LoweredFragment &Fragment, const Options &Opts,
                           const clang::LangOptions &Language,
                           std::string &Generated, Remarks &Out);

/// Under --autocompare, warns of the loops that run in parallel as written.
/// Their remarks are among those from First on.
void warnOfUncompared(const Options &Opts, std::size_t First, Remarks &Out);

} // namespace acccc

#endif
