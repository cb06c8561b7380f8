#include "profile/Profile.h"

#include "profile/Callbacks.h"
#include "profile/Messages.h"

#include <acccc/directives.h>

#include <algorithm>
#include <cstdio>

namespace acccc::runtime {
namespace {

const char *nameOf(Origin::Kind What) {
  constexpr const char *Names[] = {"compute region", "data region",
                                   "update directive", "library call", "task"};
  return Names[What];
}

std::string withCommas(long Number) {
  std::string Text = std::to_string(Number);
  for (long At = std::ssize(Text) - 3; At > 0; At -= 3)
    Text.insert(At, ",");
  return Text;
}

std::string times(long Count) {
  return withCommas(Count) + (Count == 1 ? " time" : " times");
}

std::string microseconds(long Nanoseconds) {
  return withCommas(Nanoseconds / 1000);
}

std::string spell(const std::array<unsigned, 3> &Shape) {
  std::string Text = std::to_string(Shape[0]);
  if (Shape[1] > 1 || Shape[2] > 1)
    Text += format("x%u", Shape[1]);
  if (Shape[2] > 1)
    Text += format("x%u", Shape[2]);
  return Text;
}

unsigned long volume(const std::array<unsigned, 3> &Shape) {
  return 1UL * Shape[0] * Shape[1] * Shape[2];
}

} // namespace

void Profile::printLine(const char *Verb, const Origin &From, const Site &Where,
                        const std::string &Details) {
  static thread_local const int Thread = ++Threads;
  const std::string Lane = From.Lane == acccc_sync || From.Lane < INT_MIN
                               ? ""
                               : format(" queue=%ld", From.Lane);
  std::fprintf(stderr,
               "%s  file=%s function=%s line=%d device=%d threadid=%d%s%s\n",
               Verb, Where.File, Where.Function, Where.Line, From.DeviceNumber,
               Thread, Lane.c_str(), Details.c_str());
}

Profile::Construct &Profile::constructOf(const Origin &From) {
  return Functions[{From.Where.File, From.Where.Function, From.DeviceNumber}]
                  [{From.Where.Line, From.What}];
}

void Profile::reach(const Origin &From) {
  if (!IsTimed)
    return;
  const std::scoped_lock Guard(Lock);
  ++constructOf(From).Reached;
}

void Profile::enter(const Origin &From) {
  if (settings().notifies(OfConstructs))
    printLine(format("Enter %s", nameOf(From.What)).c_str(), From, From.Where,
              "");
  reach(From);
}

void Profile::leave(const Origin &From) {
  if (settings().notifies(OfConstructs))
    printLine(format("Leave %s", nameOf(From.What)).c_str(), From, From.Where,
              "");
  if (From.What == Origin::Data)
    reach(From);
}

void Profile::notify(const Origin &From, const Copy &What) {
  if (settings().notifies(OfTransfers) && What.Way != Copy::WithinDevice)
    printLine(
        What.Way == Copy::ToDevice ? "upload CUDA data" : "download CUDA data",
        From, What.Where,
        format(" variable=%s bytes=%zu", What.Name, What.RowBytes * What.Rows));
}

void Profile::notify(const Origin &From, const Launch &What) {
  if (settings().notifies(OfLaunches))
    printLine("launch CUDA kernel", From, What.Where,
              format(" num_gangs=%lu num_workers=%u vector_length=%u grid=%s "
                     "block=%s",
                     volume(What.Grid), What.Block[1] * What.Block[2],
                     What.Block[0], spell(What.Grid).c_str(),
                     spell(What.Block).c_str()));
}

void Profile::notifyFallback(const Origin &From, const Site &Where,
                             const char *Name) {
  if (settings().notifies(OfLaunches))
    printLine("fall back to host", From, Where,
              Name ? format(" variable=%s", Name) : " check=failed");
}

void Profile::notifyPeer(const Origin &From, const Copy &What, int Sender) {
  if (settings().notifies(OfTransfers))
    printLine("peer CUDA data", From, What.Where,
              format(" from=%d variable=%s bytes=%zu", Sender, What.Name,
                     What.RowBytes * What.Rows));
}

void Profile::startTask(const Origin &From, const char *Label,
                        bool IsHostCode) {
  if (settings().notifies(OfLaunches))
    printLine("start task", From, From.Where,
              *Label ? format(" label=%s", Label) : "");
  reach(From);
  const std::scoped_lock Guard(Lock);
  Kernels += IsHostCode ? 1 : 0;
}

void Profile::notifyWait(const Origin &From) {
  if (settings().notifies(OfWaits))
    printLine("wait", From, From.Where, "");
}

void Profile::notifyMemory(const Origin &From, const char *Verb,
                           const char *Name, std::size_t Bytes,
                           std::uintptr_t OnHost, DeviceAddress OnDevice) {
  if (hasCallbacks())
    announceMemory(From, std::string_view(Verb) == "free",
                   {Name, Bytes, OnHost, OnDevice});
  if (settings().notifies(OfAllocations))
    printLine(format("%s CUDA data", Verb).c_str(), From, From.Where,
              format(" variable=%s bytes=%zu", Name, Bytes));
}

void Profile::count(const Origin &From, const Copy &What, Time Taken) {
  if (What.Way == Copy::WithinDevice)
    return;
  const bool IsUp = What.Way == Copy::ToDevice;
  Carried.addCopy(IsUp ? Links::Host : From.DeviceNumber,
                  IsUp ? From.DeviceNumber : Links::Host,
                  What.RowBytes * What.Rows);
  const std::scoped_lock Guard(Lock);
  (IsUp ? BytesToDevice : BytesFromDevice) += What.RowBytes * What.Rows;
  constructOf(From)
      .Activities[{What.Where.Line, IsUp ? Upload : Download, ""}]
      .add(Taken);
}

void Profile::count(const Origin &From, const Launch &What, Time Taken) {
  const std::scoped_lock Guard(Lock);
  ++Kernels;
  Activity &Launches =
      constructOf(From).Activities[{What.Where.Line, Kernel, What.Kernel}];
  Launches.add(Taken);
  Launches.Shape = format("grid: [%s]  block: [%s]", spell(What.Grid).c_str(),
                          spell(What.Block).c_str());
}

void Profile::Activity::add(Time Taken) {
  ++Count;
  if (!Taken)
    return;
  const long Nanoseconds = Taken->count();
  Total += Nanoseconds;
  Least = Timed++ == 0 ? Nanoseconds : std::min(Least, Nanoseconds);
  Most = std::max(Most, Nanoseconds);
}

void Profile::Activity::printTimes() const {
  if (Timed > 0)
    std::fprintf(
        stderr, "            elapsed time(us): total=%s max=%s min=%s avg=%s\n",
        microseconds(Total).c_str(), microseconds(Most).c_str(),
        microseconds(Least).c_str(), microseconds(Total / Timed).c_str());
}

void Profile::Construct::print(int Line, Origin::Kind What) const {
  // The copies of a flush belong to no directive that is counted.
  if (What != Origin::Task || Reached != 0)
    std::fprintf(stderr, "    %d: %s reached %s\n", Line, nameOf(What),
                 times(Reached).c_str());
  for (const auto &[Key, Each] : Activities) {
    const auto &[At, Done, Name] = Key;
    if (Done == Kernel)
      std::fprintf(stderr, "        %d: kernel launched %s\n            %s\n",
                   At, times(Each.Count).c_str(), Each.Shape.c_str());
    else
      std::fprintf(stderr, "        %d: data %s transfers: %s\n", At,
                   Done == Upload ? "copyin" : "copyout",
                   withCommas(Each.Count).c_str());
    Each.printTimes();
  }
}

void Profile::printTable() {
  if (!IsTimed)
    return;
  const std::scoped_lock Guard(Lock);
  std::fflush(stdout);
  std::fputs("\nAccelerator Kernel Timing data\n", stderr);
  for (const auto &[Key, Constructs] : Functions) {
    long Total = 0;
    for (const auto &[Place, Each] : Constructs)
      for (const auto &[What, Done] : Each.Activities)
        Total += Done.Total;
    const auto &[File, Name, Number] = Key;
    std::fprintf(stderr, "%s\n  %s  NVIDIA  devicenum=%d\n    time(us): %s\n",
                 File.c_str(), Name.c_str(), Number,
                 microseconds(Total).c_str());
    for (const auto &[Place, Each] : Constructs)
      Each.print(Place.first, Place.second);
  }
  Carried.print();
  std::fprintf(stderr,
               "total: %lu kernels, %lu bytes to device, %lu bytes from "
               "device\n",
               Kernels, BytesToDevice, BytesFromDevice);
}

} // namespace acccc::runtime
