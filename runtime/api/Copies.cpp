// The acc_memcpy calls.

#include "api/Choice.h"
#include "data/Declared.h"
#include "data/Managed.h"
#include "data/Pointers.h"
#include "profile/Callbacks.h"
#include "profile/record/DeviceWork.h"

#include <cstring>

using namespace acccc::runtime;

namespace {

/// Gives false if there is nothing to copy.
bool check(const Copy &What) {
  if (What.RowBytes != 0 && (!What.To || !What.From))
    fail(ErrorCode::NullPointer, What.Where, "a pointer is null");
  if (What.RowBytes > LONG_MAX)
    fail(ErrorCode::InvalidArgument, What.Where,
         format("%zu bytes do not fit in memory", What.RowBytes));
  return What.RowBytes != 0;
}

void requireOnDevice(Context &On, Address At, const Site &Where) {
  if (!On.Target->owns(At) && !isShared(At))
    fail(ErrorCode::InvalidArgument, Where,
         format("%#zx is not in the memory of the current device", At));
}

Copy copyOf(const char *Caller, Copy::Direction Way, const void *To,
            const void *From, std::size_t Bytes) {
  return {.Way = Way,
          .To = addressOf(To),
          .From = addressOf(From),
          .RowBytes = Bytes,
          .Name = "(argument)",
          .Where = {.Function = Caller}};
}

/// Which queued work uses a device address is not known, so a synchronous copy
/// follows it all.
void run(Context &On, const Copy &What, int Asked) {
  const Queue Lane = laneFor(Asked, What.Where);
  if (!check(What))
    return;
  if (isHost(On)) {
    std::memmove(bytesAt(What.To), bytesAt(What.From), What.RowBytes);
    return;
  }
  if (What.Way != Copy::FromDevice)
    requireOnDevice(On, What.To, What.Where);
  if (What.Way != Copy::ToDevice)
    requireOnDevice(On, What.From, What.Where);
  const Address OnHost = What.Way == Copy::ToDevice ? What.From : What.To;
  if (Lane == acccc_sync)
    On.Work.wait(On.Work.endOfAll());
  const Point End =
      On.Work.copy(On.origin(Origin::Call, What.Where, Lane), What);
  if (Lane == acccc_sync)
    On.Work.wait(End);
  else if (What.Way != Copy::WithinDevice)
    On.Work.noteHostAccess(Lane, {OnHost, OnHost + What.RowBytes});
}

Address placeOn(Context &On, Address Start, const Copy &What) {
  holdDeclared(On);
  if (!isShared(Start)) {
    const Range Bytes = {Start, Start + What.RowBytes};
    const std::scoped_lock Guard(On.TableLock);
    const HeldPointer Found = On.Table.firstIn(Bytes);
    if (!Found)
      failAbsent({What.Name, What.Where}, {Start}, Bytes, On.Table);
    if (!Found->Host.contains(Bytes))
      failPartlyHeld({What.Name, What.Where}, Bytes, *Found);
  }
  return deviceAddressOf(On, Start);
}

/// The host waits for this, since no queue belongs to both devices.
void runBetween(Context &Target, Context &Source, Copy What) {
  Source.Work.wait(Source.Work.endOfAll());
  Target.Work.wait(Target.Work.endOfAll());
  if (!Target.Target->reaches(*Source.Target)) {
    std::vector<std::byte> Stop(What.RowBytes);
    const char *Caller = What.Where.Function;
    run(Source,
        copyOf(Caller, Copy::FromDevice, Stop.data(), bytesAt(What.From),
               Stop.size()),
        acc_async_sync);
    run(Target,
        copyOf(Caller, Copy::ToDevice, bytesAt(What.To), Stop.data(),
               Stop.size()),
        acc_async_sync);
    return;
  }
  const Origin From = Target.origin(Origin::Call, What.Where, acccc_sync);
  Target.Log.notifyPeer(From, What, Source.Number);
  if (isRecording())
    What.Timed = recordCopy(From, What, /*IsPeer=*/true);
  const Event End = Target.Target->copyFrom(*Source.Target, What, acccc_sync);
  if (const Status Result = Target.Target->wait(End); Result.failed())
    fail(ErrorCode::Execution, What.Where, Result.Message);
  Runtime::get().current().Target->makeCurrent();
}

void runHeld(Copy What, int ToNumber, int FromNumber, int Asked) {
  Context &Target = requireDevice(ToNumber, What.Where);
  Context &Source = requireDevice(FromNumber, What.Where);
  if (!check(What))
    return;
  if (!isHost(Target)) {
    What.To = placeOn(Target, What.To, What);
    What.From = placeOn(Source, What.From, What);
  }
  if (&Target != &Source)
    runBetween(Target, Source, What);
  else if (What.To != What.From)
    run(Target, What, Asked);
}

} // namespace

void acc_memcpy_to_device(void *To, const void *From, size_t Bytes) {
  run(activeDevice(), copyOf(__func__, Copy::ToDevice, To, From, Bytes),
      acc_async_sync);
}
void acc_memcpy_to_device_async(void *To, const void *From, size_t Bytes,
                                int Lane) {
  run(activeDevice(), copyOf(__func__, Copy::ToDevice, To, From, Bytes), Lane);
}

void acc_memcpy_from_device(void *To, const void *From, size_t Bytes) {
  run(activeDevice(), copyOf(__func__, Copy::FromDevice, To, From, Bytes),
      acc_async_sync);
}
void acc_memcpy_from_device_async(void *To, const void *From, size_t Bytes,
                                  int Lane) {
  run(activeDevice(), copyOf(__func__, Copy::FromDevice, To, From, Bytes),
      Lane);
}

void acc_memcpy_device(void *To, const void *From, size_t Bytes) {
  run(activeDevice(), copyOf(__func__, Copy::WithinDevice, To, From, Bytes),
      acc_async_sync);
}
void acc_memcpy_device_async(void *To, const void *From, size_t Bytes,
                             int Lane) {
  run(activeDevice(), copyOf(__func__, Copy::WithinDevice, To, From, Bytes),
      Lane);
}

void acc_memcpy_d2d(void *To, const void *From, size_t Bytes, int ToNumber,
                    int FromNumber) {
  runHeld(copyOf(__func__, Copy::WithinDevice, To, From, Bytes), ToNumber,
          FromNumber, acc_async_sync);
}
void acc_memcpy_d2d_async(void *To, const void *From, size_t Bytes,
                          int ToNumber, int FromNumber, int Lane) {
  runHeld(copyOf(__func__, Copy::WithinDevice, To, From, Bytes), ToNumber,
          FromNumber, Lane);
}
