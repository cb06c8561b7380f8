#ifndef ACCCC_DRIVER_COMMANDLINE_H
#define ACCCC_DRIVER_COMMANDLINE_H

#include "Frontend/Compile/DeviceOptions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace acccc {

/// The user's arguments, sorted by who reads them.
struct CommandLine {
  /// For Clang's driver, with our defaults and without the program's name.
  std::vector<std::string> Clang;
  /// For the plugin action.
  std::vector<std::string> Frontend;
  /// What the plugin action will make of those.
  Options Opts;
  DeviceOptions Device;
  /// The `.cu` files among Clang's arguments.
  std::vector<std::string> CudaSources;
  /// For the linker, after all else.
  std::vector<std::string> Libraries;
  std::vector<std::string> Warnings;
  bool WantsHelp = false;
  bool WantsVersion = false;
};

/// Name is the driver's file name. Response files must be expanded already.
llvm::Expected<CommandLine>
parseCommandLine(llvm::StringRef Name, llvm::ArrayRef<const char *> Arguments);

} // namespace acccc

#endif
