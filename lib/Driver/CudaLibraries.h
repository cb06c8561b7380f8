#ifndef ACCCC_DRIVER_CUDALIBRARIES_H
#define ACCCC_DRIVER_CUDALIBRARIES_H

#include "Driver/CommandLine.h"

#include <optional>

namespace acccc {

/// What -cuda, -cudalib, -l and `.cu` inputs ask for.
struct CudaLibraries {
  bool Runtime = false;
  /// Such as `cublas`.
  std::vector<std::string> Names;
  /// The values of the `-l` flags for which isCudaLibrary() holds.
  std::vector<std::string> Linked;
};

/// Whether `-lName` means CUDA's runtime, its driver or cuBLAS.
bool isCudaLibrary(llvm::StringRef Name);

/// List is what follows `-cudalib=`. If there is none, all are meant.
llvm::Error parseCudaLibraries(std::optional<llvm::StringRef> List,
                               CudaLibraries &Asked);

/// Adds the Toolkit's headers and libraries to Command, as far as it needs
/// them.
llvm::Error addCudaLibraries(const CudaLibraries &Asked, CommandLine &Command);

} // namespace acccc

#endif
