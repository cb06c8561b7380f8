#ifndef ACCCC_DRIVER_CUDAINPUTS_H
#define ACCCC_DRIVER_CUDAINPUTS_H

#include "Driver/CudaSource.h"
#include "Frontend/Compile/Tools.h"

namespace acccc {

/// What became of the user's own `.cu` files.
struct CudaObjects {
  /// The objects that only a link needs.
  std::vector<ScratchFile> Temporaries;
  /// There was no other input, and there is no link.
  bool IsAllDone = false;
};

/// The flags that change what code means, and that nvcc lacks.
std::vector<std::string> flagsLostOnCudaSources(const CommandLine &Command);

/// Compiles each `.cu` input. Its object takes its place among Clang's
/// arguments if they ask for a link; otherwise it is taken out.
llvm::Expected<CudaObjects> compileCudaSources(CommandLine &Command,
                                               JobRunner Run);

} // namespace acccc

#endif
