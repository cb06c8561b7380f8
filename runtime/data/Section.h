#ifndef ACCCC_RUNTIME_DATA_SECTION_H
#define ACCCC_RUNTIME_DATA_SECTION_H

#include "data/Present.h"

namespace acccc::runtime {

/// Bytes that a kernel reaches.
struct Section {
  /// Zero for a pointer that the kernel loads.
  Address Base = 0;
  Rows Bytes;
  Label What;
  bool Reads = false;
  bool MayWrite = false;
  /// Every byte is written.
  bool Overwrites = false;
  bool IsLoose = false;
  /// Though loose, it may not be cut short.
  bool IsWhole = false;
  /// It is whatever held memory Base leads to, and has no bounds yet.
  bool IsAllHeld = false;

  /// Where it is, once it is placed: in the region's own memory, in a held
  /// copy, or in device memory that the runtime does not know.
  enum Place : std::uint8_t { Own, InHeld, Foreign };
  Place Home = Own;
  HeldPointer Kept = nullptr;
  Address Shift = 0;

  Range hull() const { return Bytes.hull(); }
};

} // namespace acccc::runtime

#endif
