#ifndef ACCCC_DRIVER_KERNELCALLS_H
#define ACCCC_DRIVER_KERNELCALLS_H

#include "Frontend/Compile/Tools.h"

namespace acccc {

/// A task calls a kernel with no `<<<...>>>`, which CUDA's grammar refuses.
struct ConfiguredSources {
  /// They make Clang read copies in place of the files with such calls, in
  /// which each has a configuration that the front end knows.
  std::vector<std::string> Flags;
  std::vector<ScratchFile> Files;
};

/// Finds the calls by a parse of the host's half, with Clang's Arguments. Other
/// errors are left for the compile to report.
llvm::Expected<ConfiguredSources>
configureKernelCalls(llvm::ArrayRef<std::string> Arguments);

} // namespace acccc

#endif
