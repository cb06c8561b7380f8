#include "tasks/devices/Coordinator.h"

#include "api/Runtime.h"
#include "profile/Messages.h"
#include "tasks/Threads.h"
#include "tasks/Worker.h"
#include "tasks/devices/Bodies.h"
#include "tasks/devices/Needs.h"

#include <future>

namespace acccc::runtime::tasks {
namespace {

constexpr std::chrono::microseconds NoTime(0);

std::vector<Context *> findDevices(const Options &Asked) {
  std::vector<Context *> Found;
  if (settings().Kind != DeviceKind::Host)
    for (const std::unique_ptr<Context> &Each : Runtime::get().accelerators())
      if (Found.size() < Asked.MostDevices)
        Found.push_back(Each.get());
  if (Asked.Simulated &&
      (Found.empty() || Found.front()->Kind != DeviceKind::Simulated))
    fail("ACCCC_SIM_TIME needs simulated devices; build with -ta=sim");
  return Found;
}

std::function<void()> raising(Worker &Waiter, std::atomic<bool> &Flag) {
  return [&Waiter, &Flag] { Waiter.raise(Flag); };
}

} // namespace

Coordinator::Coordinator(std::span<Context *const> Found, Options Read)
    : Asked(std::move(Read)), Devices(Found, Asked, Letters, Flow) {
  for (Place Each = 0; Each < Devices.size(); ++Each)
    for (Context *On : {&Devices.device(Each), &Devices.forBodies(Each)})
      On->Memory.reclaimFrom(
          [this, Each](std::size_t Bytes) { return makeRoom(Each, Bytes); });
  startHelperThread([this] { serve(); });
}

bool Coordinator::makeRoom(Place On, std::size_t Bytes) {
  if (isCaller() || Pool::get().Devices != this)
    return false;
  const auto Answer = std::make_shared<std::promise<bool>>();
  post([=, this] {
    Jobs.makeRoom(On, Bytes, [Answer](bool Any) { Answer->set_value(Any); });
  });
  return Answer->get_future().get();
}

Coordinator *Coordinator::get() {
  static std::once_flag Sought;
  std::call_once(Sought, [] {
    Options Asked = readOptions();
    const std::vector<Context *> Found = findDevices(Asked);
    if (Found.empty())
      return;
    if (Asked.Simulated)
      std::atexit([] {
        if (Coordinator *Only = Pool::get().Devices)
          Only->Devices.virtualTime()->printSummary();
      });
    Pool::get().Devices = new Coordinator(Found, std::move(Asked));
  });
  return Pool::get().Devices;
}

void Coordinator::post(Mailbox::Letter New) {
  if (Asked.Simulated && !isCaller())
    LastRequest = secondsNow();
  Letters.post(std::move(New));
}

void Coordinator::accept(Task &T, Task &Parent, std::function<void()> Wake) {
  post([this, &T, &Parent, Wake = std::move(Wake)] {
    Worker::current().runCallback(T);
    noteCopies(*T.Offered, Parent);
    Jobs.add(std::make_unique<Job>(T, Wake));
  });
}

bool Coordinator::divert(Task &Ready) {
  std::function<void()> Wake;
  if (Ready.has(acccc_task_undeferred))
    Wake = raising(*Ready.Parent->Home, Ready.IsCleared);
  if (Ready.has(MayLeaveHost)) {
    accept(Ready, *Ready.Parent, std::move(Wake));
    return true;
  }
  const auto MayBeAway = [&](const Access &Each) {
    return !Each.isWeak() && Data.directory().mayKnow({Each.Low, Each.high()});
  };
  const bool IsGate = !Wake && !Ready.has(HasBody | HasOffer);
  const bool IsPlain =
      !Asked.Simulated &&
      !(Ready.has(HasOffer) && !Ready.Offered->Copies.empty()) &&
      !(Wake && Ready.Parent->Used.load(std::memory_order_acquire));
  if (IsGate ||
      (IsPlain && std::ranges::none_of(Ready.Accesses.all(), MayBeAway)))
    return false;
  post([this, &Ready, Wake] {
    Jobs.prepareForHost(Ready, [&Ready, Wake] {
      Wake ? Wake() : Worker::current().queue(Ready);
    });
  });
  return true;
}

void Coordinator::runAtOnce(Task &T, Task &Parent, std::atomic<bool> &Flag) {

  accept(T, Parent, raising(Worker::current(), Flag));
}

void Coordinator::flush(Task &Body, std::atomic<bool> &Flag) {
  const std::unique_ptr<Footprint> Used(Body.Used.exchange(nullptr));
  post([this, Items = itemsToFlush(Body, *Used), For = siteOf(Body),
        Wake = raising(Worker::current(), Flag)] {
    Jobs.bringHome(Items, For, Wake);
  });
}

void Coordinator::await(const Mailbox::Letter &Work) {
  if (isCaller())
    return Work();
  const auto Done = std::make_shared<std::promise<void>>();
  post([&Work, Done] {
    Work();
    Done->set_value();
  });
  Done->get_future().wait();
}

void Coordinator::forget(Task &Ending) {
  const std::unique_ptr<Footprint> Used(Ending.Used.exchange(nullptr));
  if (Ending.has(acccc_task_undeferred) || !declaresAll(Ending, *Used))
    await([this] { Jobs.doubtCopies([] {}); });
}

void Coordinator::doubtDataOf(Task &Ending) {
  std::vector<Item> Items;
  if (Ending.has(HasOffer))
    Items = Ending.Offered->Copies;
  for (const Access &Each : Ending.Accesses.all())
    Items.push_back(itemOf(Each));
  std::erase_if(Items, [&](const Item &Each) {
    return !Data.directory().mayKnow(Each.Bytes.hull());
  });
  if (Asked.checksCopies() && !Items.empty())
    await([&] {
      for (const Item &Each : Items)
        Data.directory().doubt(Each.Bytes);
    });
}

/// A task that ends frees others by letter. They come before any stealing,
/// since a device would rather go on with its own data.
void Coordinator::plan() {
  do {
    Flow.startFree();
    Letters.work(NoTime);
    Jobs.dispatch();
  } while (Flow.startFree());
}

/// The program takes no time, so the clock moves only once all else rests. A
/// thread that stays away for long is taken to wait for something.
void Coordinator::serveOnVirtualTime(VirtualTime &Clock) {
  constexpr std::chrono::microseconds Nap(50);
  constexpr double Patience = 1;
  const auto IsAtRest = [&] {
    return !Devices.isBusy() && (Pool::get().isAtRest(Worker::current()) ||
                                 secondsNow() - LastRequest > Patience);
  };
  for (;;) {
    while (!IsAtRest())
      Letters.work(Nap);
    if (Letters.work(NoTime) || Flow.startFree())
      continue;
    Jobs.dispatch();
    if (Flow.startFree())
      continue;
    if (Clock.isIdle())
      return;
    for (const StepPointer &Each : Clock.advance())
      Flow.finish(Each);
  }
}

void Coordinator::serve() {
  Thread = std::this_thread::get_id();
  Worker::current();
  for (;;) {
    Letters.work(std::nullopt);
    if (VirtualTime *Clock = Devices.virtualTime())
      serveOnVirtualTime(*Clock);
    else
      plan();
  }
}

} // namespace acccc::runtime::tasks
