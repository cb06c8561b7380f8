#include "profile/record/DeviceWork.h"

#include "profile/record/Recorder.h"

#include <utility>

namespace acccc::runtime {
namespace {

DeviceId deviceOf(const Origin &From) {
  return {From.Family, From.DeviceNumber};
}

/// Null if its jumps have kept the region from having a scope.
Activity *regionOf(const Origin &From) {
  Activity *Open = From.What == Origin::Compute ? Activity::region() : nullptr;
  return Open && Open->tally().Key.Line == From.Where.Line ? Open : nullptr;
}

Tally &tallyOf(const Origin &From, const char *Label = "") {
  const Activity *Open = regionOf(From);
  return Open ? Open->tally()
              : ThreadLog::own().tallyOf(siteNameOf(From, Label));
}

} // namespace

SiteName siteNameOf(const Origin &From, const char *Label) {
  // A library call or a flush has only its name to tell it apart.
  if (From.Where.Line == 0)
    return {SiteKind::Data, {}, From.Where.Function, deviceOf(From)};
  const bool IsRegion = From.What == Origin::Compute || From.IsForRegion;
  const SiteKind Kind = IsRegion                    ? SiteKind::Region
                        : From.What == Origin::Task ? SiteKind::Task
                                                    : SiteKind::Data;
  return {Kind, From.Where, Label, deviceOf(From)};
}

void recordRegion(const Origin &From) {
  if (Activity *Open = regionOf(From))
    Open->moveTo(deviceOf(From));
  else
    tallyOf(From).Calls += 1;
}

void recordDevice(const Origin &From, int Rank) {
  if (Rank >= 0)
    Recorder::current()->noteServer(deviceOf(From), Rank);
}

Timer recordLaunch(const Origin &From, const Launch &What) {
  ThreadLog &Log = ThreadLog::own();
  const WorkDone Work = std::exchange(Log.OfNextKernel, {});
  Tally &Kernel = Log.tallyOf(
      {SiteKind::Kernel, What.Where, What.Kernel.c_str(), deviceOf(From)});
  Kernel.Calls += 1;
  Kernel.add(Work);
  if (Activity *Open = regionOf(From))
    Open->addPart(Work);
  else
    tallyOf(From).add(Work);
  return Log.Home.timerFor({DeviceJob::Kernel, deviceOf(From), From.Lane,
                            Kernel.Site, tallyOf(From).Site});
}

Timer recordCopy(const Origin &From, const Copy &What, bool IsPeer,
                 const char *Label) {
  if (From.Family == DeviceKind::Host)
    return nullptr;
  Tally &Cause = tallyOf(From, Label);
  if (From.What == Origin::Call)
    Cause.Calls += 1;
  DeviceJob Job = {DeviceJob::Copy, deviceOf(From), From.Lane, Cause.Site};
  if (Cause.Key.Kind != SiteKind::Task)
    Job.Cause = Cause.Site;
  const Traffic Way = What.Way == Copy::ToDevice     ? Traffic::ToDevice
                      : What.Way == Copy::FromDevice ? Traffic::FromDevice
                      : IsPeer                       ? Traffic::Between
                                                     : Traffic::Within;
  return Recorder::current()->timerFor(Job, What.Name, Way,
                                       What.RowBytes * What.Rows);
}

Timer recordTask(const Origin &From, const char *Label, std::uint32_t Node) {
  Tally &Type = tallyOf(From, Label);
  Type.Calls += 1;
  return Recorder::current()->timerFor({.Kind = DeviceJob::Task,
                                        .On = deviceOf(From),
                                        .Lane = TaskQueue,
                                        .Site = Type.Site,
                                        .Node = Node});
}

} // namespace acccc::runtime
