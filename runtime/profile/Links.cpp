#include "profile/Links.h"

#include "profile/Messages.h"

#include <cstdio>

namespace acccc::runtime {

void Links::addDevice(int Number, int Server) {
  const std::scoped_lock Guard(Lock);
  Devices[Number].Server = Server;
}

void Links::addTask(int Device, double Seconds) {
  const std::scoped_lock Guard(Lock);
  ++Devices[Device].Tasks;
  Devices[Device].Seconds += Seconds;
}

void Links::addCopy(int From, int To, std::size_t Bytes) {
  const std::scoped_lock Guard(Lock);
  Carried &Own = ByEnds[{From, To}];
  ++Own.Copies;
  Own.Bytes += Bytes;
}

void Links::addRelayed(std::size_t Bytes) {
  const std::scoped_lock Guard(Lock);
  Relayed += Bytes;
}

void Links::print() {
  const auto NameOf = [](int End) {
    return End == Host ? "host" : std::to_string(End);
  };
  const std::scoped_lock Guard(Lock);
  for (const auto &[Number, Did] : Devices) {
    std::size_t In = 0;
    std::size_t Out = 0;
    for (const auto &[Ends, Own] : ByEnds) {
      Out += Ends.first == Number ? Own.Bytes : 0;
      In += Ends.second == Number ? Own.Bytes : 0;
    }
    std::fprintf(
        stderr,
        "device %d (%s): %ld tasks, %.6f s, %zu bytes in, %zu bytes out\n",
        Number,
        Did.Server < 0 ? "local" : format("rank %d", Did.Server).c_str(),
        Did.Tasks, Did.Seconds, In, Out);
  }
  std::size_t Direct = 0;
  for (const auto &[Ends, Own] : ByEnds) {
    std::fprintf(stderr, "link %s -> %s: %ld copies, %zu bytes\n",
                 NameOf(Ends.first).c_str(), NameOf(Ends.second).c_str(),
                 Own.Copies, Own.Bytes);
    Direct += Ends.first != Host && Ends.second != Host ? Own.Bytes : 0;
  }
  std::fprintf(stderr, "peer: %zu bytes direct, %zu bytes through the client\n",
               Direct, Relayed);
}

} // namespace acccc::runtime
