// The calls that do what data directives do, and those that ask about the
// result.

#include "api/Choice.h"
#include "compare/Ledger.h"
#include "data/Directive.h"
#include "data/Managed.h"
#include "data/Pointers.h"
#include "profile/Callbacks.h"

using namespace acccc::runtime;

namespace {

/// The library knows no variable's name.
constexpr const char *Unnamed = "(argument)";

Range rangeOf(const void *Data, std::size_t Bytes, const Site &Where) {
  if (Bytes > LONG_MAX - std::min<Address>(addressOf(Data), LONG_MAX))
    fail(ErrorCode::InvalidSection, Where,
         format("%zu bytes at %p do not fit in memory", Bytes, Data));
  return {addressOf(Data), addressOf(Data) + Bytes};
}

int directiveFor(int Action) {
  if (Action == acccc_update_device || Action == acccc_update_host)
    return acccc_update_directive;
  return Action == acccc_copyin || Action == acccc_create ||
                 Action == acccc_attach
             ? acccc_enter_directive
             : acccc_exit_directive;
}

/// Runs a directive with one clause. Gives whether that names any memory.
bool act(const char *Caller, int Action, const void *Data, std::size_t Bytes,
         int Lane = acc_async_sync, bool Finalizes = false) {
  const Site Where = {.Function = Caller};
  Context &On = activeDevice();
  if (Bytes == 0)
    return false;
  if (!Data) {
    objectTo(ErrorCode::NullPointer, Where, "the pointer is null");
    return false;
  }
  if (isHost(On))
    return true;
  DataDirective Run(On, directiveFor(Action), laneFor(Lane, Where), Where);
  Run.add({.Action = Action,
           .Finalizes = Finalizes,
           .IsIfPresent = false,
           .Base = addressOf(Data),
           .Name = Unnamed,
           .FirstPlane = Rows::of(rangeOf(Data, Bytes, Where))});
  Run.start();
  return true;
}

void *enter(const char *Caller, int Action, const void *Data,
            std::size_t Bytes) {
  return act(Caller, Action, Data, Bytes) ? acc_deviceptr(Data) : nullptr;
}

} // namespace

void *acc_copyin(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_copyin, Data, Bytes);
}
void *acc_pcopyin(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_copyin, Data, Bytes);
}
void *acc_present_or_copyin(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_copyin, Data, Bytes);
}
void acc_copyin_async(const void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_copyin, Data, Bytes, Lane);
}

void *acc_create(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_create, Data, Bytes);
}
void *acc_pcreate(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_create, Data, Bytes);
}
void *acc_present_or_create(const void *Data, size_t Bytes) {
  return enter(__func__, acccc_create, Data, Bytes);
}
void acc_create_async(const void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_create, Data, Bytes, Lane);
}

void acc_copyout(void *Data, size_t Bytes) {
  act(__func__, acccc_copyout, Data, Bytes);
}
void acc_copyout_async(void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_copyout, Data, Bytes, Lane);
}
void acc_copyout_finalize(void *Data, size_t Bytes) {
  act(__func__, acccc_copyout, Data, Bytes, acc_async_sync, true);
}
void acc_copyout_finalize_async(void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_copyout, Data, Bytes, Lane, true);
}

void acc_delete(const void *Data, size_t Bytes) {
  act(__func__, acccc_delete, Data, Bytes);
}
void acc_delete_async(const void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_delete, Data, Bytes, Lane);
}
void acc_delete_finalize(const void *Data, size_t Bytes) {
  act(__func__, acccc_delete, Data, Bytes, acc_async_sync, true);
}
void acc_delete_finalize_async(const void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_delete, Data, Bytes, Lane, true);
}

void acc_update_device(const void *Data, size_t Bytes) {
  act(__func__, acccc_update_device, Data, Bytes);
}
void acc_update_device_async(const void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_update_device, Data, Bytes, Lane);
}

void acc_update_self(void *Data, size_t Bytes) {
  act(__func__, acccc_update_host, Data, Bytes);
}
void acc_update_self_async(void *Data, size_t Bytes, int Lane) {
  act(__func__, acccc_update_host, Data, Bytes, Lane);
}

