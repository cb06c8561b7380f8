#ifndef ACCCC_DRIVER_CUDASOURCE_H
#define ACCCC_DRIVER_CUDASOURCE_H

#include "Driver/CommandLine.h"

namespace acccc {

/// One of the user's `.cu` files. The flags are for Clang and nvcc alike.
struct CudaSource {
  std::string Path;
  std::string Object;
  std::vector<std::string> Flags;
  /// -MD and its kin.
  std::vector<std::string> DependencyFlags;
};

/// Runs Clang's jobs with the front end. Gives false once it has said why.
using JobRunner = llvm::function_ref<bool(const CommandLine &)>;

/// A file that creates tasks goes through the front end, and so through Clang.
/// For a real GPU, any other goes to nvcc.
llvm::Error compileCudaSource(const CudaSource &Source,
                              const CommandLine &Command, JobRunner Run);

} // namespace acccc

#endif
