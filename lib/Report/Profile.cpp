#include "Report/Profile.h"

#include "Feedback/Document.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace acccc {

// LLVM finds these by the namespace of their arguments.

static bool fromJSON(const json::Value &V, TransferRecord &Out, json::Path P) {
  return Members(V, P)("variable", Out.Variable)("direction", Out.Direction)(
             "count", Out.Count)("bytes", Out.Bytes)("time", Out.Time)
      .ok();
}

static bool fromJSON(const json::Value &V, SiteRecord &Out, json::Path P) {
  return Members(V, P)("kind", Out.Kind)("file", Out.File)("line", Out.Line)(
             "function", Out.Function)("label", Out.Label)(
             "device", Out.Device)("calls", Out.Calls)("time", Out.Time)(
             "iterations", Out.Iterations)("operations", Out.Operations)(
             "bytes", Out.Bytes)("guardFailures", Out.GuardFailures)(
             "declined", Out.Declined)("transfers", Out.Transfers)
      .ok();
}

static bool fromJSON(const json::Value &V, ModuleRecord &Out, json::Path P) {
  return Members(V, P)("path", Out.Path)("build", Out.Build).ok();
}

static bool fromJSON(const json::Value &V, LaneRecord &Out, json::Path P) {
  std::vector<std::int64_t> Numbers;
  if (!Members(V, P)("name", Out.Name)("kind", Out.Kind)("spans", Numbers).ok())
    return false;
  bool IsSound = Numbers.size() % 3 == 0;
  std::int64_t Now = 0;
  for (size_t At = 0; IsSound && At < Numbers.size(); At += 3) {
    const std::int64_t Site = Numbers[At];
    const std::int64_t Gap = Numbers[At + 1];
    SpanRecord Span{.Time = Numbers[At + 2], .Site = std::uint32_t(Site)};
    IsSound = isUInt<32>(Site) && Gap >= 0 && Span.Time >= 0 &&
              !AddOverflow(Now, Gap, Span.Start) &&
              !AddOverflow(Span.Start, Span.Time, Now);
    Out.Spans.push_back(Span);
  }
  if (!IsSound)
    P.field("spans").report("expected sites, gaps and lengths");
  return IsSound;
}

static bool fromJSON(const json::Value &V, ProfileRecord &Out, json::Path P) {
  if (!Members(V, P)("time", Out.Time)("threads", Out.Threads)(
           "processor", Out.Processor)("modules", Out.Modules)(
           "sites", Out.Sites)("lanes", Out.Lanes)("timelinePartial",
                                                   Out.IsTimelinePartial)
           .ok())
    return false;
  for (const LaneRecord &Lane : Out.Lanes)
    if (any_of(Lane.Spans, [&](const SpanRecord &Span) {
          return Span.Site >= Out.Sites.size();
        })) {
      P.field("lanes").report("a span of an unknown site");
      return false;
    }
  return true;
}

Expected<ProfileRecord> parseProfile(StringRef Text) {
  if (Text.starts_with("{\"traceEvents\""))
    return createStringError(
        "it is a trace, for Perfetto; ACCCC_PROFILE writes a profile");
  return readDocument<ProfileRecord>(Text, "acccc-profile", 1);
}

} // namespace acccc
