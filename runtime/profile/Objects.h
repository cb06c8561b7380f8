#ifndef ACCCC_RUNTIME_PROFILE_OBJECTS_H
#define ACCCC_RUNTIME_PROFILE_OBJECTS_H

#include "data/Intervals.h"

#include <link.h>
#include <span>
#include <string>

namespace acccc::runtime {

/// The program, or one of its shared libraries. Each process has it at another
/// address.
struct Object {
  /// Empty for the program.
  std::string Path;
  Address Base = 0;
  std::span<const Elf64_Phdr> Segments;

  Range extent(const Elf64_Phdr &Segment) const {
    return {Base + Segment.p_vaddr, Base + Segment.p_vaddr + Segment.p_memsz};
  }
  /// The contents of its notes of one kind.
  std::vector<std::string_view> notes(std::string_view Owner,
                                      unsigned Type) const;
  bool hasCodeAt(Address At) const;
  /// Differs between builds.
  std::uint64_t identity() const;
};

/// The program comes first.
std::vector<Object> loadedObjects();
/// The one with this code, which must be in one.
Object objectAt(Address Code);

} // namespace acccc::runtime

#endif
