#include "tasks/Pool.h"

#include "cores/Settings.h"
#include "profile/Messages.h"
#include "tasks/Placement.h"
#include "tasks/Threads.h"
#include "tasks/Worker.h"

#include <algorithm>
#include <cstdlib>
#include <omp.h>
#include <sched.h>

namespace acccc::runtime::tasks {
namespace {

constexpr int MostGuests = 16384;

} // namespace

Pool::Pool()
    : Size(settings().Cores), IsOversubscribed(Size > settings().UsableCores),
      Members(Size + MostGuests) {}

Pool &Pool::get() {
  static Pool &Only = *new Pool;
  return Only;
}

Worker &Pool::add() {
  const std::size_t Slot = Count.load();
  if (Slot == Members.size())
    fail(format("more than %d threads create tasks at once", MostGuests));
  Members[Slot] = new Worker(*this, int(Slot));
  Count.store(Slot + 1);
  return *Members[Slot];
}

Worker &Pool::admit() {
  const std::lock_guard Guard(Admission);
  if (!Vacant.empty()) {
    Worker &Used = *Vacant.back();
    Vacant.pop_back();
    return Used;
  }
  Worker &Guest = add();
  if (Guest.slot() == 0 && Size > 1)
    startThreads();
  return Guest;
}

void Pool::dismiss(Worker &Guest) {
  const std::lock_guard Guard(Admission);
  Vacant.push_back(&Guest);
}

/// Reading the topology takes milliseconds, so the first new thread does that.
void Pool::startThreads() {
  for (int Slot = 1; Slot < Size; ++Slot)
    add();
  Searching.fetch_add(Size - 1);
  // libomp counts the cores that its first caller may use.
  omp_get_num_procs();
  // A short program would otherwise shut libomp down under a thread that is
  // just registering with it, and libomp would abort.
  Starting.store(Size - 1);
  std::atexit([] {
    const std::atomic<int> &Left = get().Starting;
    for (int Seen = Left.load(); Seen != 0; Seen = Left.load())
      Left.wait(Seen);
  });
  startThread([this, Taken = sched_getcpu()] {
    const auto Places = std::make_shared<const Placement>(Size, Taken);
    const auto Serve = [this, Places](int Slot) {
      Members[Slot]->serve([&] { Places->bind(Slot); });
    };
    for (int Slot = 2; Slot < Size; ++Slot)
      startThread([=] { Serve(Slot); });
    Serve(1);
  });
}

void Pool::noteStart() {
  if (Starting.fetch_sub(1) == 1)
    Starting.notify_all();
  endSearch();
}

void Pool::forgetThreads() {
  Devices.store(nullptr);
  Starting.store(0);
  SleepersLock.unlock();
  Sleepers.clear();
  Sleeping.store(0);
  Searching.store(0);
}

Task *Pool::steal(int Thief) {
  const std::span<Worker *const> All = members();
  const int Total = int(All.size());
  for (int Try = 1; Try < Total; ++Try) {
    const int Step = Try % 2 ? (Try + 1) / 2 : Total - Try / 2;
    const int Victim = Thief + Step - (Thief + Step >= Total ? Total : 0);
    if (Task *Found = All[Victim]->Ready.steal())
      return Found;
  }
  return nullptr;
}

bool Pool::hasWork() const {
  return Urgent.highest() != Priorities::None ||
         std::ranges::any_of(members(),
                             [](const Worker *W) { return !W->Ready.empty(); });
}

bool Pool::isAtRest(const Worker &Asker) {
  const std::lock_guard Guard(Admission);
  const auto Rests = [&](const Worker *Each) {
    return Each == &Asker || Each->Bell.isAsleep() ||
           std::ranges::count(Vacant, Each) != 0;
  };
  // Twice, since one may wake another and fall asleep behind the first look.
  return std::ranges::all_of(members(), Rests) && !hasWork() &&
         std::ranges::all_of(members(), Rests);
}

void Pool::endSearch() {
  if (Searching.fetch_sub(1) == 1 && Sleeping.load() > 0 && hasWork())
    wakeOne();
}

[[gnu::noinline]] void Pool::wakeOne() {
  Worker *Chosen = nullptr;
  {
    const std::lock_guard Guard(SleepersLock);
    if (Sleepers.empty())
      return;
    Chosen = Sleepers.back();
    Sleepers.pop_back();
    Searching.fetch_add(1);
    Sleeping.fetch_sub(1);
  }
  Chosen->Bell.ring();
}

void Pool::sleep(Worker &Idle) {
  {
    const std::lock_guard Guard(SleepersLock);
    Sleepers.push_back(&Idle);
    Sleeping.fetch_add(1);
    Searching.fetch_sub(1);
  }
  // Work that came before those two changes woke nobody.
  if (!hasWork())
    Idle.Bell.sleep();
  const std::lock_guard Guard(SleepersLock);
  if (std::erase(Sleepers, &Idle) != 0) {
    Searching.fetch_add(1);
    Sleeping.fetch_sub(1);
  }
}

} // namespace acccc::runtime::tasks
