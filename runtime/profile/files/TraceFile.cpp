#include "profile/Messages.h"
#include "profile/files/Formats.h"

#include <algorithm>

namespace acccc::runtime {
namespace {

/// Where a task starts and ends in the trace, for the arrows.
struct TaskPlaces {
  struct Slice {
    std::size_t Track = 0;
    Nanoseconds Start = -1;
  };
  Slice First;
  Slice Last;
};

class TracePrinter {
public:
  TracePrinter(const Recording &Run, const NumberedGraph &Graph,
               TextWriter &Out)
      : Run(Run), Graph(Graph), Out(Out), Tasks(Graph.Tasks.size() + 1) {
    for (const SiteFigures &Site : Run.Sites) {
      Names.push_back(R"("name":)" + asJson(titleOf(Site)) + R"(,"cat":)" +
                      asJson(nameOf(Site.Key.Kind)));
      Places.push_back(R"("file":)" + asJson(Site.Key.File) +
                       format(R"(,"line":%d)", Site.Key.Line));
    }
  }

  /// Some readers stop at the first member that they do not know.
  void print() {
    Out << "{\"traceEvents\":[\n";
    nameProcess({});
    for (std::size_t Number = 0; Number < Run.Tracks.size(); ++Number)
      printTrack(Number);
    printArrows();
    Out << "\n],\n"
        << R"("displayTimeUnit":"ns","otherData":{"format":"acccc-trace",)"
        << R"("version":1,"timelinePartial":)"
        << (Run.IsPartial ? "true" : "false") << "}}\n";
  }

private:
  void nameProcess(DeviceId On) {
    const auto [Entry, IsNew] = Processes.try_emplace(On, Processes.size() + 1);
    if (!IsNew)
      return;
    const auto Server = Run.Servers.find(On);
    const std::string Name =
        On.name() + (Server == Run.Servers.end()
                         ? ""
                         : format(" on rank %d", Server->second));
    Out << (Entry->second == 1 ? "" : ",\n")
        << R"({"ph":"M","name":"process_name","pid":)" << Entry->second
        << R"(,"args":{"name":)" << asJson(Name) << "}}";
  }

  /// A thread with a process's number would count as that one's main thread.
  void open(const char *Phase, std::size_t Number) {
    constexpr std::size_t FirstThread = 10'000;
    Out << ",\n{\"ph\":\"" << Phase << R"(","pid":)"
        << Processes.at(Run.Tracks[Number].On) << R"(,"tid":)"
        << FirstThread + Number << ",";
  }

  void microseconds(const char *Member, Nanoseconds Time) {
    const char Fraction[] = {'.',
                             char('0' + (Time / 100 % 10)),
                             char('0' + (Time / 10 % 10)),
                             char('0' + (Time % 10)),
                             ',',
                             0};
    Out << "\"" << Member << "\":" << Time / 1000 << Fraction;
  }

  /// A reader may round each number down by a nanosecond, and then drops the
  /// slices that no longer nest. So each ends a little early.
  void printTrack(std::size_t Number) {
    const Track &Lane = Run.Tracks[Number];
    nameProcess(Lane.On);
    open("M", Number);
    Out << R"("name":"thread_name","args":{"name":)" << asJson(Lane.Name)
        << "}}";
    std::vector<Nanoseconds> Ends;
    for (const TimeSpan &Span : Lane.Spans) {
      while (!Ends.empty() && Ends.back() <= Span.Start)
        Ends.pop_back();
      Ends.push_back(Span.End);
      const Nanoseconds Margin = 2 * std::ssize(Ends);
      open("X", Number);
      microseconds("ts", Span.Start);
      microseconds("dur",
                   std::max<Nanoseconds>(Span.End - Span.Start - Margin, 0));
      if (Lane.Kind == Track::Copies)
        describeCopy(Span);
      else
        describeWork(Span, Number);
      Out << "}}";
    }
  }

  void describeCopy(const TimeSpan &Span) {
    const auto &[What, Bytes] = Run.Copies[Span.Detail];
    Out << R"("name":)" << asJson(What->first.empty() ? "copy" : What->first)
        << R"(,"cat":"copy","args":{)" << Places[Span.Site]
        << R"(,"direction":)" << asJson(nameOf(What->second)) << R"(,"bytes":)"
        << Bytes;
  }

  void describeWork(const TimeSpan &Span, std::size_t Number) {
    Out << Names[Span.Site] << R"(,"args":{)" << Places[Span.Site];
    const std::uint32_t Task = Span.Detail < Graph.NumberOfNode.size()
                                   ? Graph.NumberOfNode[Span.Detail]
                                   : 0;
    if (Task == 0)
      return;
    Out << R"(,"task":)" << Task;
    Tasks[Task].Last = {Number, Span.Start};
    if (Tasks[Task].First.Start < 0)
      Tasks[Task].First = Tasks[Task].Last;
  }

  void printArrows() {
    constexpr std::size_t MostArrows = 100'000;
    std::size_t Count = 0;
    for (const auto &[Later, Earlier, IsWeak] : Graph.Dependences) {
      const TaskPlaces::Slice From = Tasks[Earlier].Last;
      const TaskPlaces::Slice To = Tasks[Later].First;
      if (IsWeak || From.Start < 0 || To.Start <= From.Start)
        continue;
      if (++Count > MostArrows)
        return;
      for (const auto &[Phase, At] :
           {std::pair("s", From), std::pair("f", To)}) {
        open(Phase, At.Track);
        microseconds("ts", At.Start);
        Out << R"("name":"dependence","cat":"dependence","bp":"e","id":)"
            << Count << "}";
      }
    }
  }

  const Recording &Run;
  const NumberedGraph &Graph;
  TextWriter &Out;
  /// For each site, members of its events and of their arguments.
  std::vector<std::string> Names;
  std::vector<std::string> Places;
  std::map<DeviceId, std::size_t> Processes;
  std::vector<TaskPlaces> Tasks;
};

} // namespace

std::string titleOf(const SiteFigures &Site) {
  const SiteKey &Key = Site.Key;
  if (!Key.Label.empty() && Key.Kind != SiteKind::Kernel)
    return Key.Label;
  return (Key.Kind == SiteKind::Task ? ""
                                     : nameOf(Key.Kind) + std::string(" ")) +
         Site.Function + format(":%d", Key.Line);
}

void printTrace(const Recording &Run, const NumberedGraph &Graph,
                TextWriter &Out) {
  TracePrinter(Run, Graph, Out).print();
}

} // namespace acccc::runtime
