#ifndef ACCCC_FRONTEND_GANGS_SHARING_H
#define ACCCC_FRONTEND_GANGS_SHARING_H

#include "Frontend/Gangs/Construct.h"

namespace acccc::gangs {

/// A construct is compiled as one gang, whose loops all threads share. So where
/// a loop is independent only because each gang has its own array, the array
/// becomes private to the loop, or else the loop loses its assertion.
/// So it does if a gang's scalar, from a clause or in Implicit, carries a
/// value.
void settleGangState(const Construct &C,
                     llvm::ArrayRef<const clang::VarDecl *> Implicit,
                     Remarks &Out);

/// Has the construct run once for each gang if the program could tell that it
/// did not. Gives their number as an expression then, and else nothing.
std::string repeatForGangs(const Construct &C, bool HasDevice);

} // namespace acccc::gangs

#endif
