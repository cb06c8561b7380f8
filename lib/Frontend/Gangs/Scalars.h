#ifndef ACCCC_FRONTEND_GANGS_SCALARS_H
#define ACCCC_FRONTEND_GANGS_SCALARS_H

#include "Frontend/Gangs/Construct.h"

namespace acccc::gangs {

/// The scalars that are firstprivate because no clause says otherwise. Warns
/// where the program seems to count on their being shared.
std::vector<const clang::VarDecl *> implicitCopies(const Construct &C,
                                                   Diagnoser &Diags);

/// Whether the code outside the loops could tell a gang's copy of the
/// construct's own reduction variable from the original.
bool startsFromIdentity(const Construct &C, const ClauseItem &Reduction);

/// Whether a function that the construct calls, and that can be seen, names V.
bool isNamedByCallee(const Construct &C, const clang::VarDecl *V);

} // namespace acccc::gangs

#endif
