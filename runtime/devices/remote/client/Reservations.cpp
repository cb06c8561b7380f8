#include "devices/remote/client/Reservations.h"

#include "devices/sim/Executor.h"
#include "profile/Messages.h"

#include <sys/mman.h>

namespace acccc::runtime::remote {

bool blockAddresses(Range Pages) {
  void *Given = mmap(
      bytesAt(Pages.Low), Pages.size(), PROT_NONE,
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  // An old Linux takes the address for a hint.
  if (Given != MAP_FAILED && addressOf(Given) != Pages.Low)
    munmap(Given, Pages.size());
  return addressOf(Given) == Pages.Low;
}

Reservations &Reservations::get() {
  static Reservations &Only = *new Reservations;
  return Only;
}

bool Reservations::reserve(Seat For, Range Bytes) {
  // Neighbours merge, so that there are few mappings. A pointer just past the
  // end is the device's too.
  constexpr std::size_t Granule = 64 << 10;
  const Range Pages = Range{Bytes.Low, Bytes.High + 1}.alignedTo(Granule);
  const std::scoped_lock Guard(Lock);
  if (OfServer.empty())
    catchFaults();
  IntervalSet &Blocked = OfServer[For.Server];
  for (const Range Part : Blocked.missing(Pages)) {
    if (!blockAddresses(Part))
      return false;
    Blocked.add(Part);
  }
  // The devices of one server take their addresses from one store.
  IntervalSet &Own = OfDevice[For];
  Own.add(Pages);
  for (auto &[Other, Owned] : OfDevice)
    if (Other != For && Other.Server == For.Server) {
      Owned.remove(Bytes);
      for (const Range Theirs : Owned.within(Pages))
        Own.remove(Theirs);
    }
  return true;
}

std::optional<Seat> Reservations::ownerOf(Address At) {
  const std::scoped_lock Guard(Lock);
  for (const auto &[Device, Owned] : OfDevice)
    if (Owned.overlaps({At, At + 1}))
      return Device;
  return std::nullopt;
}

void Reservations::handle(int Signal, siginfo_t *Info, void *Registers) {
  if (const std::optional<Seat> Owner = get().ownerOf(addressOf(Info->si_addr));
      Owner && !sim::Executor::running())
    fail(format("host code on the client used the device address %p, which is "
                "in the memory of the server on rank %d; only kernels and "
                "copies may",
                Info->si_addr, Owner->Server));
  const struct sigaction &Next = get().Earlier;
  if (Next.sa_handler != SIG_DFL && Next.sa_handler != SIG_IGN)
    return Next.sa_sigaction(Signal, Info, Registers);
  sigaction(Signal, &Next, nullptr);
  raise(Signal);
}

void Reservations::catchFaults() {
  struct sigaction Action = {.sa_flags = SA_SIGINFO | SA_ONSTACK};
  Action.sa_sigaction = handle;
  sigaction(SIGSEGV, &Action, &Earlier);
}

} // namespace acccc::runtime::remote
