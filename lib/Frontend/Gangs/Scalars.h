#ifndef ACCCC_FRONTEND_GANGS_SCALARS_H
#define ACCCC_FRONTEND_GANGS_SCALARS_H

#include "Frontend/Gangs/Construct.h"

namespace acccc::gangs {

/// The scalars that are firstprivate because no clause says otherwise. Warns
/// where the program seems to count on their being shared.
std::vector<const clang::VarDecl *> implicitCopies(const Construct &C,
                                                   Diagnoser &Diags);

/// Whether a function that the construct calls, and that can be seen, names V.
bool isNamedByCallee(const Construct &C, const clang::VarDecl *V);

} // namespace acccc::gangs

#endif
