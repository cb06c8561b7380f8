#include "profile/record/Recorder.h"

#include "profile/Messages.h"
#include "profile/Objects.h"
#include "profile/record/Activity.h"

#include <acccc/directives.h>

#include <filesystem>
#include <unistd.h>

namespace acccc::runtime {
namespace {

std::string buildOf(const Object &Module) {
  std::string Digits;
  if (const auto Notes = Module.notes(ELF_NOTE_GNU, NT_GNU_BUILD_ID);
      !Notes.empty())
    for (const unsigned char Byte : Notes.front()) {
      Digits += "0123456789abcdef"[Byte / 16];
      Digits += "0123456789abcdef"[Byte % 16];
    }
  return Digits;
}

/// They are read within the loader's walk, so that none is unloaded meanwhile.
decltype(Recording::Modules) loadedModules() {
  decltype(Recording::Modules) All;
  dl_iterate_phdr(
      [](dl_phdr_info *Info, std::size_t, void *Out) {
        const Object Each = {Info->dlpi_name,
                             Info->dlpi_addr,
                             {Info->dlpi_phdr, Info->dlpi_phnum}};
        // The kernel's own has no file.
        if (Each.Path.empty() || Each.Path.find('/') != std::string::npos)
          static_cast<decltype(All) *>(Out)->emplace_back(Each.Path,
                                                          buildOf(Each));
        return 0;
      },
      &All);
  return All;
}

std::string pathOf(const std::string &Name) {
  std::error_code Ignored;
  return Name.empty() ? std::filesystem::read_symlink("/proc/self/exe", Ignored)
                      : std::filesystem::absolute(Name, Ignored);
}

std::string trackName(DeviceJob::Class Kind, Queue Lane, Traffic Way) {
  constexpr const char *Ways[] = {"copies in", "copies out",
                                  "copies from other devices", "copies within"};
  std::string Name = Kind == DeviceJob::Task     ? "tasks"
                     : Kind == DeviceJob::Kernel ? "kernels"
                                                 : Ways[int(Way)];
  if (Lane == acccc_sync)
    return Name;
  if (Lane < TaskQueue || Lane > PeerQueue)
    return Name + format(", queue %ld", Lane);
  return Lane == TaskQueue && Kind != DeviceJob::Task ? Name + " in tasks"
         : Kind == DeviceJob::Copy                    ? Name + " for tasks"
                                                      : Name;
}

} // namespace

Recorder *&Recorder::current() {
  static Recorder *Only = nullptr;
  return Only;
}

const std::pair<const SiteKey, std::uint32_t> &
Recorder::enrol(const SiteName &Name) {
  std::unique_lock Guard(Lock);
  const auto [Entry, IsNew] = Numbers.try_emplace(
      {Name.Where.File, Name.Where.Line, Name.Kind, Name.Label, Name.On},
      Sites.size());
  if (IsNew)
    Sites.push_back({.Key = Entry->first, .Function = Name.Where.Function});
  Guard.unlock();
  // Its library may be unloaded before the end.
  if (IsNew && (Name.Kind == SiteKind::Region || Name.Kind == SiteKind::Task))
    noteModules();
  return *Entry;
}

void Recorder::noteModules() {
  const auto Loaded = loadedModules();
  const std::scoped_lock Guard(Lock);
  for (const auto &[Name, Build] : Loaded)
    if (KnownModules.emplace(Name, Build).second)
      Modules.emplace_back(pathOf(Name), Build);
}

ThreadLog &Recorder::lendLog() {
  const bool IsMain = gettid() == getpid();
  const std::scoped_lock Guard(Lock);
  if (IsMain || Vacant.empty())
    return Logs.emplace_back(*this, IsMain);
  ThreadLog &Used = *Vacant.back();
  Vacant.pop_back();
  return Used;
}

void Recorder::takeBack(ThreadLog &Log) {
  // It may have left by pthread_exit, and its stack is no longer to be trusted.
  if (Log.Current || Log.IsMain)
    return;
  const std::scoped_lock Guard(Lock);
  Vacant.push_back(&Log);
}

void Recorder::noteServer(DeviceId On, int Rank) {
  const std::scoped_lock Guard(Lock);
  Servers[On] = Rank;
}

bool Recorder::addSpan(const DeviceJob &Job, Traffic Way, TimeSpan Span) {
  if (Job.Kind != DeviceJob::Copy)
    Sites[Job.Site].Time += Span.End - Span.Start;
  if (Job.Cause)
    Sites[*Job.Cause].Time += Span.End - Span.Start;
  // A program may name any number of queues.
  return Budget >= 0 &&
         Tracks.try_emplace({Job.On, Job.Kind, Job.Lane, Way}, Budget)
             .first->second.add(Span);
}

Timer Recorder::timerFor(const DeviceJob &Job) {
  return [this, Job](Nanoseconds Start, Nanoseconds End) {
    const std::scoped_lock Guard(Lock);
    addSpan(Job, {}, {Start, End, Job.Site, Job.Node});
  };
}

Timer Recorder::timerFor(const DeviceJob &Job, const char *Variable,
                         Traffic Way, std::size_t Bytes) {
  const std::scoped_lock Guard(Lock);
  auto &Entry = *Sites[Job.Site].Moved.try_emplace({Variable, Way}).first;
  ++Entry.second.Count;
  Entry.second.Bytes += std::int64_t(Bytes);
  return [=, this, &Entry](Nanoseconds Start, Nanoseconds End) {
    const std::scoped_lock Later(Lock);
    Entry.second.Time += End - Start;
    if (addSpan(Job, Way, {Start, End, Job.Site, std::uint32_t(Copies.size())}))
      Copies.push_back({&Entry.first, Bytes});
  };
}

void Recorder::addThreads(Recording &Out) const {
  std::vector<Ticks> OnHost(Sites.size());
  const Ticks Now = Clock.now();
  int Others = 0;
  for (const ThreadLog &Log : Logs) {
    for (const Tally *Each = Log.newestTally(); Each; Each = Each->Older) {
      SiteFigures &Sum = Out.Sites[Each->Site];
      const Ticks Since = Each->Since;
      OnHost[Each->Site] +=
          Each->Time + (Since != 0 && Since < Now ? Now - Since : 0);
      Sum.Calls += Each->Calls;
      Sum.Done += {Each->Iterations, Each->Operations, Each->Bytes};
      Sum.GuardFailures += Each->GuardFailures;
      Sum.Declined += Each->Declined;
    }
    std::vector<TimeSpan> Spans = Log.Spans.all();
    if (Spans.empty())
      continue;
    for (TimeSpan &Each : Spans) {
      Each.Start = Clock.timeOfTick(Each.Start);
      Each.End = Clock.timeOfTick(Each.End);
    }
    arrangeSpans(Spans, /*MayNest=*/true);
    Out.Tracks.insert(
        Log.IsMain ? Out.Tracks.begin() : Out.Tracks.end(),
        {.Kind = Track::Thread,
         .Name = Log.IsMain ? "main thread" : format("thread %d", ++Others),
         .Spans = std::move(Spans)});
  }
  // Asynchronous work takes the device longer than the host.
  for (std::size_t Site = 0; Site < Sites.size(); ++Site)
    Out.Sites[Site].Time =
        std::max(Out.Sites[Site].Time, Clock.lengthOf(OnHost[Site]));
}

void Recorder::addDevices(Recording &Out) const {
  for (const auto &[Key, Line] : Tracks) {
    const auto &[On, Kind, Lane, Way] = Key;
    std::vector<TimeSpan> Spans = Line.all();
    for (TimeSpan &Each : Spans) {
      Each.Start = Clock.timeOfSteady(Each.Start);
      Each.End = Clock.timeOfSteady(Each.End);
    }
    arrangeSpans(Spans, /*MayNest=*/false);
    Out.Tracks.push_back(
        {Kind == DeviceJob::Copy ? Track::Copies : Track::Kernels, On,
         trackName(Kind, Lane, Way), std::move(Spans)});
  }
}

Recording Recorder::finish() {
  Activity::closeAll();
  noteModules();
  const std::scoped_lock Guard(Lock);
  Recording Out{.Time = Clock.calibrate(),
                .Modules = Modules,
                .Sites = {Sites.begin(), Sites.end()},
                .Copies = Copies,
                .Servers = Servers};
  addThreads(Out);
  addDevices(Out);
  Out.IsPartial = Budget < 0;
  // Other threads may have gone on meanwhile.
  for (const Track &Each : Out.Tracks)
    for (const TimeSpan &Span : Each.Spans)
      Out.Time = std::max(Out.Time, Span.End);
  return Out;
}

} // namespace acccc::runtime
