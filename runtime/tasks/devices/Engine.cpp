#include "tasks/devices/Engine.h"

#include "cores/Settings.h"
#include "data/HostBuffer.h"
#include "profile/Messages.h"
#include "profile/record/DeviceWork.h"
#include "tasks/Threads.h"
#include "tasks/devices/Bodies.h"

namespace acccc::runtime::tasks {
namespace {

Copy copyOf(const Move &What, const Move::Part &Part) {
  const Copy::Direction Way = What.From == TheHost ? Copy::ToDevice
                              : What.To == TheHost ? Copy::FromDevice
                                                   : Copy::WithinDevice;
  return {.Way = Way,
          .To = Part.Bytes.Low + What.ToShift,
          .From = Part.Bytes.Low + What.FromShift,
          .RowBytes = Part.Bytes.Bytes,
          .Rows = Part.Bytes.Count,
          .ToStride = Part.Bytes.Stride,
          .FromStride = Part.Bytes.Stride,
          .Name = Part.Name,
          .Where = placeOf(What.For)};
}

/// A wrong length should not end in a bare segmentation fault.
void requireMapped(const Move &What) {
  for (const Move::Part &Each : What.Parts)
    if (!isMapped(Each.Bytes.hull()))
      fail(format("%s: the %zu bytes of '%s' reach outside the program's "
                  "memory",
                  describeTask(placeOf(What.For), labelOf(What.For)).c_str(),
                  Each.Bytes.hull().size(), Each.Name));
}

} // namespace

std::size_t Move::bytes() const {
  std::size_t Sum = 0;
  for (const Part &Each : Parts)
    Sum += Each.Bytes.size();
  return Sum;
}

Engine::Unit::Unit(Context &Of)
    : Shared(Of), Own(Of.Target, Of.Kind, Of.Number, Of.Log),
      Server(Of.facts().Server) {}

Engine::Engine(std::span<Context *const> Devices, const Options &Asked,
               Mailbox &Coordinator, Steps &Flow)
    : Coordinator(Coordinator), Flow(Flow), IsDry(Asked.isDry()) {
  for (Context *Each : Devices) {
    const Unit &New = Units.emplace_back(*Each);
    Each->Log.links().addDevice(Each->Number, New.Server);
  }
  if (Asked.Simulated) {
    Virtual.emplace(*Asked.Simulated, Devices.size(), settings().Cores);
    MovedBytes = MovingSeconds * Asked.Simulated->LinkBytesPerSecond;
  }
}

bool Engine::connects(Place From, Place To) {
  if (From == TheHost || To == TheHost || From == To)
    return true;
  const auto [Known, IsNew] = Units[To].Reaches.try_emplace(From);
  if (IsNew)
    Known->second = device(To).Target->reaches(*device(From).Target);
  return Known->second;
}

void Engine::issue(Lane &By, Device &Target, Queue Where,
                   std::function<void()> Work,
                   std::function<std::string()> Describe, const StepPointer &S,
                   Timed Ended) {
  if (!std::exchange(By.HasThread, true))
    startHelperThread([&By] {
      for (;;)
        By.Work.work(std::nullopt);
    });
  ++UnderWay;
  const Completion Done = [this, &By, S, Start = secondsNow(),
                           Describe = std::move(Describe),
                           Ended = std::move(Ended)](const Status &Result) {
    if (Result.failed())
      fail(Describe() + ": " + Result.Message);
    Coordinator.post([=, this, &By, End = secondsNow()] {
      --UnderWay;
      if (Virtual)
        return;
      const double Free = std::exchange(By.LastEnd, End);
      Ended(std::max(0.0, End - std::max(Start, Free)));
      Flow.finish(S);
    });
  };
  By.Work.post([&Target, Where, Done, Work = std::move(Work)] {
    Work();
    Target.whenDone(Where, Done);
  });
}

Copy Engine::counted(const Move &What, const Move::Part &Moved, Queue Where) {
  Copy Part = copyOf(What, Moved);
  Context &On = device(What.To == TheHost ? What.From : What.To);
  const Origin From = On.origin(Origin::Task, Part.Where, acccc_sync);
  const std::size_t Bytes = Part.RowBytes * Part.Rows;
  const bool IsPeer = Part.Way == Copy::WithinDevice && What.From != What.To;
  if (IsPeer)
    On.Log.notifyPeer(From, Part, device(What.From).Number);
  On.Log.notify(From, Part);
  if (isRecording())
    Part.Timed = recordCopy(On.origin(Origin::Task, Part.Where, Where), Part,
                            IsPeer, labelOf(What.For));
  if (!On.Log.isTimed())
    return Part;
  On.Log.count(From, Part, std::nullopt);
  if (IsPeer)
    On.Log.links().addCopy(device(What.From).Number, On.Number, Bytes);
  if (What.IsRelayed)
    On.Log.links().addRelayed(Bytes);
  return Part;
}

void Engine::move(const Move &What, const StepPointer &S) {
  const bool IsDown = What.To == TheHost;
  const bool IsUp = What.From == TheHost;
  const Queue Where = IsDown ? DownloadQueue : IsUp ? UploadQueue : PeerQueue;
  std::vector<Copy> Parts;
  Parts.reserve(What.Parts.size());
  for (const Move::Part &Each : What.Parts)
    Parts.push_back(counted(What, Each, Where));
  if (Virtual)
    Virtual->move(What.From, What.To, What.bytes(), S);
  if (IsDry)
    return;
  Unit &By = Units[IsDown ? What.From : What.To];
  Device &Target = *By.Shared.Target;
  Device *Peer = IsDown || IsUp || What.From == What.To
                     ? nullptr
                     : device(What.From).Target.get();
  issue(
      IsDown ? By.Outputs : By.Inputs, Target, Where,
      [=, &Target, Parts = std::move(Parts)] {
        if (IsUp || IsDown)
          requireMapped(What);
        for (const Copy &Each : Parts)
          if (Peer)
            Target.copyFrom(*Peer, Each, Where);
          else
            Target.copy(Each, Where);
      },
      [For = What.For, Name = What.Parts.front().Name] {
        return describeTask(placeOf(For), labelOf(For)) +
               format(": the copy of '%s'", Name);
      },
      S,
      [this, Bytes = double(What.bytes())](double Seconds) {
        constexpr double Kept = 0.95;
        MovedBytes = (MovedBytes * Kept) + Bytes;
        MovingSeconds = (MovingSeconds * Kept) + Seconds;
      });
}

void Engine::run(const Body &What, Place On, const StepPointer &S) {
  Unit &By = Units[On];
  const Origin From = By.Own.origin(Origin::Task, What.Call.Where, acccc_sync);
  By.Own.Log.startTask(From, What.Call.Label, !What.IsRegions);
  const Timer Recorded =
      isRecording() ? recordTask(From, What.Call.Label, What.Node) : nullptr;
  if (Virtual)
    Virtual->run(On, What.GivenSeconds, S);
  if (IsDry)
    return;
  issue(
      By.Bodies, *By.Own.Target, TaskQueue,
      [What, &By] { runBody(What.Call, What.IsRegions, By.Own); },
      [Where = What.Call.Where, Label = What.Call.Label] {
        return describeTask(Where, Label);
      },
      S,
      [&By, Recorded](double Seconds) {
        constexpr double PerSecond = 1e9;
        By.LastSeconds = Seconds;
        if (const double End = By.Bodies.LastEnd; Recorded)
          Recorded(Nanoseconds((End - Seconds) * PerSecond),
                   Nanoseconds(End * PerSecond));
      });
}

} // namespace acccc::runtime::tasks
