#ifndef ACCCC_DRIVER_IDENTITY_H
#define ACCCC_DRIVER_IDENTITY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace acccc {

/// Whether a driver of this file name compiles and links C++.
bool namesCxxDriver(llvm::StringRef Name);
/// Whether it stands in for one of PGI's or NVIDIA's compilers.
bool namesPGIDriver(llvm::StringRef Name);

void printHelp(llvm::StringRef Name, llvm::raw_ostream &Out);
/// Also says what this installation can build for. CudaPath may be empty.
void printVersion(llvm::StringRef Name, llvm::StringRef CudaPath,
                  llvm::raw_ostream &Out);

} // namespace acccc

#endif
