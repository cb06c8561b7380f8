#include "profile/Objects.h"

#include "profile/Messages.h"

#include <cstring>

namespace acccc::runtime {
namespace {

std::string_view contentsOf(const Object &In, const Elf64_Phdr &Segment) {
  return {reinterpret_cast<const char *>(In.Base + Segment.p_vaddr),
          Segment.p_filesz};
}

} // namespace

std::vector<std::string_view> Object::notes(std::string_view Owner,
                                            unsigned Type) const {
  std::vector<std::string_view> Found;
  for (const Elf64_Phdr &Segment : Segments) {
    if (Segment.p_type != PT_NOTE)
      continue;
    const Address Unit = std::max<Address>(Segment.p_align, 4);
    const auto Padded = [&](Address At) { return (At + Unit - 1) & -Unit; };
    const Range All = extent(Segment);
    for (Address At = All.Low; At + sizeof(Elf64_Nhdr) <= All.High;) {
      const auto &Head = *reinterpret_cast<const Elf64_Nhdr *>(At);
      const Address Name = At + sizeof Head;
      const Address Contents = Padded(Name + Head.n_namesz);
      if (Head.n_type == Type && Head.n_namesz == Owner.size() + 1 &&
          Owner == reinterpret_cast<const char *>(Name))
        Found.emplace_back(reinterpret_cast<const char *>(Contents),
                           Head.n_descsz);
      At = Padded(Contents + Head.n_descsz);
    }
  }
  return Found;
}

bool Object::hasCodeAt(Address At) const {
  return std::ranges::any_of(Segments, [&](const Elf64_Phdr &Each) {
    return Each.p_type == PT_LOAD && (Each.p_flags & PF_X) &&
           At - Base - Each.p_vaddr < Each.p_memsz;
  });
}

/// The linker's checksum is at hand, and a debugger's breakpoints leave it so.
std::uint64_t Object::identity() const {
  const std::hash<std::string_view> Hash;
  if (const auto Builds = notes(ELF_NOTE_GNU, NT_GNU_BUILD_ID); !Builds.empty())
    return Hash(Builds.front());
  std::uint64_t Sum = 0;
  for (const Elf64_Phdr &Each : Segments)
    if (Each.p_type == PT_LOAD && (Each.p_flags & (PF_R | PF_W)) == PF_R)
      Sum = Sum * 3 + Hash(contentsOf(*this, Each));
  return Sum;
}

std::vector<Object> loadedObjects() {
  std::vector<Object> All;
  dl_iterate_phdr(
      [](dl_phdr_info *Info, std::size_t, void *Out) {
        static_cast<std::vector<Object> *>(Out)->push_back(
            {Info->dlpi_name,
             Info->dlpi_addr,
             {Info->dlpi_phdr, Info->dlpi_phnum}});
        return 0;
      },
      &All);
  return All;
}

Object objectAt(Address Code) {
  for (const Object &Each : loadedObjects())
    if (Each.hasCodeAt(Code))
      return Each;
  fail(format("the code at %#zx is in no file that a server could load", Code));
}

} // namespace acccc::runtime
