#include "tasks/devices/Patch.h"

#include <acccc/generated.h>

#include <string_view>

namespace acccc::runtime::tasks {
namespace {

/// Nothing if the memory is gone.
std::optional<std::size_t> fingerprintOf(const Rows &Bytes) {
  constexpr std::size_t Mixer = 0x9e3779b97f4a7c15;
  const auto IsReadable = [](Range Part) {
    return acccc_is_readable(long(Part.Low), long(Part.High));
  };
  // An old Linux finds nothing readable.
  const Address Own = addressOf(&Bytes);
  if (!IsReadable(Bytes.hull()) && IsReadable({Own, Own + 1}))
    return std::nullopt;
  std::size_t Hash = 0;
  for (std::size_t Index = 0; Index < Bytes.Count; ++Index)
    Hash = (Hash * Mixer) +
           std::hash<std::string_view>()(
               {reinterpret_cast<const char *>(Bytes.row(Index).Low),
                Bytes.Bytes});
  return Hash;
}

} // namespace

const Replica *Patch::replicaIn(const Buffer *In) const {
  const auto Found = std::ranges::find(Replicas, In, &Replica::In);
  return Found == Replicas.end() ? nullptr : &*Found;
}

bool Patch::isAt(Place Where) const {
  return std::ranges::any_of(
      Replicas, [&](const Replica &Each) { return placeOf(Each.In) == Where; });
}

bool Patch::isBusy() const {
  return std::ranges::any_of(Readers, isPending) ||
         std::ranges::any_of(Replicas, isPending, &Replica::Arrival);
}

void Patch::add(const Replica &New) {
  Replicas.push_back(New);
  if (New.In)
    New.In->Patches[Bytes.Low] = this;
  else
    Fingerprint.reset();
}

void Patch::remove(const Buffer *In) {
  const auto Found = std::ranges::find(Replicas, In, &Replica::In);
  if (Found->In)
    Found->In->Patches.erase(Bytes.Low);
  Replicas.erase(Found);
  // Nothing will tell of the host's stores from here on.
  if (isOnHostAlone())
    Fingerprint.reset();
}

void Patch::replaceAllBy(const Replica &Only) {
  for (const Replica &Each : std::exchange(Replicas, {}))
    if (Each.In)
      Each.In->Patches.erase(Bytes.Low);
  add(Only);
}

void Patch::addReader(const StepPointer &Reader) {
  if (Readers.size() == Readers.capacity())
    std::erase_if(Readers, std::not_fn(isPending));
  Readers.push_back(Reader);
}

bool Patch::doubt() {
  const Replica *OnHost = replicaIn(nullptr);
  if (!OnHost && isBusy())
    return false;
  IsDoubted = true;
  if (!Fingerprint && !isOnHostAlone() &&
      !(OnHost && isPending(OnHost->Arrival)))
    Fingerprint = fingerprintOf(Bytes);
  return true;
}

bool Patch::resolveDoubt() {
  IsDoubted = false;
  if (Fingerprint && Fingerprint == fingerprintOf(Bytes))
    return true;
  const Replica *OnHost = replicaIn(nullptr);
  const bool WasClean = OnHost != nullptr;
  replaceAllBy(WasClean ? Replica(*OnHost) : Replica());
  return WasClean;
}

} // namespace acccc::runtime::tasks