void acc_attach(void *Pointer) {
  act(__func__, acccc_attach, Pointer, sizeof(void *));
}
void acc_attach_async(void *Pointer, int Lane) {
  act(__func__, acccc_attach, Pointer, sizeof(void *), Lane);
}
void acc_detach(void *Pointer) {
  act(__func__, acccc_detach, Pointer, sizeof(void *));
}
void acc_detach_async(void *Pointer, int Lane) {
  act(__func__, acccc_detach, Pointer, sizeof(void *), Lane);
}
void acc_detach_finalize(void *Pointer) {
  act(__func__, acccc_detach, Pointer, sizeof(void *), acc_async_sync, true);
}
void acc_detach_finalize_async(void *Pointer, int Lane) {
  act(__func__, acccc_detach, Pointer, sizeof(void *), Lane, true);
}

void acc_map_data(void *Data, void *OnDevice, size_t Bytes) {
  const Site Where = {.Function = __func__};
  Context &On = activeDevice();
  if (!Data || !OnDevice)
    return objectTo(ErrorCode::NullPointer, Where, "a pointer is null");
  if (Bytes == 0)
    return objectTo(ErrorCode::InvalidArgument, Where, "the length is 0");
  if (isHost(On))
    return;
  const auto New = std::make_shared<Held>();
  New->Host = rangeOf(Data, Bytes, Where);
  New->Memory.Used = rangeOf(OnDevice, Bytes, Where);
  New->What = {Unnamed, Where};
  New->IsMapped = true;
  New->Structured = 1;
  New->expose();
  const Range Used = New->Memory.Used;
  const std::scoped_lock Guard(On.TableLock);
  const HeldPointer Owner = On.Table.firstIn(Used);
  if (Owner && Owner->IsDeviceMemory ? !Owner->Host.contains(Used)
                                     : !On.Target->owns(Used.Low))
    fail(ErrorCode::InvalidArgument, Where,
         format("the %zu bytes at %p are not memory of the current device",
                Bytes, OnDevice));
  if (const HeldPointer Met = On.Table.firstIn(New->Host))
    fail(ErrorCode::Present, Where,
         format("the %zu bytes at %p are already on the device, for '%s' at %s",
                Bytes, Data, Met->What.Name,
                describe(Met->What.Where).c_str()));
  if (Owner)
    New->Users = Owner->Users;
  On.Table.insert(New);
}

void acc_unmap_data(void *Data) {
  const Site Where = {.Function = __func__};
  Context &On = activeDevice();
  if (!Data)
    return objectTo(ErrorCode::NullPointer, Where, "the pointer is null");
  if (isHost(On))
    return;
  const std::scoped_lock Guard(On.TableLock);
  const HeldPointer Old = On.Table.firstIn(rangeOf(Data, 1, Where));
  if (!Old || !Old->IsMapped || Old->Host.Low != addressOf(Data))
    fail(ErrorCode::InvalidArgument, Where,
         format("%p was not given to acc_map_data", Data));
  if (Old->Structured > 1)
    fail(ErrorCode::InvalidArgument, Where,
         format("an open construct still holds the data at %p", Data));
  On.Work.wait(Old->Users);
  compare::noteDrop(*Old);
  On.Table.erase(Old);
}

void *acc_deviceptr(const void *Data) {
  Context &On = activeDevice();
  const Address At = addressOf(Data);
  return bytesAt(isHost(On) || !At ? At : deviceAddressOf(On, At));
}

void *acc_hostptr(const void *OnDevice) {
  Context &On = activeDevice();
  const Address At = addressOf(OnDevice);
  if (isHost(On) || isShared(At))
    return bytesAt(At);
  const std::scoped_lock Guard(On.TableLock);
  for (const HeldPointer &Each : On.Table.overlapping(Range::everything()))
    if (!Each->IsDeviceMemory && Each->Host.contains(At - Each->shift()))
      return bytesAt(At - Each->shift());
  return nullptr;
}

int acc_is_present(const void *Data, size_t Bytes) {
  Context &On = activeDevice();
  if (isHost(On) || isShared(addressOf(Data)))
    return 1;
  const Range Asked =
      rangeOf(Data, std::max(Bytes, 1UL), {.Function = __func__});
  const std::scoped_lock Guard(On.TableLock);
  const HeldPointer Found = On.Table.firstIn(Asked);
  return Found && Found->Host.contains(Asked) ? 1 : 0;
}
