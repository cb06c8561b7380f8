#include "tasks/devices/Dispatcher.h"

#include "profile/Messages.h"
#include "tasks/Closure.h"
#include "tasks/Worker.h"
#include "tasks/devices/Needs.h"

#include <cstring>

namespace acccc::runtime::tasks {
namespace {

HostCall callOf(const Job &J, std::span<const Span> Spans,
                std::span<const BufferPointer> Buffers) {
  Task &T = J.Of;
  HostCall Call = {.Code = &closureOf(T),
                   .CodeBytes = T.has(HasLargeClosure) ? T.LargeClosureBytes
                                                       : T.Closure.size(),
                   .Version = J.Version,
                   .Where = placeOf(*T.Site),
                   .Label = labelOf(*T.Site)};
  for (std::size_t I = 0; I < Spans.size(); ++I) {
    std::set<Address> Bases;
    for (const Item &Each : Spans[I].Items)
      if (Bases.insert(Each.Base).second)
        Call.Pointers.push_back(
            {Each.Base, Spans[I].Hull, Buffers[I]->Shift, Each.Name});
  }
  return Call;
}

} // namespace

Dispatcher::Dispatcher(Engine &Devices, Coherence &Data, Steps &Flow,
                       const Options &Asked, Mailbox &Coordinator)
    : Devices(Devices), Data(Data), Flow(Flow), Asked(Asked),
      Coordinator(Coordinator), Choices(Devices, Data.directory(), Asked),
      Starved(Devices.size()) {
  for (Place Each = 0; Each < Devices.size(); ++Each)
    Caches.emplace_back(Each, Devices.device(Each), Data, Asked);
}

void Dispatcher::queue(Job &J, const std::string &WhyNowhere) {
  if (!Choices.add(J))
    fail(describeTask(placeOf(*J.Of.Site), labelOf(*J.Of.Site)) + ": " +
         WhyNowhere);
}

void Dispatcher::add(std::unique_ptr<Job> New) {
  std::string WhyNowhere;
  for (const Version &Each : New->offer().Versions)
    if (Each.WhyLocal)
      WhyNowhere = std::string("all devices are remote, and its code cannot be "
                               "sent to a server, since ") +
                   Each.WhyLocal;
  queue(*New.release(), WhyNowhere);
}

void Dispatcher::makeRoom(Place On, std::size_t Bytes,
                          std::function<void(bool)> Then) {
  // Virtual time stands still while the region waits, so nothing would settle.
  if (Asked.Simulated || !Caches[On].shrink(Bytes))
    return Then(false);
  Reclaiming.emplace(On, [Then = std::move(Then)] { Then(true); });
}

void Dispatcher::dispatch() {
  std::erase_if(Reclaiming, [&](const auto &Each) {
    if (!Caches[Each.first].isSettled())
      return false;
    Devices.device(Each.first).Memory.trim();
    Each.second();
    return true;
  });

  for (Place Each = 0; Each < Devices.size(); ++Each)
    if (Job *Waiting = std::exchange(Starved[Each], nullptr))
      startOnDevice(*Waiting, Each);
  // One at a time in turn, so that no place takes two while another has none.
  const auto Round = [&](Job *(Scheduler::*Take)(Place)) {
    bool HasStarted = false;
    for (Place Each = Devices.size(); Each >= 0; --Each) {
      const Place Where = Each == 0 ? TheHost : Devices.size() - Each;
      if (Where != TheHost && Starved[Where])
        continue;
      if (Job *Next = (Choices.*Take)(Where)) {
        start(*Next, Where);
        HasStarted = true;
      }
    }
    return HasStarted;
  };
  while (Choices.hasQueued() &&
         (Round(&Scheduler::takeOwn) || Round(&Scheduler::steal))) {
  }
}

void Dispatcher::start(Job &J, Place Where) {
  if (Where == TheHost)
    startOnHost(J);
  else
    startOnDevice(J, Where);
}

/// Nothing on real time, or if the model does not say.
std::optional<double> Dispatcher::givenSeconds(const Task &T, int Version,
                                               Place Where) const {
  if (!Asked.Simulated || !T.has(HasBody))
    return std::nullopt;
  const Model &Machine = *Asked.Simulated;
  const Offer None;
  const Offer &Offered = T.has(HasOffer) ? *T.Offered : None;
  const char *Own =
      Offered.Versions.empty() ? nullptr : Offered.Versions[Version].Name;
  for (const char *Name : {Own, T.Site->label, T.Site->function})
    if (Name && Machine.Times.contains(Name))
      return Machine.Times.find(Name)->second;
  if (Offered.Cost <= 0)
    return std::nullopt;
  return Offered.Cost /
         (Where == TheHost ? Machine.CoreFlops : Machine.DeviceFlops);
}

void Dispatcher::bringHome(std::vector<Item> Items, const acccc_task_site &For,
                           std::function<void()> Then) {
  const auto Arrival = std::make_shared<Step>();
  Data.stage(Items, nullptr, Arrival, For);
  Arrival->End = [this, Items = std::move(Items), Then = std::move(Then)] {
    for (const Item &Each : Items)
      Data.directory().tidy(Each.Bytes);
    if (Data.directory().empty())
      for (Cache &Each : Caches)
        Each.sweep();
    Then();
  };
  Flow.letGo(Arrival);
}

void Dispatcher::doubtCopies(std::function<void()> Then) {
  if (!Asked.checksCopies())
    return Then();
  const auto Quiet = std::make_shared<Step>();
  Data.directory().doubtAll(Quiet);
  Quiet->End = std::move(Then);
  Flow.letGo(Quiet);
}

/// On virtual time, the task's time passes before its body runs.
void Dispatcher::prepareForHost(Task &T, std::function<void()> Then) {
  const int Version = T.has(HasOffer) ? T.Offered->HostVersion : 0;
  const bool Doubts = T.has(acccc_task_undeferred) && !keepsCopies(T);
  std::vector<Item> Items = hostItemsOf(T);
  const auto Pass = std::make_shared<Step>();
  if (const std::optional<double> Seconds = givenSeconds(T, Version, TheHost)) {
    Pass->Start = [this, Seconds](const StepPointer &S) {
      Devices.virtualTime()->run(TheHost, *Seconds, S);
    };
    if (Asked.Simulated->IsDry)
      T.Traits &= ~HasBody;
  }
  Pass->End = [this, Doubts, Then = std::move(Then)] {
    Doubts ? doubtCopies(Then) : Then();
  };
  bringHome(std::move(Items), siteOf(T), [this, Pass] { Flow.letGo(Pass); });
}

void Dispatcher::startOnHost(Job &J) {
  J.offer().HostVersion = J.Version;
  const auto End = [this, &J](double Seconds) {
    Choices.end(J, TheHost, Seconds);
    delete &J;
  };
  const std::optional<double> Given = givenSeconds(J.Of, J.Version, TheHost);
  if (!Asked.Simulated)
    J.offer().Report = [this, End](double Seconds) {
      Coordinator.post([=] { End(Seconds); });
    };
  prepareForHost(J.Of, [=, this, &J] {
    Task &T = J.Of;
    const std::function<void()> Wake = std::move(J.Wake);
    if (Asked.Simulated)
      End(Given.value_or(0));
    Wake ? Wake() : Worker::current().queue(T);
  });
}

/// The last resort is the scratch memory that the bodies' regions have kept.
Cache::Answer Dispatcher::reserve(Place On, std::span<const Span> Spans,
                                  const acccc_task_site &For,
                                  std::vector<BufferPointer> &Out) {
  const Cache::Answer Room = Caches[On].reserve(Spans, For, Out);
  if (Room != Cache::Never)
    return Room;
  if (Choices.takenBy(On) > 1)
    return Cache::Later;
  Devices.forBodies(On).shutDown();
  return Caches[On].reserve(Spans, For, Out);
}

void Dispatcher::startOnDevice(Job &J, Place On) {
  const acccc_task_site &For = *J.Of.Site;
  const bool IsRegions = J.offer().Versions[J.Version].Kind == acccc_by_regions;
  std::vector<Item> There;
  std::vector<Item> OnHost;
  for (const Item &Each : J.offer().Copies)
    (IsRegions && Each.IsHostResident ? OnHost : There).push_back(Each);
  const std::vector<Span> Spans = spansOf(There);
  std::vector<BufferPointer> Buffers;
  const Cache::Answer Room = reserve(On, Spans, For, Buffers);

  if (Room == Cache::Later) {
    Starved[On] = &J;
    return;
  }
  if (Room == Cache::Never) {
    Choices.end(J, On, std::nullopt);
    J.TooSmall.insert(On);
    return queue(J, Caches[On].shortage(Spans));
  }
  const std::optional<double> Given = givenSeconds(J.Of, J.Version, On);
  if (Asked.Simulated && !Given)
    fail(describeTask(placeOf(For), labelOf(For)) +
         ": ACCCC_SIM_TIME gives no time for it, and it has no 'cost' clause");
  const auto Run = std::make_shared<Step>();
  Data.stage(OnHost, nullptr, Run, For);
  for (std::size_t I = 0; I < Spans.size(); ++I)
    Data.stage(Spans[I].Items, Buffers[I].get(), Run, For);
  Run->Start = [=, this,
                What = Body{callOf(J, Spans, Buffers), IsRegions,
                            Given.value_or(0), J.Of.Node}](
                   const StepPointer &S) { Devices.run(What, On, S); };
  Run->End = [this, &J, On, Given, Buffers = std::move(Buffers)] {
    Caches[On].release(Buffers);
    endOnDevice(J, On, Given.value_or(Devices.lastSeconds(On)));
  };
  Flow.letGo(Run);
}

void Dispatcher::endOnDevice(Job &J, Place On, double Seconds) {
  const std::unique_ptr<Job> Done(&J);
  Task &T = J.Of;
  Choices.end(J, On, Seconds);
  Devices.device(On).Log.links().addTask(Devices.device(On).Number, Seconds);
  T.Traits &= ~HasBody;
  // The program's code may block, so it is the pool's to run.
  if (!J.Wake && mayRunDestructors(T))
    return Worker::current().queue(T);
  if (!J.Wake)
    return Worker::current().runAndPassOn(T);
  std::vector<Item> Items = J.offer().Copies;
  for (Item &Each : Items)
    Each.Reads = true;
  bringHome(std::move(Items), *T.Site,
            [this, Wake = std::move(J.Wake)] { doubtCopies(Wake); });
}

} // namespace acccc::runtime::tasks
