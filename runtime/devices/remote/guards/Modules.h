#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_MODULES_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_MODULES_H

#include "data/Intervals.h"

#include <elf.h>
#include <span>
#include <string_view>

namespace acccc::runtime::remote::guards {

/// The executable or a shared library, as it is loaded.
struct LoadedModule {
  /// Empty for the executable.
  const char *Path;
  Address Bias;
  std::span<const Elf64_Phdr> Segments;

  Range extent(const Elf64_Phdr &Segment) const {
    return {Bias + Segment.p_vaddr, Bias + Segment.p_vaddr + Segment.p_memsz};
  }
  /// The contents of its notes of one kind.
  std::vector<std::string_view> notes(std::string_view Owner,
                                      unsigned Type) const;
};

std::vector<LoadedModule> loadedModules();

} // namespace acccc::runtime::remote::guards

#endif
