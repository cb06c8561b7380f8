#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_OBJECTS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_OBJECTS_H

#include "data/Intervals.h"

#include <link.h>
#include <span>
#include <string>

namespace acccc::runtime::remote {

/// The program, or one of its shared libraries. Each process has it at another
/// address.
struct Object {
  /// Empty for the program.
  std::string Path;
  Address Base = 0;
  std::span<const Elf64_Phdr> Segments;

  bool hasCodeAt(Address At) const;
  /// Differs between builds.
  std::uint64_t identity() const;
};

/// The program comes first.
std::vector<Object> loadedObjects();
/// The one with this code, which must be in one.
Object objectAt(Address Code);

} // namespace acccc::runtime::remote

#endif
