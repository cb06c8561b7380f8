#include "profile/files/Formats.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

namespace acccc::runtime {
namespace {

std::string processorName() {
  std::ifstream Facts("/proc/cpuinfo");
  for (std::string Line; std::getline(Facts, Line);)
    if (const std::size_t Colon = Line.find(": ");
        Line.starts_with("model name") && Colon != std::string::npos)
      return Line.substr(Colon + 2);
  return "";
}

std::int64_t whole(double Count) {
  constexpr double Most = 9e18;
  return Count > 0 ? std::llround(std::min(Count, Most)) : 0;
}

void printSite(const SiteFigures &Site, TextWriter &Out) {
  const auto Text = [&](const char *Name, const std::string &Value) {
    if (!Value.empty())
      Out << ",\"" << Name << "\":" << asJson(Value);
  };
  const auto Number = [&](const char *Name, std::int64_t Value) {
    if (Value > 0)
      Out << ",\"" << Name << "\":" << Value;
  };
  Out << R"({"kind":)" << asJson(nameOf(Site.Key.Kind));
  Text("file", Site.Key.File);
  Number("line", Site.Key.Line);
  Text("function", Site.Function);
  Text("label", Site.Key.Label);
  Text("device", Site.Key.On.name());
  Number("calls", Site.Calls);
  Number("time", Site.Time);
  Number("iterations", whole(Site.Done.Iterations));
  Number("operations", whole(Site.Done.Operations));
  Number("bytes", whole(Site.Done.Bytes));
  Number("guardFailures", Site.GuardFailures);
  Number("declined", Site.Declined);
  bool HasTransfers = false;
  for (const auto &[What, Totals] : Site.Moved) {
    if (What.second == Traffic::Within)
      continue;
    Out << (HasTransfers ? "," : R"(,"transfers":[)") << R"({"direction":)"
        << asJson(nameOf(What.second));
    HasTransfers = true;
    Text("variable", What.first);
    Number("count", Totals.Count);
    Number("bytes", Totals.Bytes);
    Number("time", Totals.Time);
    Out << "}";
  }
  Out << (HasTransfers ? "]}" : "}");
}

/// The numbers of the sites that did something, by their place in the text. A
/// region that always ran on a device has left an idle one for the host.
std::vector<std::uint32_t> listedSites(const Recording &Run) {
  std::vector<std::uint32_t> Listed;
  for (std::uint32_t At = 0; At < Run.Sites.size(); ++At)
    if (const SiteFigures &Site = Run.Sites[At];
        Site.Calls > 0 || Site.Time > 0 || !Site.Moved.empty())
      Listed.push_back(At);
  std::ranges::sort(Listed, {}, [&](std::uint32_t At) -> const SiteKey & {
    return Run.Sites[At].Key;
  });
  return Listed;
}

/// A lane shows only the innermost of the spans that nest.
void printSpans(const Track &Lane, const std::vector<long> &PlaceOfSite,
                TextWriter &Out) {
  const char *Comma = "";
  Nanoseconds Printed = 0;
  Nanoseconds Now = 0;
  const auto Show = [&](const TimeSpan &Span, Nanoseconds End) {
    const bool IsWhole = Span.Start == Now && Span.End == End;
    if ((End > Now || IsWhole) && PlaceOfSite[Span.Site] >= 0) {
      Out << std::exchange(Comma, ",") << PlaceOfSite[Span.Site] << ","
          << Now - Printed << "," << End - Now;
      Printed = End;
    }
    Now = End;
  };
  std::vector<const TimeSpan *> Open;
  const auto CloseUpTo = [&](Nanoseconds Time) {
    for (; !Open.empty() && Open.back()->End <= Time; Open.pop_back())
      Show(*Open.back(), Open.back()->End);
  };
  for (const TimeSpan &Each : Lane.Spans) {
    CloseUpTo(Each.Start);
    if (!Open.empty())
      Show(*Open.back(), Each.Start);
    Now = Each.Start;
    Open.push_back(&Each);
  }
  CloseUpTo(INT64_MAX);
}

} // namespace

void printProfile(const Recording &Run, TextWriter &Out) {
  Out << R"({"format":"acccc-profile","version":1,"time":)" << Run.Time
      << R"(,"threads":)" << settings().Cores << R"(,"processor":)"
      << asJson(processorName()) << ",\n\"modules\":[";
  const char *Comma = "\n";
  for (const auto &[Path, Build] : Run.Modules)
    Out << std::exchange(Comma, ",\n") << R"({"path":)" << asJson(Path)
        << R"(,"build":)" << asJson(Build) << "}";

  Out << "],\n\"sites\":[";
  std::vector<long> PlaceOfSite(Run.Sites.size(), -1);
  long Place = 0;
  for (const std::uint32_t Site : listedSites(Run)) {
    Out << (Place == 0 ? "\n" : ",\n");
    PlaceOfSite[Site] = Place++;
    printSite(Run.Sites[Site], Out);
  }

  Out << "],\n\"lanes\":[";
  Comma = "\n";
  for (const Track &Lane : Run.Tracks) {
    constexpr const char *Kinds[] = {"thread", "kernels", "copies"};
    const std::string Owner =
        Lane.Kind == Track::Thread ? "" : Lane.On.name() + " ";
    Out << std::exchange(Comma, ",\n") << R"({"name":)"
        << asJson(Owner + Lane.Name) << R"(,"kind":)"
        << asJson(Kinds[Lane.Kind]) << R"(,"spans":[)";
    printSpans(Lane, PlaceOfSite, Out);
    Out << "]}";
  }
  Out << "],\n\"timelinePartial\":" << (Run.IsPartial ? "true" : "false")
      << "}\n";
}

} // namespace acccc::runtime
