#ifndef ACCCC_FRONTEND_DATA_HOSTDATA_H
#define ACCCC_FRONTEND_DATA_HOSTDATA_H

#include "Frontend/AttachedDirective.h"

namespace acccc {

/// What gives the items of a `host_data` construct their device addresses.
struct DeviceNames {
  /// They go at the start of a block around its statement.
  std::string Declarations;
  /// The uses that those do not shadow, and what takes the place of each.
  std::vector<std::pair<clang::SourceRange, std::string>> Replacements;
};

/// Handle is the variable that has the runtime's directive, or null.
DeviceNames nameDeviceAddresses(const AttachedDirective &HostData,
                                const std::string &Handle,
                                const DirectiveIndex &Index, bool IsCXX);

} // namespace acccc

#endif
