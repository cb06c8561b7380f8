#ifndef ACCCC_FRONTEND_DATA_RESTRICTIONS_H
#define ACCCC_FRONTEND_DATA_RESTRICTIONS_H

#include "Frontend/Diagnoser.h"
#include "Frontend/Lower/Region.h"

namespace acccc {

/// Reports what OpenACC forbids of a directive's data clauses, and warns of the
/// modifiers that the target has no use for. Function is null outside one.
void checkDataClauses(const AttachedDirective &Directive,
                      const clang::FunctionDecl *Function, const Options &Opts,
                      Diagnoser &Diags);

} // namespace acccc

#endif
