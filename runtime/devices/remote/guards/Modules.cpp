#include "devices/remote/guards/Modules.h"

#include <link.h>

namespace acccc::runtime::remote::guards {

std::vector<std::string_view> LoadedModule::notes(std::string_view Owner,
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

std::vector<LoadedModule> loadedModules() {
  std::vector<LoadedModule> All;
  dl_iterate_phdr(
      [](dl_phdr_info *Info, std::size_t, void *List) {
        static_cast<decltype(All) *>(List)->push_back(
            {Info->dlpi_name,
             Info->dlpi_addr,
             {Info->dlpi_phdr, Info->dlpi_phnum}});
        return 0;
      },
      &All);
  return All;
}

} // namespace acccc::runtime::remote::guards
