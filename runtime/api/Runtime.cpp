#include "api/Runtime.h"

#include "devices/remote/start/Job.h"
#include "profile/Messages.h"
#include "profile/record/DeviceWork.h"

#include <cstdlib>
#include <unistd.h>
#include <utility>

namespace acccc::runtime {
namespace {

/// Reports the errors of work that nothing waited for.
void finishWork() {
  for (Context *Each : Runtime::get().known())
    Each->Work.wait(Each->Work.endOfAll());
}

/// Runs after the program's own exit handlers, which may still hold regions.
__attribute__((destructor)) void printTimes() {
  Runtime::get().profile().printTable();
}

} // namespace

TaskScope::TaskScope(Context &On, Queue Where)
    : On(On), Where(Where),
      Outer(std::exchange(Runtime::thread(), {&On, On.Number, Where, Where})) {}

TaskScope::~TaskScope() {
  On.Work.order(Where, On.Work.endOfAll());
  Runtime::thread() = Outer;
}

Runtime &Runtime::get() {
  static Runtime &Only = *new Runtime;
  return Only;
}

ThreadState &Runtime::thread() {
  static thread_local ThreadState State;
  return State;
}

void Runtime::notice(const acccc_module &Module) {
  if (Module.cuda || Module.sim)
    notice(Module.cuda != nullptr, Module.sim != nullptr,
           Module.has_host_code != 0);
}

void Runtime::notice(bool ForNvidia, bool ForSim, bool ForHost) {

  const std::scoped_lock Guard(Lock);
  const bool IsFirst = !Nvidia.IsBuiltFor && !Simulated.IsBuiltFor;
  Nvidia.IsBuiltFor |= ForNvidia;
  Simulated.IsBuiltFor |= ForSim;
  MayUseHost &= ForHost;
  // The host was chosen only for want of kernels.
  if (IsFirst && !IsDefaultAskedFor)
    Default = nullptr;
}

Runtime::Family &Runtime::seek(DeviceKind Kind) {
  const bool IsReal = Kind == DeviceKind::Nvidia;
  Family &F = IsReal ? Nvidia : Simulated;
  if (!F.IsBuiltFor)
    F.WhyNone = format("the program was not built with -ta=%s",
                       IsReal ? "nvidia" : "sim");
  if (!F.IsBuiltFor || std::exchange(F.WasSought, true))
    return F;
  std::vector<std::unique_ptr<Device>> Found;
  F.WhyNone = remote::findDevices(Kind, Found).Message;
  for (std::unique_ptr<Device> &Each : Found)
    F.Devices.push_back(std::make_unique<Context>(std::move(Each), Kind,
                                                  int(F.Devices.size()), Log));
  for (const std::unique_ptr<Context> &Each : F.Devices)
    if (isRecording() && remote::job())
      recordDevice(Each->origin(Origin::Call, {}, acccc_sync),
                   Each->facts().Server);
  // Registered after the driver's own handlers, so that it runs before them.
  if (!Found.empty())
    std::atexit(finishWork);
  return F;
}

Runtime::Family &Runtime::bestFamily() {
  if (settings().Kind == DeviceKind::Simulated)
    return seek(DeviceKind::Simulated);
  Family &Real = seek(DeviceKind::Nvidia);
  const bool InsistsOnReal =
      Real.IsBuiltFor && settings().Kind == DeviceKind::Nvidia;
  if (!Real.Devices.empty() || InsistsOnReal || !Simulated.IsBuiltFor)
    return Real;
  return seek(DeviceKind::Simulated);
}

Context &Runtime::chooseDefault() {
  if (settings().Kind == DeviceKind::Host)
    return Host;
  const Family &F = bestFamily();
  const std::size_t Number = settings().DeviceNumber;
  if (Number < F.Devices.size())
    return *F.Devices[Number];
  if (!F.Devices.empty())
    fail(ErrorCode::DeviceUnavailable, {},
         format("ACC_DEVICE_NUM is %zu, but the devices are numbered from 0 "
                "to %zu",
                Number, F.Devices.size() - 1));
  if (!MayUseHost)
    fail(ErrorCode::DeviceTypeUnavailable, {},
         format("there is no device to run on: %s\nacccc: note: set "
                "ACC_DEVICE=host, or add multicore to -ta",
                F.WhyNone.c_str()));
  if (settings().Kind)
    warn(format("the device that was asked for is not there: %s; the host is "
                "used",
                F.WhyNone.c_str()));
  return Host;
}

Context &Runtime::current() {
  if (Context *Chosen = thread().Chosen)
    return *Chosen;
  if (Context *Known = Default)
    return *Known;
  const std::scoped_lock Guard(Lock);
  if (!Default)
    Default = &chooseDefault();
  return *Default;
}

Context *Runtime::deviceFor(const acccc_module &Module, const Site &Where) {
  if (!Default)
    notice(Module);
  Context &On = current();
  if (On.Kind == DeviceKind::Host)
    return nullptr;
  static thread_local bool IsCounted = false;
  if (!std::exchange(IsCounted, true))
    ++Threads;
  if (On.Kind == DeviceKind::Nvidia ? Module.cuda : Module.sim) {
    On.start();
    return &On;
  }
  if (On.holdsMemory())
    fail(Where, "this file was not built for the device that holds the "
                "program's data; give all files the same -ta");
  return nullptr;
}

void Runtime::choose(Context &Device) {
  thread().Chosen = &Device;
  Device.Target->makeCurrent();
  if (Device.Kind != DeviceKind::Host)
    thread().Number = Device.Number;
  // Other threads follow the first, until they choose for themselves.
  if (gettid() != getpid())
    return;
  const std::scoped_lock Guard(Lock);
  Default = &Device;
  IsDefaultAskedFor = true;
}

std::span<const std::unique_ptr<Context>> Runtime::accelerators() {
  const std::scoped_lock Guard(Lock);
  return bestFamily().Devices;
}

std::string Runtime::whyNoDevice() {
  const std::scoped_lock Guard(Lock);
  return settings().Kind == DeviceKind::Host || !bestFamily().Devices.empty()
             ? ""
             : bestFamily().WhyNone;
}

bool Runtime::mayUseHost() {
  const std::scoped_lock Guard(Lock);
  return MayUseHost;
}

std::vector<Context *> Runtime::known() {
  const std::scoped_lock Guard(Lock);
  std::vector<Context *> All;
  for (const Family *F : {&Nvidia, &Simulated})
    for (const std::unique_ptr<Context> &Each : F->Devices)
      All.push_back(Each.get());
  return All;
}

} // namespace acccc::runtime
