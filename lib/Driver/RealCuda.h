#ifndef ACCCC_DRIVER_REALCUDA_H
#define ACCCC_DRIVER_REALCUDA_H

#include "Frontend/Compile/DeviceOptions.h"
#include "Frontend/Compile/Toolkit.h"

namespace acccc {

/// nvcc and its arguments for a user's `.cu` file, short of what to make of it.
/// Flags are those that Clang would take too.
std::vector<std::string> nvccCommand(const Toolkit &Installed,
                                     llvm::StringRef Source,
                                     llvm::ArrayRef<std::string> Flags);

/// Command is one of those.
llvm::Error compileWithNvcc(const Toolkit &Installed,
                            std::vector<std::string> Command,
                            llvm::StringRef Object,
                            const DeviceOptions &Device);

/// The arguments with which Clang compiles such a file as nvcc would.
std::vector<std::string> realCudaArguments(const Toolkit &Installed,
                                           llvm::StringRef Source,
                                           const DeviceOptions &Device);

} // namespace acccc

#endif
