#include "devices/remote/client/Client.h"

#include "devices/remote/client/OwnDevice.h"
#include "devices/remote/client/RemoteDevice.h"
#include "devices/remote/guards/Guards.h"
#include "profile/Messages.h"

namespace acccc::runtime::remote {

Client::Client(Post &Mail) : Mail(Mail) {
  const Ranks &Place = Mail.Line.Place;
  const Greeting Hello = {guards::describeImage()};
  for (int Rank = Place.Clients; Rank < Place.All; ++Rank) {
    Servers.emplace_back(Mail, Rank);
    Mail.send(Rank, Hello);
  }
  Mail.start(
      {std::bind_front(&Client::take, this),
       [](int Rank, const std::string &Why) {
         fail(format("a message from rank %d is malformed: %s", Rank,
                     Why.c_str()));
       },
       [](int Rank) { fail(format("the server on rank %d has died", Rank)); }});
}

Status Client::take(int Rank, Message &What) {
  const Ranks &Place = Mail.Line.Place;
  if (!Place.isServer(Rank))
    return {"it is not from a server"};
  const Connection &From = Servers[Rank - Place.Clients];
  if (const auto *Fatal = std::get_if<Failure>(&What.Body))
    fail(Fatal->Text);
  if (const auto *Devices = std::get_if<Offer>(&What.Body))
    From.Offered(*Devices);
  else if (std::holds_alternative<Goodbye>(What.Body))
    From.Closed({});
  else
    return {"it is for a server"};
  return {};
}

Status Client::addDevices(DeviceKind Kind, Devices &Own) {
  Devices Served;
  std::vector<int> OfOtherKind;
  for (Connection &Each : Servers) {
    const Offer &Offered = Each.Offered.wait();
    if (Offered.Kind == Kind)
      for (unsigned Number = 0; Number < Offered.Devices.size(); ++Number)
        Served.push_back(std::make_unique<RemoteDevice>(Each, Number));
    else if (!Offered.Devices.empty())
      OfOtherKind.push_back(Each.Server);
  }
  if (!Own.empty() || !Served.empty())
    for (const int Rank : OfOtherKind)
      warn(format("the devices of the server on rank %d are not used, since "
                  "real and simulated devices do not mix; set ACC_DEVICE_TYPE "
                  "on all ranks",
                  Rank));
  if (Served.empty())
    return {"the servers have none"};
  for (std::unique_ptr<Device> &Each : Own)
    Each = linkToServers(std::move(Each));
  std::ranges::move(Served, std::back_inserter(Own));
  return {};
}

void Client::leave() {
  for (const Connection &Each : Servers)
    Mail.send(Each.Server, Goodbye());
  // MPI_Finalize would spin while other clients go on.
  for (const Connection &Each : Servers)
    Each.Closed.wait();
  Mail.Line.stop();
}

} // namespace acccc::runtime::remote
