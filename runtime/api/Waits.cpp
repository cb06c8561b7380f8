// The calls and directives that name queues, and wait for them.

#include "api/Choice.h"
#include "profile/Callbacks.h"

#include <acccc/settings.h>

#include <thread>

using namespace acccc::runtime;

static_assert(int(acccc_sync) == acc_async_sync &&
              int(acccc_default_queue) == acc_async_noval);

Queue acccc::runtime::queueNamed(long Argument, const Site &Where) {
  if (Argument == acc_async_noval)
    return Runtime::thread().DefaultLane;
  if (Argument == acc_async_default)
    return ThreadState().DefaultLane;
  static std::atomic<bool> HasObjected = false;
  if (Argument < acc_async_default && !HasObjected.exchange(true))
    objectTo(ErrorCode::InvalidAsync, Where,
             format("%ld is not the number of a queue", Argument),
             "it is taken as one");
  return Argument;
}

Queue acccc::runtime::laneFor(long Argument, const Site &Where) {
  const Queue Named = queueNamed(Argument, Where);
  return settings().IsSynchronous ? Queue(acccc_sync) : Named;
}

namespace {

Context &current() { return Runtime::get().current(); }

/// The waiting queue is the current device's. Streams of two devices are not
/// put in order, so the host waits for another device.
void waitFor(Context &On, long Waiting, Queue Awaited, const Site &Where) {
  const Queue Lane = laneFor(Waiting, Where);
  On.wait(&On == &current() ? Lane : Queue(acccc_sync), Awaited, Where);
}

/// Here acc_async_sync is a queue with no work, and does not stand for all.
void waitForOne(Context &On, int Waiting, int Awaited, const char *Caller) {
  const Site Where = {.Function = Caller};
  if (queueNamed(Awaited, Where) != acccc_sync)
    waitFor(On, Waiting, laneFor(Awaited, Where), Where);
}

void waitForAll(Context &On, int Waiting, const char *Caller) {
  waitFor(On, Waiting, acccc_sync, {.Function = Caller});
}

Context &numbered(int Number, const char *Caller) {
  return requireDevice(Number, {.Function = Caller});
}

int isIdle(Context &On, int Lane, const char *Caller) {
  const Queue Named = laneFor(Lane, {.Function = Caller});
  return On.Work.hasPassed(On.Work.endOf(Named)) ? 1 : 0;
}

int isAllIdle(Context &On) {
  return On.Work.hasPassed(On.Work.endOfAll()) ? 1 : 0;
}

int waitForAny(Context &On, int Count, const int *Lanes, const char *Caller) {
  if (Count > 0 && !Lanes)
    fail(ErrorCode::NullPointer, {.Function = Caller}, "the list is null");
  // Work that other threads add meanwhile is not waited for.
  std::vector<std::pair<int, Frontier>> Ends;
  for (int Index = 0; Index < Count; ++Index)
    if (Lanes[Index] != acc_async_sync)
      Ends.emplace_back(
          Index, On.Work.endOf(laneFor(Lanes[Index], {.Function = Caller})));
  while (!Ends.empty()) {
    for (const auto &[Index, End] : Ends)
      if (On.Work.hasPassed(End))
        return Index;
    std::this_thread::yield();
  }
  return -1;
}

} // namespace

void acccc_wait(long Waiting, long Awaited, const char *File, int Line) {
  const Site Where = {.File = File, .Line = Line};
  waitFor(current(), Waiting, laneFor(Awaited, Where), Where);
}

void acccc_wait_on(long Number, long Waiting, long Awaited, const char *File,
                   int Line) {
  const Site Where = {.File = File, .Line = Line};
  waitFor(requireDevice(Number, Where), Waiting, laneFor(Awaited, Where),
          Where);
}

void acccc_set_default_queue(long Lane, const char *File, int Line) {
  Runtime::thread().DefaultLane =
      queueNamed(Lane, {.File = File, .Line = Line});
}

int acc_get_default_async() { return int(Runtime::thread().DefaultLane); }
void acc_set_default_async(int Lane) {
  Runtime::thread().DefaultLane = queueNamed(Lane, {.Function = __func__});
}

int acc_async_test(int Lane) { return isIdle(current(), Lane, __func__); }
int acc_async_test_device(int Lane, int Number) {
  return isIdle(numbered(Number, __func__), Lane, __func__);
}
int acc_async_test_all() { return isAllIdle(current()); }
int acc_async_test_all_device(int Number) {
  return isAllIdle(numbered(Number, __func__));
}

void acc_wait(int Awaited) {
  waitForOne(current(), acccc_sync, Awaited, __func__);
}
void acc_async_wait(int Awaited) {
  waitForOne(current(), acccc_sync, Awaited, __func__);
}
void acc_wait_device(int Awaited, int Number) {
  waitForOne(numbered(Number, __func__), acccc_sync, Awaited, __func__);
}
void acc_wait_async(int Awaited, int Lane) {
  waitForOne(current(), Lane, Awaited, __func__);
}
void acc_wait_device_async(int Awaited, int Lane, int Number) {
  waitForOne(numbered(Number, __func__), Lane, Awaited, __func__);
}

void acc_wait_all() { waitForAll(current(), acccc_sync, __func__); }
void acc_async_wait_all() { waitForAll(current(), acccc_sync, __func__); }
void acc_wait_all_device(int Number) {
  waitForAll(numbered(Number, __func__), acccc_sync, __func__);
}
void acc_wait_all_async(int Lane) { waitForAll(current(), Lane, __func__); }
void acc_wait_all_device_async(int Lane, int Number) {
  waitForAll(numbered(Number, __func__), Lane, __func__);
}
void acc_sync(acc_device_t Type) {
  for (Context *Each : devicesOf(Type))
    Each->wait(acccc_sync, acccc_sync, {.Function = __func__});
}

int acc_wait_any(int Count, const int *Lanes) {
  return waitForAny(current(), Count, Lanes, __func__);
}
int acc_wait_any_device(int Count, const int *Lanes, int Number) {
  return waitForAny(numbered(Number, __func__), Count, Lanes, __func__);
}
