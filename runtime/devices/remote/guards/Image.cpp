#include "devices/remote/guards/Image.h"

#include "devices/remote/guards/Guards.h"
#include "profile/Objects.h"

#include <cstdio>
#include <cstring>

namespace acccc::runtime::remote::guards {
namespace {

/// Memory that means the same in every process of the program.
struct Part {
  /// Equal in two processes if the contents are.
  std::size_t Identity;
  Range Bytes;
};

bool isReadOnly(const Elf64_Phdr &Segment) {
  return Segment.p_type == PT_GNU_RELRO ||
         (Segment.p_type == PT_LOAD && !(Segment.p_flags & PF_W));
}

std::size_t identify(const Object &Module) {
  const auto Builds = Module.notes("GNU", NT_GNU_BUILD_ID);
  return std::hash<std::string_view>()(Builds.empty() ? Module.Path
                                                      : Builds.front());
}

std::vector<Part> ownParts() {
  std::vector<Part> Parts;
  for (const FILE *Stream : {stdout, stderr})
    Parts.push_back({Parts.size(), {addressOf(Stream), addressOf(Stream) + 1}});
  for (const Object &Module : loadedObjects()) {
    const std::size_t Identity = identify(Module);
    for (const Elf64_Phdr &Segment : Module.Segments)
      if (isReadOnly(Segment))
        Parts.push_back({Identity + Segment.p_vaddr, Module.extent(Segment)});
  }
  return Parts;
}

std::optional<Part> partAround(Address Pointer, std::string_view Image) {
  for (; Image.size() >= sizeof(Part); Image.remove_prefix(sizeof(Part))) {
    Part Each;
    std::memcpy(&Each, Image.data(), sizeof Each);
    if (Each.Bytes.contains(Pointer))
      return Each;
  }
  return std::nullopt;
}

} // namespace

std::string describeImage() {
  const std::vector<Part> Parts = ownParts();
  return {reinterpret_cast<const char *>(Parts.data()),
          Parts.size() * sizeof(Part)};
}

std::optional<Address> relocate(Address Pointer, std::string_view ClientImage) {
  if (const std::optional<Part> Theirs = partAround(Pointer, ClientImage))
    for (const Part &Ours : ownParts())
      if (Ours.Identity == Theirs->Identity &&
          Ours.Bytes.size() == Theirs->Bytes.size())
        return Ours.Bytes.Low + (Pointer - Theirs->Bytes.Low);
  return std::nullopt;
}

} // namespace acccc::runtime::remote::guards
