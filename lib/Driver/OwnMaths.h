#ifndef ACCCC_DRIVER_OWNMATHS_H
#define ACCCC_DRIVER_OWNMATHS_H

#include "llvm/Support/Error.h"

namespace acccc {

/// Old programs bring their own `erf` or the like. Other files take it for the
/// C library's, so their regions may call that library's vector version. Only
/// the linked file shows both.
llvm::Error checkOwnMaths(llvm::StringRef Linked);

} // namespace acccc

#endif
