#include "devices/remote/Objects.h"

#include "profile/Messages.h"

#include <cstring>

namespace acccc::runtime::remote {
namespace {

std::string_view contentsOf(const Object &In, const Elf64_Phdr &Segment) {
  return {reinterpret_cast<const char *>(In.Base + Segment.p_vaddr),
          Segment.p_filesz};
}

/// Empty if these notes have none.
std::string_view buildIdIn(std::string_view Notes) {
  const auto Padded = [](std::size_t Bytes) { return (Bytes + 3) / 4 * 4; };
  Elf64_Nhdr Note;
  while (Notes.size() >= sizeof Note) {
    std::memcpy(&Note, Notes.data(), sizeof Note);
    const std::size_t Start = sizeof Note + Padded(Note.n_namesz);
    const std::size_t End = Start + Padded(Note.n_descsz);
    if (End > Notes.size())
      break;
    if (Note.n_type == NT_GNU_BUILD_ID &&
        Notes.substr(sizeof Note).starts_with(ELF_NOTE_GNU))
      return Notes.substr(Start, Note.n_descsz);
    Notes.remove_prefix(End);
  }
  return {};
}

} // namespace

bool Object::hasCodeAt(Address At) const {
  return std::ranges::any_of(Segments, [&](const Elf64_Phdr &Each) {
    return Each.p_type == PT_LOAD && (Each.p_flags & PF_X) &&
           At - Base - Each.p_vaddr < Each.p_memsz;
  });
}

/// The linker's checksum is at hand, and a debugger's breakpoints leave it so.
std::uint64_t Object::identity() const {
  const std::hash<std::string_view> Hash;
  for (const Elf64_Phdr &Each : Segments)
    if (Each.p_type == PT_NOTE)
      if (const auto Id = buildIdIn(contentsOf(*this, Each)); !Id.empty())
        return Hash(Id);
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

} // namespace acccc::runtime::remote
