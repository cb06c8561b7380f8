#ifndef ACCCC_REPORT_FINDINGS_H
#define ACCCC_REPORT_FINDINGS_H

#include "Feedback/Record.h"
#include "Report/Profile.h"

#include <optional>

namespace acccc {

/// One of the user's files, with all that is known about its lines.
struct FileFindings {
  /// As the compiler was given it.
  std::string Name;
  enum class State : std::uint8_t { Same, Changed, Missing, Unknown };
  /// How the file on the disk compares with the one that was compiled.
  State Now = State::Unknown;
  /// The bytes on the disk, in any encoding. Empty if it is missing.
  std::string Text;
  /// By line.
  std::vector<RemarkRecord> All;
  std::vector<RegionRecord> Regions;
  std::vector<CodeRecord> Code;
  /// Places in ProfileRecord::Sites.
  std::vector<size_t> Sites;
};

/// What all the profile's threads can do at best, per second.
struct Peaks {
  double Operations = 0;
  double Bytes = 0;
  /// Where the figures come from, as a sentence.
  std::string Origin;
};

/// A program's stored feedback, joined with its profile. The text and the page
/// are views of this.
struct Findings {
  std::string Program;
  /// What the reader must know first: that a source has changed, or that the
  /// profile is from another build.
  std::vector<std::string> Notices;
  /// The hottest first.
  std::vector<FileFindings> Files;
  std::optional<ProfileRecord> Profile;
  std::optional<Peaks> Roofs;
};

} // namespace acccc

#endif
