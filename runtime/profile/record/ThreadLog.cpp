#include "profile/record/ThreadLog.h"

#include "profile/record/Recorder.h"

#include <cstring>
#include <pthread.h>
#include <utility>

namespace acccc::runtime {
namespace {

/// Unlike a thread_local object, a key still works while the program exits.
[[gnu::noinline]] ThreadLog &borrowLog() {
  static const pthread_key_t Key = [] {
    pthread_key_t Made = 0;
    pthread_key_create(&Made, [](void *) {
      if (ThreadLog *Left = std::exchange(ThreadLog::ownIfAny(), nullptr))
        Left->Home.takeBack(*Left);
    });
    return Made;
  }();
  ThreadLog &Lent = Recorder::current()->lendLog();
  pthread_setspecific(Key, &Lent);
  return *(ThreadLog::ownIfAny() = &Lent);
}

} // namespace

ThreadLog::ThreadLog(Recorder &Home, bool IsMain)
    : Home(Home), Clock(Home.Clock), IsMain(IsMain), Spans(Home.Budget) {}

ThreadLog *&ThreadLog::ownIfAny() {
  static thread_local ThreadLog *Own = nullptr;
  return Own;
}

ThreadLog &ThreadLog::own() {
  ThreadLog *Own = ownIfAny();
  return Own ? *Own : borrowLog();
}

/// Addresses would not do: a library may be loaded where another one was.
Tally &ThreadLog::tallyOf(const SiteName &Name) {
  Tally *&Bucket = Buckets[unsigned(Name.Where.Line) % Buckets.size()];
  for (Tally *Each = Bucket; Each; Each = Each->NextInBucket) {
    const SiteKey &Key = Each->Key;
    if (Key.Line == Name.Where.Line && Key.Kind == Name.Kind &&
        Key.On == Name.On &&
        std::strcmp(Key.File.c_str(), Name.Where.File) == 0 &&
        (*Name.Label ? Key.Label == Name.Label : Key.Label.empty()))
      return *Each;
  }
  const auto &[Key, Number] = Home.enrol(Name);
  Newest = Bucket = new Tally{Key, Name.Where.Function, Number, Bucket, Newest};
  return *Bucket;
}

} // namespace acccc::runtime
