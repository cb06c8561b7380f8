#include "tasks/devices/VirtualTime.h"

#include <cstdio>

namespace acccc::runtime::tasks {

void VirtualTime::move(Place From, Place To, std::size_t Bytes,
                       const StepPointer &S) {
  double End = Now + Machine.Latency;
  if (From != To) {
    const double Seconds = double(Bytes) / Machine.LinkBytesPerSecond;
    // The switch buffers, so a busy receiver does not hold the sender up.
    const double Sent = SenderFree[From] =
        std::max(End, SenderFree[From]) + Seconds;
    End = ReceiverFree[To] = std::max(Sent, ReceiverFree[To] + Seconds);
    LinkSeconds[{From, true}] += Seconds;
    LinkSeconds[{To, false}] += Seconds;
  }
  Ends.emplace(End + Machine.Latency, S);
}

void VirtualTime::run(Place On, double Seconds, const StepPointer &S) {
  const bool IsHost = On == TheHost;
  const double Latency = IsHost ? 0 : Machine.Latency;
  double &Free = IsHost ? *std::ranges::min_element(CoreFree) : DeviceFree[On];
  Free = std::max(Now + Latency, Free) + Seconds;
  DeviceSeconds += IsHost ? 0 : Seconds;
  Ends.emplace(Free + Latency, S);
}

std::vector<StepPointer> VirtualTime::advance() {
  Now = Ends.begin()->first;
  std::vector<StepPointer> Ended;
  while (!Ends.empty() && Ends.begin()->first == Now)
    Ended.push_back(Ends.extract(Ends.begin()).mapped());
  return Ended;
}

void VirtualTime::printSummary() const {
  constexpr double Percent = 100;
  const double Share = Now > 0 ? Percent / Now : 0;
  std::array<double, 2> Busiest = {};
  for (const auto &[Link, Seconds] : LinkSeconds) {
    double &Most = Busiest[Link.first != TheHost];
    Most = std::max(Most, Seconds);
  }
  std::fflush(stdout);
  std::fprintf(stderr,
               "simulated: %.6f s, %zu devices busy %.1f%%, the host's link "
               "%.1f%%, the busiest device's link %.1f%%%s\n",
               Now, DeviceFree.size(),
               DeviceSeconds * Share / double(DeviceFree.size()),
               Busiest[0] * Share, Busiest[1] * Share,
               Machine.IsDry ? "; a dry run, whose results mean nothing" : "");
}

} // namespace acccc::runtime::tasks
