#ifndef ACCCC_EMIT_MULTICORE_H
#define ACCCC_EMIT_MULTICORE_H

#include "Plan/Plan.h"

namespace acccc {

/// Prints a plan's routines as static functions with OpenMP and SIMD pragmas.
/// The text is valid in every mode of C and C++. It needs <acccc/generated.h>
/// before it, and none of the user's macros.
///
/// The entry returns int. It takes a shared parameter, or one of address type,
/// as `void *`, and any other as the C type of its size and kind.
std::string emitMulticore(const Plan &P);

} // namespace acccc

#endif
