#ifndef ACCCC_DRIVER_REALCUDA_H
#define ACCCC_DRIVER_REALCUDA_H

#include "Frontend/Compile/DeviceOptions.h"
#include "Frontend/Compile/Toolkit.h"

namespace acccc {

/// Compiles a user's `.cu` file. Flags are those that Clang would take too.
llvm::Error compileWithNvcc(const Toolkit &Installed,
                            std::vector<std::string> Flags,
                            llvm::StringRef Source, llvm::StringRef Object,
                            const DeviceOptions &Device);

/// The arguments with which Clang compiles such a file as nvcc would.
std::vector<std::string> realCudaArguments(const Toolkit &Installed,
                                           llvm::StringRef Source,
                                           const DeviceOptions &Device);

} // namespace acccc

#endif
