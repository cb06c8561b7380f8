#ifndef ACCCC_DRIVER_SIMULATEDCUDA_H
#define ACCCC_DRIVER_SIMULATEDCUDA_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace acccc {

/// The folder with the simulated device's <cuda_runtime.h>.
std::string simulatedCudaHeaders();

/// The arguments with which Clang reads a user's `.cu` file for the simulated
/// device. No Toolkit is used, even if there is one.
std::vector<std::string> simulatedCudaArguments(llvm::StringRef Source);

/// Runs Clang, or acccc, with these arguments.
using Compiler = llvm::function_ref<llvm::Error(std::vector<std::string>)>;

/// Compiles such a file, with those arguments and more. Clang reads it as CUDA,
/// twice. The device's half is retargeted to the host's processor and linked as
/// a module, which the host's half embeds as its fat binary.
llvm::Error compileSimulatedCuda(std::vector<std::string> Arguments,
                                 llvm::StringRef Object, Compiler ForHost);

} // namespace acccc

#endif
