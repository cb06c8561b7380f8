#ifndef ACCCC_FRONTEND_COMPILE_MODULE_H
#define ACCCC_FRONTEND_COMPILE_MODULE_H

#include "Frontend/Compile/DeviceOptions.h"

namespace acccc {

/// Compiles Kernels, which may be empty, for each device of Opts. Gives C text
/// that defines `acccc_this_module` with the images in it. Name is that of the
/// kernels' file, for messages and for `-gpu=keep`.
llvm::Expected<std::string> buildModule(llvm::StringRef Kernels,
                                        llvm::StringRef Name,
                                        const Options &Opts,
                                        const DeviceOptions &Device);

/// What --emit writes in place of that text.
std::string moduleRequirement();

} // namespace acccc

#endif
