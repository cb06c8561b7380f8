// What a worker does for tasks that may run on a device.

#include "api/Runtime.h"
#include "profile/Messages.h"
#include "tasks/Worker.h"
#include "tasks/devices/Coordinator.h"
#include "tasks/devices/Needs.h"

namespace acccc::runtime::tasks {
namespace {

[[noreturn]] void refuse(const Task &T, const std::string &Why) {
  fail(describeTask(placeOf(*T.Site), labelOf(*T.Site)) + ": " + Why);
}

/// Gives whether it has a version that can run there.
bool keepOnHost(Offer &Of) {
  for (const int Kind : {acccc_on_host, acccc_by_regions}) {
    const auto Found = std::ranges::find(Of.Versions, Kind, &Version::Kind);
    Of.HostVersion = int(Found - Of.Versions.begin());
    if (Found != Of.Versions.end())
      return true;
  }
  return false;
}

/// Regions move to the host by the rules for any region.
void requireHost(const Task &T, bool SuitsHost, bool NamesHost) {
  const std::string Why = Runtime::get().whyNoDevice();
  if (!SuitsHost)
    refuse(T, "it needs a device, and there is none: " +
                  (Why.empty() ? "ACC_DEVICE, NX_GPUS or a fork rules them out"
                               : Why));
  if (!NamesHost && !Why.empty() && !Runtime::get().mayUseHost())
    refuse(T,
           "there is no device to run on: " + Why +
               "\nacccc: note: set ACC_DEVICE=host, or add multicore to -ta");
}

/// Each place would update a copy of its own.
void takeTurns(Task &T) {
  for (Access &Each : T.Accesses.all())
    if (Each.Kind == acccc_concurrent ||
        (!Each.isWeak() && Each.Kind >= acccc_reduction)) {
      Each.Kind |= Access::TakesTurns;
      T.Traits |= IsCommutative;
    }
}

/// Small results do better in the few large copies of a flush.
void noteResults(Task &T, std::set<Rows> &Results) {
  constexpr std::size_t LeastBytes = 64 << 10;
  for (const Access &Each : T.Accesses.all())
    if (const Item Own = itemOf(Each);
        Own.Writes && !Each.isWeak() && Each.RowBytes * Each.Rows >= LeastBytes)
      Results.insert(Own.Bytes);
}

} // namespace

[[gnu::noinline]] void Worker::chooseWays(Task &New) {
  Offer &Offered = *New.Offered;
  const auto IsForHost = [](const Version &V) {
    return V.Kind == acccc_on_host;
  };
  const bool WantsDevice = !std::ranges::all_of(Offered.Versions, IsForHost);
  const bool SuitsHost = keepOnHost(Offered);
  if (!WantsDevice)
    return;
  const Coordinator *Devices = Coordinator::get();
  if (!Devices) {
    requireHost(New, SuitsHost,
                std::ranges::any_of(Offered.Versions, IsForHost));
    return;
  }
  // The data of a final task is on the host, where it stays if it can.
  if (Running->IsFinal && SuitsHost)
    return;
  if (Devices->isCaller())
    refuse(New, "a destructor of a capture, or an 'onready' call, cannot wait "
                "for a device");
  if (const Item *Shared = sharedWithAncestor(Offered, *Running->Self)) {
    if (std::ranges::none_of(Offered.Versions, IsForHost))
      refuse(New, format("a device cannot write '%s' while a task around it "
                         "has that as 'concurrent'; make it 'weakconcurrent'",
                         Shared->Name));
    return;
  }
  takeTurns(New);
  New.Traits |= MayLeaveHost;
  if (!isInTask() && !Running->IsFinal)
    noteResults(New, Results);

  if (!Running->IsFinal)
    return;
  std::atomic<bool> HasRun = false;
  Everyone.Devices.load()->runAtOnce(New, *Running->Self, HasRun);
  waitFor({.Flag = &HasRun, .Helps = false});
  flush();
}

void Worker::runCallback(Task &T) {
  if (T.has(HasCallback))
    runAsPlainCode(*T.Callback);
  T.Traits &= ~HasCallback;
}

void Worker::runAndPassOn(Task &T) {
  run(T);
  settle();
  passOn();
}

/// Each result gets a reader on the host, with no body. So it starts on its way
/// back once its last writer has ended, while the other tasks still run.
[[gnu::noinline]] void Worker::fetchResults() {
  if (isInTask() || Running->IsFinal)
    return;
  for (const Rows &Each : std::exchange(Results, {})) {
    Task &Reader = open(nullptr, HasOffer, 0);
    Reader.Offered = new Offer{
        .Copies = {{.Bytes = Each, .Writes = false, .Name = "(result)"}}};
    Reader.Accesses.add() = {Each.Low, Each.Bytes, Each.Stride,
                             std::uint32_t(Each.Count), acccc_in};
    submit(Reader);
  }
}

/// After a `noflush`, the program may have freed what it left on a device.
void Worker::waitAtEnd() {
  if (Running->CreatedAtNoFlush != Running->Created)
    waitAndFlush();
}

[[gnu::noinline]] void Worker::flush() {
  Coordinator *Devices = Everyone.Devices;
  if (!Devices || Devices->isCaller())
    return;
  std::atomic<bool> IsBack = false;
  Devices->flush(*Running->Self, IsBack);
  waitFor({.Flag = &IsBack});
}

} // namespace acccc::runtime::tasks
