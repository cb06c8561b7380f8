#ifndef ACCCC_DRIVER_CUDALIBRARIES_H
#define ACCCC_DRIVER_CUDALIBRARIES_H

#include "Driver/CommandLine.h"

#include <optional>

namespace acccc {

/// What -cuda, -cudalib and `.cu` inputs ask for.
struct CudaLibraries {
  bool Runtime = false;
  /// Such as `cublas`.
  std::vector<std::string> Names;
};

/// List is what follows `-cudalib=`. If there is none, all are meant.
llvm::Error parseCudaLibraries(std::optional<llvm::StringRef> List,
                               CudaLibraries &Asked);

/// Clang's flags for the headers and the libraries. They go after the inputs.
llvm::Expected<std::vector<std::string>>
cudaLibraryFlags(const CudaLibraries &Asked, const CommandLine &Command);

} // namespace acccc

#endif
