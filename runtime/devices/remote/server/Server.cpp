#include "devices/remote/server/Server.h"

#include "api/Runtime.h"
#include "devices/remote/guards/Guards.h"
#include "devices/remote/server/LastWords.h"
#include "devices/sim/Serving.h"
#include "profile/Messages.h"

namespace acccc::runtime::remote {
namespace {

/// The device's queue for a queue of a client. Sharing one only adds order, and
/// bounds the streams and threads of the device.
Queue queueFor(int Client, Queue Where) {
  constexpr unsigned long PerClient = 64;
  constexpr Queue FirstOwn = TaskQueue + (Queue(1) << 32);
  if (FirstPullQueue <= Where && Where < TaskQueue)
    return DownloadQueue;
  // Only these are free of CUDA's default stream.
  if (TaskQueue < Where && Where <= PeerQueue)
    return Where;
  if (Where == TaskQueue && Client == 0)
    return Where;
  const unsigned long Slot = Where == TaskQueue ? PerClient : Where % PerClient;
  return FirstOwn + Queue((Client * (PerClient + 1)) + Slot);
}

bool isPull(int Rank, const Message &What) {
  const auto *Large = std::get_if<Stream>(&What.Body);
  return What.Head.Where == FirstPullQueue + Rank &&
         (Large ? !Large->IsUpload : std::holds_alternative<Report>(What.Body));
}

} // namespace

Server::Server(Post &Mail)
    : Home{.Mail = Mail}, Place(Mail.Line.Place), Staying(Place.Clients) {
  for (int Rank = 0; Rank < Place.Clients; ++Rank)
    Tenants.emplace_back(Rank);
}

void Server::run() {
  forwardLastWords(Home.Mail);
  guards::start([](const std::string &Text) { fail(Text); });
  Home.Mail.start({std::bind_front(&Server::take, this),
                   std::bind_front(&Server::refuse, this),
                   [](int /*Rank*/) { followClient(); }});
  const Offer Own = findDevices();
  for (int Rank = 0; Rank < Place.Clients; ++Rank)
    Home.Mail.send(Rank, Own);
  Staying.wait();
  for (int Rank = 0; Rank < Place.Clients; ++Rank)
    Home.Mail.send(Rank, Goodbye());
  failureHook() = nullptr;
  Home.Mail.Line.stop();
  guards::finish();
  if (Kind == DeviceKind::Simulated)
    sim::printTraffic();
}

Offer Server::findDevices() {
  Offer Own;
  for (const std::unique_ptr<Context> &Each : Runtime::get().accelerators()) {
    const DeviceFacts &Facts = Each->facts();
    Own.Kind = Kind = Each->Kind;
    Own.Devices.push_back(
        {Facts.Name, Facts.MemoryBytes, Facts.ResidentThreads});
    for (Tenant &Client : Tenants)
      Client.Leases.push_back(
          std::make_unique<Lease>(Home, Client, Home.Devices.size()));
    Home.Devices.emplace_back(*Each);
  }
  if (const std::string Why = Runtime::get().whyNoDevice(); !Why.empty())
    warn(format("the server on rank %d has no device: %s", Place.Own,
                Why.c_str()));
  IsOpen = true;
  return Own;
}

void Server::refuse(int Rank, const std::string &Why) {
  Home.Mail.send(Place.isClient(Rank) ? Rank : 0,
                 Failure{format("the server on rank %d refuses a request from "
                                "rank %d: %s",
                                Place.Own, Rank, Why.c_str())});
}

Status Server::take(int Rank, Message &What) {
  if (!Place.isClient(Rank))
    return isPull(Rank, What) ? takeRequest(Rank, What)
                              : Status{"a server may only ask for bytes"};
  Tenant &Client = Tenants[Rank];
  if (auto *Hello = std::get_if<Greeting>(&What.Body)) {
    if (!Client.Image.empty())
      return {"it greets twice"};
    Client.Image = std::move(Hello->Image);
  } else if (auto *Image = std::get_if<ModuleImage>(&What.Body)) {
    Home.Code.add(std::move(*Image), Kind);
  } else if (std::holds_alternative<Goodbye>(What.Body)) {
    Staying.count_down(!std::exchange(Client.HasLeft, true));
  } else {
    return What.Head.Owner == Rank ? takeRequest(Rank, What)
                                   : Status{"it is about another's memory"};
  }
  return {};
}

Status Server::takeRequest(int Rank, Message &What) {
  const auto Exists = [&](unsigned Device) {
    return IsOpen && Device < Home.Devices.size();
  };
  if (!Place.isClient(What.Head.Owner) || !Exists(What.Head.Device))
    return {"it names no device of this server"};
  if (const auto *Copied = std::get_if<Fetch>(&What.Body))
    if (Copied->Server == Place.Own ? !Exists(Copied->Source)
                                    : !Place.isServer(Copied->Server))
      return {"it copies from a device that is not there"};
  Lease &Held = *Tenants[What.Head.Owner].Leases[What.Head.Device];
  const Queue Where = What.Head.Where;
  if (FirstPullQueue <= Where && Where < TaskQueue && !isPull(Rank, What))
    return {"it names a queue that is not its own"};
  const auto Route = [&]<class Request>(Request &Body) -> Status {
    if constexpr (std::is_same_v<Request, Mark>) {
      mark(Held, Where, Body);
    } else if constexpr (std::is_same_v<Request, Follow>) {
      if (Body.Awaited != Where)
        follow(Held, laneOf(Held, Where, Rank),
               laneOf(Held, Body.Awaited, Rank));
    } else if constexpr (requires { Held.perform(Body); }) {
      atDesk(Held, [&Held, Body] { return Held.perform(Body); });
    } else if constexpr (requires(Lane &Own) { Own.perform(Body); }) {
      Lane &Own = laneOf(Held, Where, Rank);
      inLane(Held, Own,
             [&Own, Times = What.Head.Times, Kept = std::move(Body)]() mutable {
               Own.timeNext(Times);
               Own.perform(Kept);
             });
    } else {
      return {"it is for a client"};
    }
    return {};
  };
  return std::visit(Route, What.Body);
}

Lane &Server::laneOf(Lease &Held, Queue Where, int Asker) {
  return Lanes
      .try_emplace({&Held, Where}, Held, Asker,
                   queueFor(Held.Owner.Rank, Where), int(Lanes.size() + 1))
      .first->second;
}

void Server::atDesk(Lease &Held, std::function<Status()> Work) {
  Held.Desk.post([this, Client = Held.Owner.Rank, Work = std::move(Work)] {
    currentClient() = Client;
    if (const Status Result = Work(); Result.failed())
      refuse(Client, Result.Message);
  });
}

void Server::inLane(Lease &Held, Lane &Own, Step Work) {
  Step Labelled = [Client = Held.Owner.Rank, Work = std::move(Work)] {
    currentClient() = Client;
    Work();
  };
  // Only this thread adds to the desk, so an idle one has nothing to wait for.
  if (Held.Desk.isIdle())
    return Own.Steps.post(std::move(Labelled));
  Held.Desk.post([&Own, Next = std::move(Labelled)]() mutable {
    Own.Steps.post(std::move(Next));
  });
}

void Server::mark(Lease &Held, Queue Where, const Mark &What) {
  // A real GPU checks no access.
  if (Kind != DeviceKind::Simulated || What.Bytes == 0)
    return;
  const bool IsAtOnce = Where == Pool::NoQueue;
  atDesk(Held, [&Held, What, IsAtOnce] {
    Status Result = Held.Memory.check({What.Start, What.Bytes});
    if (IsAtOnce && !Result.failed())
      Held.device().markInUse(What.Start, What.Bytes, What.IsInUse,
                              Pool::NoQueue);
    return Result;
  });
  if (IsAtOnce)
    return;
  Lane &Own = laneOf(Held, Where, Held.Owner.Rank);
  inLane(Held, Own, [&Own, What] { Own.perform(What); });
}

/// Both lanes get their steps at one point of the order of all requests, so no
/// two lanes ever wait for each other.
void Server::follow(Lease &Held, Lane &Own, Lane &Awaited) {
  const Later<Status> End;
  inLane(Held, Awaited, [&Awaited, End] { Awaited.whenDone(End); });
  inLane(Held, Own, [&Own, End] { Own.note(End.wait()); });
}

} // namespace acccc::runtime::remote
