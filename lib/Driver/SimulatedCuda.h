#ifndef ACCCC_DRIVER_SIMULATEDCUDA_H
#define ACCCC_DRIVER_SIMULATEDCUDA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace acccc {

/// The folder with the simulated device's <cuda_runtime.h>.
std::string simulatedCudaHeaders();

/// Compiles a user's `.cu` file for the simulated device. Clang reads it as
/// CUDA, twice. The device's half is retargeted to the host's processor and
/// linked as a module, which the host's half embeds as its fat binary.
llvm::Error compileSimulatedCuda(llvm::StringRef Source, llvm::StringRef Object,
                                 llvm::ArrayRef<std::string> Flags);

} // namespace acccc

#endif
