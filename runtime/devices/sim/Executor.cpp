#include "devices/sim/Executor.h"

#include "profile/Messages.h"

#include <algorithm>

namespace acccc::runtime::sim {

Executor::Executor(std::uint64_t Seed, bool CountsTraffic) : Threads(Seed) {
  if (CountsTraffic)
    Counter.emplace();
}

Status Executor::run(const Module &Loaded, const Kernel &Launched,
                     const Launch &What, Memory &OnDevice) {
  const std::scoped_lock Mine(Busy);
  Code = &Loaded;
  Device = &OnDevice;
  Global = OnDevice.inUse();
  const Pause Computing;
  Uncounted = Counter ? Bitmap() : Global;
  Shared = Loaded.sharedMemory();
  SharedBytes = DynamicBytes = What.SharedBytes;
  const auto AtBarrier = [this] {
    if (Counter)
      Counter->closeRequests();
  };
  const auto AtBlockStart = [this, AtBarrier] {
    AtBarrier();
    for (const SharedVariable *Each : Claimed)
      poison(Each->Start, sizeOf(*Each));
  };

  Running = this;
  Status Outcome =
      Threads.run({&Loaded, &Launched, &What, AtBlockStart, AtBarrier});
  Running = nullptr;

  for (const SharedVariable *Each : Claimed)
    Shared.assign(Each->Start, sizeOf(*Each), false);
  Claimed.clear();
  if (Counter)
    Counter->closeLaunch(Loaded, Launched);
  return Outcome;
}

void Executor::printTraffic() const {
  if (Counter)
    Counter->print();
}

void Executor::checkFully(Access What, std::size_t Alignment) {
  if (What.Bytes != 0 && !isAllowed(What) && !isWordAroundElement(What))
    fail(What, describe(What));
  if (What.Start & (Alignment - 1))
    fail(What, format("not aligned to %zu bytes", Alignment));
}

bool Executor::isAllowed(const Access &What) {
  if (Threads.isOwnStack(What.Start, What.Bytes))
    return What.Kind != AccessKind::Atomic;
  if (Shared.covers(What.Start))
    return Shared.has(What.Start, What.Bytes) || claimShared(What);
  if (!Global.has(What.Start, What.Bytes)) {
    if (Code->allows(What.Start, What.Bytes, false))
      return What.Kind == AccessKind::Load ||
             Code->allows(What.Start, What.Bytes, true);
    if (!Device->isExposed(What.Start, What.Bytes))
      return false;
  }
  if (Counter)
    Counter->record(Threads.thread(), What);
  return true;
}

// The atomic update of a char or a short swaps the whole word around it, which
// may reach beyond the array but not beyond its page.
bool Executor::isWordAroundElement(const Access &What) {
  if (What.Kind != AccessKind::Atomic || What.Bytes != sizeof(unsigned))
    return false;
  for (std::size_t Byte = 0; Byte < What.Bytes; ++Byte)
    if (isAllowed({What.Kind, What.Start + Byte, 1, What.Instruction}))
      return true;
  return false;
}

std::size_t Executor::sizeOf(const SharedVariable &Variable) const {
  return Variable.IsDynamic ? DynamicBytes : Variable.Bytes;
}

// A variable may belong to a function that several kernels call, so the first
// access tells that it belongs to this one.
bool Executor::claimShared(const Access &What) {
  const SharedVariable *Found = Code->sharedVariableNear(What.Start);
  if (!Found || std::ranges::count(Claimed, Found))
    return false;
  Claimed.push_back(Found);
  Shared.assign(Found->Start, sizeOf(*Found), true);
  poison(Found->Start, sizeOf(*Found));
  SharedBytes += Found->IsDynamic ? 0 : Found->Bytes;
  if (SharedBytes > MostSharedBytes)
    Threads.fail(What.Instruction,
                 format("a block has %zu bytes of shared memory, and may have "
                        "%zu",
                        SharedBytes, MostSharedBytes));
  return Shared.has(What.Start, What.Bytes);
}

std::string Executor::describe(const Access &What) const {
  if (Threads.isOwnStack(What.Start, What.Bytes))
    return "in local memory, which has no atomics";
  if (Code->allows(What.Start, What.Bytes, false))
    return "in constant memory";
  const SharedVariable *Near = Code->sharedVariableNear(What.Start);
  if (!Near)
    return Device->describe(What.Start, What.Bytes);
  const std::string Name =
      Near->IsDynamic ? "the dynamic array" : "'" + Near->Name + "'";
  return format("outside shared memory: at byte %td of %s, which has %zu",
                std::ptrdiff_t(What.Start - Near->Start), Name.c_str(),
                sizeOf(*Near));
}

void Executor::fail(const Access &What, const std::string &Why) {
  constexpr std::array Kinds = {"a load", "a store", "an atomic update"};
  Threads.fail(What.Instruction,
               format("%s of %zu bytes at 0x%zx is %s", Kinds[int(What.Kind)],
                      What.Bytes, What.Start, Why.c_str()));
}

} // namespace acccc::runtime::sim
