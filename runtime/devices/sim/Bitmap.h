#ifndef ACCCC_RUNTIME_DEVICES_SIM_BITMAP_H
#define ACCCC_RUNTIME_DEVICES_SIM_BITMAP_H

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace acccc::runtime::sim {

/// One bit for each byte of a range of addresses. It does not own the bits.
struct Bitmap {
  std::uintptr_t Start = 0;
  std::size_t Bytes = 0;
  std::uint8_t *Bits = nullptr;

  /// With room to read a whole word at the end.
  static std::size_t storageFor(std::size_t Bytes) { return Bytes / 8 + 16; }

  bool covers(std::uintptr_t Address) const { return Address - Start < Bytes; }

  /// Count is at most 32.
  bool hasFew(std::uintptr_t Address, std::size_t Count) const {
    if (!covers(Address))
      return false;
    const std::size_t Offset = Address - Start;
    std::uint64_t Word = 0;
    std::memcpy(&Word, Bits + Offset / 8, sizeof Word);
    return (~Word >> Offset % 8 & ((std::uint64_t(1) << Count) - 1)) == 0;
  }

  /// How many of the Count bytes from Address are set, up to the first gap.
  std::size_t runLength(std::uintptr_t Address, std::size_t Count) const {
    constexpr std::size_t Step = 32;
    std::size_t Done = 0;
    if (Count > 4 * Step && covers(Address) && covers(Address + Count) &&
        Count < Bytes && hasFew(Address, 8))
      Done = skipFullWords(Address, Count);
    while (Count - Done >= Step && hasFew(Address + Done, Step))
      Done += Step;
    while (Done < Count && hasFew(Address + Done, 1))
      ++Done;
    return Done;
  }

  /// Passes quickly over the start of a long run, whose first 8 bytes are set.
  std::size_t skipFullWords(std::uintptr_t Address, std::size_t Count) const {
    const std::size_t Offset = Address - Start;
    std::size_t Done = 8 - Offset % 8;
    for (std::uint64_t Word = 0; Count - Done >= 64; Done += 64) {
      std::memcpy(&Word, Bits + (Offset + Done) / 8, sizeof Word);
      if (~Word)
        break;
    }
    return Done;
  }

  bool has(std::uintptr_t Address, std::size_t Count) const {
    return runLength(Address, Count) == Count;
  }

  void assign(std::uintptr_t Address, std::size_t Count, bool Value) {
    std::size_t Low = Address - Start;
    std::size_t High = Low + Count;
    const auto AssignOne = [&](std::size_t Offset) {
      const unsigned Bit = 1U << Offset % 8;
      Bits[Offset / 8] = (Bits[Offset / 8] & ~Bit) | (Value ? Bit : 0);
    };
    while (Low < High && Low % 8)
      AssignOne(Low++);
    while (Low < High && High % 8)
      AssignOne(--High);
    std::memset(Bits + Low / 8, Value ? 0xff : 0, (High - Low) / 8);
  }
};

} // namespace acccc::runtime::sim

#endif
