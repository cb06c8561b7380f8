#ifndef ACCCC_REPORT_PROFILE_H
#define ACCCC_REPORT_PROFILE_H

#include "llvm/Support/Error.h"

#include <vector>

namespace acccc {

// What ACCCC_PROFILE wrote: see docs/formats.md. Times are in nanoseconds.

/// The copies of one variable, in one direction, that one site caused.
struct TransferRecord {
  std::string Variable;
  /// "to-device", "from-device" or "between-devices".
  std::string Direction;
  std::int64_t Count = 0;
  std::int64_t Bytes = 0;
  std::int64_t Time = 0;
};

struct SiteRecord {
  /// "region"; "loop" for a shared loop and "kernel" for a device's, whose time
  /// is part of a region's; "task"; or "data" for a directive or call that only
  /// moves data.
  std::string Kind;
  std::string File;
  unsigned Line = 0;
  std::string Function;
  /// A task's label, or a kernel's name.
  std::string Label;
  /// "host", or as "sim:0", "nvidia:1".
  std::string Device;
  std::int64_t Calls = 0;
  /// By the wall clock. For tasks, the sum over all threads.
  std::int64_t Time = 0;
  std::int64_t Iterations = 0;
  /// Floating-point operations, and bytes loaded and stored, as the compiler
  /// counts them. Zero if unknown.
  double Operations = 0;
  double Bytes = 0;
  /// Calls that ran as written since a run-time check failed.
  std::int64_t GuardFailures = 0;
  /// Calls that ran as written since there was too little work.
  std::int64_t Declined = 0;
  std::vector<TransferRecord> Transfers;

  bool isPartOfRegion() const { return Kind == "loop" || Kind == "kernel"; }
};

/// A time for which a thread or a device's queue was busy.
struct SpanRecord {
  /// From the program's start.
  std::int64_t Start = 0;
  std::int64_t Time = 0;
  /// Its place in ProfileRecord::Sites.
  std::uint32_t Site = 0;
};

struct LaneRecord {
  std::string Name;
  /// "thread", "kernels" or "copies".
  std::string Kind;
  /// By their start. They do not overlap.
  std::vector<SpanRecord> Spans;
};

/// The program, or one of its shared libraries.
struct ModuleRecord {
  std::string Path;
  /// The linker's build ID, in hexadecimal. Empty if it has none.
  std::string Build;
};

struct ProfileRecord {
  std::int64_t Time = 0;
  unsigned Threads = 0;
  /// The processor's model name.
  std::string Processor;
  /// The program comes first.
  std::vector<ModuleRecord> Modules;
  std::vector<SiteRecord> Sites;
  std::vector<LaneRecord> Lanes;
  /// The lanes hold only some of the spans, since there were too many.
  bool IsTimelinePartial = false;
};

llvm::Expected<ProfileRecord> parseProfile(llvm::StringRef Text);

} // namespace acccc

#endif
