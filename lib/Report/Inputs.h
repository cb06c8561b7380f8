#ifndef ACCCC_REPORT_INPUTS_H
#define ACCCC_REPORT_INPUTS_H

#include "Report/Binary.h"
#include "Report/Profile.h"

#include <optional>

namespace acccc {

/// The files that a report is made from.
struct ReportInputs {
  /// The one that was named, and then its shared libraries that have feedback.
  std::vector<Binary> Binaries;
  std::optional<ProfileRecord> Profile;
  /// Where else to look for sources.
  std::vector<std::string> SourceFolders;
  /// On libraries that could not be read.
  std::vector<std::string> Notices;
};

/// Reads a program, its libraries, and a profile unless that path is empty.
llvm::Expected<ReportInputs> readInputs(llvm::StringRef Program,
                                        llvm::StringRef Profile);

} // namespace acccc

#endif
