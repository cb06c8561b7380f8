#include "data/Context.h"

#include "compare/Ledger.h"
#include "profile/Callbacks.h"
#include "profile/Messages.h"

namespace acccc::runtime {

const DeviceFacts &Context::facts() {
  std::call_once(HasFacts, [this] { Facts = Target->facts(); });
  return Facts;
}

void Context::start() {
  if (IsStarted.load(std::memory_order_relaxed) || IsStarted.exchange(true))
    return;
  const EventSpan Starting(acc_ev_device_init_start,
                           origin(Origin::Call, {}, acccc_sync),
                           {.IsHost = Kind == DeviceKind::Host});
  // A device really starts when it is first asked about its memory.
  if (Starting.isHeard())
    Target->freeBytes();
  Target->makeCurrent();
}

void Context::wait(Queue Waiting, Queue Awaited, const Site &Where) {
  if (Kind == DeviceKind::Host)
    return;
  const Origin From = origin(Origin::Call, Where, Awaited);
  Log.notifyWait(From);
  const EventSpan Awaiting(acc_ev_wait_start, From,
                           {.Construct = *Where.File
                                             ? acc_construct_wait
                                             : acc_construct_runtime_api});
  const Frontier End =
      Awaited == acccc_sync ? Work.endOfAll() : Work.endOf(Awaited);
  if (Waiting == acccc_sync)
    Work.wait(End);
  else
    Work.order(Waiting, End);
}

bool Context::holdsMemory() {
  const std::scoped_lock Guard(TableLock);
  return !Table.empty();
}

bool Context::isHeld(Address Base) {
  const std::scoped_lock Guard(TableLock);
  return !Table.reachedBy(Base).empty() || Target->owns(Base);
}

void *Context::allocate(std::size_t Bytes) {
  const auto New = std::make_shared<Held>();
  New->What = {"acc_malloc", {.Function = "acc_malloc"}};
  // The program may use it on any queue, so it takes over from none.
  const Status Result =
      Memory.tryAllocate({Bytes, New->What}, Pool::NoQueue, New->Memory);
  if (Result.IsOutOfMemory)
    return nullptr;
  if (Result.failed())
    fail(New->What.Where, Result.Message);
  Log.notifyMemory(origin(Origin::Call, New->What.Where, acccc_sync),
                   "allocate", New->What.Name, Bytes, 0, New->Memory.Used.Low);
  New->Host = New->Memory.Used;
  New->IsDeviceMemory = true;
  New->Defined.add(New->Host);
  const std::scoped_lock Guard(TableLock);
  Table.insert(New);
  return bytesAt(New->Host.Low);
}

bool Context::release(Address Start) {
  const std::scoped_lock Guard(TableLock);
  const HeldPointer Found = Table.firstIn({Start, Start + 1});
  if (!Found || !Found->IsDeviceMemory || Found->Host.Low != Start)
    return false;
  // Kernels may also have reached it by pointers that they loaded.
  Found->Users.add(Work.endOfAll());
  drop(origin(Origin::Call, {.Function = "acc_free"}, acccc_sync), Found);
  return true;
}

void Context::drop(const Origin &From, const HeldPointer &Old) {
  Log.notifyMemory(From, "free", Old->What.Name, Old->Host.size(),
                   Old->IsDeviceMemory ? 0 : Old->Host.Low,
                   Old->Memory.Used.Low);
  Work.wait(Old->TailUpload);
  // Work that was given its device address may be on any stream.
  if (Old->IsExposed) {
    const Point End = Work.markEnd(From.Lane);
    if (From.Lane == acccc_sync)
      Work.wait(End);
    Old->Users.add(End);
    Old->Users.add(Work.endOfAll());
  }
  compare::noteDrop(*Old);
  Table.erase(Old);
  Memory.release(Old->Memory, Old->Users);
}

void Context::shutDown() {
  std::optional<EventSpan> Ending;
  if (IsStarted.exchange(false))
    Ending.emplace(acc_ev_device_shutdown_start,
                   origin(Origin::Call, {}, acccc_sync),
                   EventCause{.IsHost = Kind == DeviceKind::Host});
  Work.wait(Work.endOfAll());
  const std::scoped_lock Guard(TableLock, SpareLock);
  for (const HeldPointer &Each : Table.overlapping(Range::everything())) {
    Each->Dynamic = 0;
    if (Each->IsMapped && Each->Structured == 1)
      Table.erase(Each);
    else if (Each->Structured == 0 && !Each->IsDeviceMemory)
      drop(origin(Origin::Call, {.Function = "acc_shutdown"}, acccc_sync),
           Each);
  }
  Spare.clear();
  Memory.trim();
}

std::unique_ptr<Workspace> Context::borrowWorkspace(Queue Lane) {
  const std::scoped_lock Guard(SpareLock);
  auto Found = Spare.extract(Lane);
  return Found ? std::move(Found.mapped())
               : std::make_unique<Workspace>(Work, Memory, Lane,
                                             facts().MemoryBytes);
}

void Context::returnWorkspace(Queue Lane, std::unique_ptr<Workspace> Borrowed) {
  const std::scoped_lock Guard(SpareLock);
  Spare.emplace(Lane, std::move(Borrowed));
}

} // namespace acccc::runtime
