#include "devices/sim/SimulatedDevice.h"

#include "devices/sim/Faults.h"
#include "profile/Messages.h"
#include "profile/record/Clock.h"

namespace acccc::runtime::sim {

bool SimulatedDevice::release(DeviceAddress Start) {
  const std::size_t Bytes = Storage.release(Start);
  Work.dropMarks({Start, Bytes});
  return Bytes != 0;
}

void SimulatedDevice::markInUse(DeviceAddress Start, std::size_t Bytes,
                                bool IsInUse, Queue Where) {
  Storage.expectMark(Start, Bytes, IsInUse);
  Work.pushMark(Where, {Start, Bytes}, [=, this] {
    Storage.mark(Start, Bytes, IsInUse);
    return Status();
  });
}

Status SimulatedDevice::checkRow(std::uintptr_t Start, std::size_t Bytes,
                                 bool IsOnDevice, const char *Role) const {
  constexpr std::uintptr_t FirstPage = 4096;
  if (!IsOnDevice && std::intptr_t(Start) < std::intptr_t(FirstPage))
    return {format("%s, %zu bytes at 0x%zx, is not in this process's memory",
                   Role, Bytes, Start)};
  if (IsOnDevice ? Storage.allows(Start, Bytes) : !Storage.owns(Start))
    return {};
  const std::string Why = IsOnDevice ? Storage.describe(Start, Bytes)
                                     : "in device memory, not on the host";
  return {
      format("%s, %zu bytes at 0x%zx, is %s", Role, Bytes, Start, Why.c_str())};
}

Status SimulatedDevice::copyNow(const Copy &What, SimulatedDevice *Target,
                                SimulatedDevice *Source) {
  for (SimulatedDevice *End : {Target, Source})
    if (End)
      End->Storage.inUse();
  const Pause Moving;
  for (std::size_t Row = 0; Row < What.Rows && What.RowBytes; ++Row) {
    const std::uintptr_t To = What.To + Row * What.ToStride;
    const std::uintptr_t From = What.From + Row * What.FromStride;
    Status Result = (Target ? Target : this)
                        ->checkRow(To, What.RowBytes, Target != nullptr,
                                   "the target of a copy");
    if (!Result.failed())
      Result = (Source ? Source : this)
                   ->checkRow(From, What.RowBytes, Source != nullptr,
                              "the source of a copy");
    if (Result.failed())
      return Result;
    std::memmove(reinterpret_cast<void *>(To),
                 reinterpret_cast<const void *>(From), What.RowBytes);
  }
  return {};
}

Event SimulatedDevice::copy(const Copy &What, Queue Where) {
  return Work.push(Where, [What, this] {
    return timed(What.Timed, [&] {
      return copyNow(What, What.Way == Copy::FromDevice ? nullptr : this,
                     What.Way == Copy::ToDevice ? nullptr : this);
    });
  });
}

Event SimulatedDevice::copyFrom(SimulatedDevice &Source, const Copy &What,
                                Queue Where) {
  return Work.push(Where, [What, &Source, this] {
    return timed(What.Timed, [&] { return copyNow(What, this, &Source); });
  });
}

Event SimulatedDevice::fill(DeviceAddress Start, int Byte, std::size_t Bytes,
                            Queue Where) {
  return Work.push(Where, [=, this] {
    Storage.inUse();
    const Pause Writing;
    Status Result = checkRow(Start, Bytes, true, "the target of a memset");
    if (!Result.failed())
      std::memset(reinterpret_cast<void *>(Start), Byte, Bytes);
    return Result;
  });
}

Status SimulatedDevice::load(const acccc_module &Image, Module *&Out) {
  const auto [Found, IsNew] = Modules.try_emplace(Image.hash);
  Out = &Found->second;
  if (!IsNew)
    return {};
  Status Result =
      Out->load({static_cast<const char *>(Image.sim), Image.sim_bytes});
  if (Result.failed())
    Modules.erase(Found);
  return Result;
}

Status SimulatedDevice::prepare(const Launch &What, Module *&Code,
                                const Kernel *&Launched) {
  if (Status Result = load(*What.Module, Code); Result.failed())
    return Result;
  Launched = Code->kernel(What.Kernel);
  if (!Launched)
    return {"there is no kernel named " + What.Kernel};
  return checkLimits(What, *Launched);
}

Status SimulatedDevice::runLaunch(const Launch &What) {
  Module *Code = nullptr;
  const Kernel *Launched = nullptr;
  if (Status Result = prepare(What, Code, Launched); Result.failed()) {
    const SourceLine Site{What.Where.File, What.Where.Line};
    return {Site.text() + ": " + Result.Message};
  }
  catchStackOverflow();
  return timed(What.Timed,
               [&] { return Runner.run(*Code, *Launched, What, Storage); });
}

Event SimulatedDevice::launch(Launch What, Queue Where) {
  return Work.push(Where,
                   [What = std::move(What), this] { return runLaunch(What); });
}

} // namespace acccc::runtime::sim
