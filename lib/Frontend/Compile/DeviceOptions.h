#ifndef ACCCC_FRONTEND_COMPILE_DEVICEOPTIONS_H
#define ACCCC_FRONTEND_COMPILE_DEVICEOPTIONS_H

#include "Frontend/Options.h"

#include <string>
#include <vector>

namespace acccc {

/// How CUDA text is compiled. None of it changes the text.
struct DeviceOptions {
  /// --cuda-path, or empty.
  std::string CudaPath;
  /// Clang's flags for the processor and the optimisation level, which the
  /// simulated device shares with the host.
  std::vector<std::string> HostFlags;
  /// Compute capabilities, such as 80. Empty for the default.
  std::set<unsigned> Architectures;
  /// Zero for no limit.
  unsigned MaxRegisters = 0;
  bool Fuses = true;
  bool FlushesToZero = false;
  bool FastMath = false;
  bool LineInfo = false;
  bool Debug = false;
  bool KeepsFiles = false;
  bool PrintsResources = false;
  /// The program starts with ACC_TIME on.
  bool Times = false;
};

/// Applies one word of `-gpu=`, once Opts and the CUDA path are final. Gives a
/// warning if the word is left out, and else an empty string.
llvm::Expected<std::string> applyGpuOption(llvm::StringRef Word, Options &Opts,
                                           DeviceOptions &Device);

/// Those that were asked for, or the default ones.
std::set<unsigned> architecturesOf(const DeviceOptions &Device);
/// nvcc's flags for all but the architectures.
std::vector<std::string> nvccFlags(const DeviceOptions &Device);

} // namespace acccc

#endif
