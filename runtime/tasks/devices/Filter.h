#ifndef ACCCC_RUNTIME_TASKS_DEVICES_FILTER_H
#define ACCCC_RUNTIME_TASKS_DEVICES_FILTER_H

#include "data/Intervals.h"

#include <array>
#include <atomic>

namespace acccc::runtime::tasks {

/// A summary of a set of bytes that errs only towards "yes". One thread changes
/// it, and any may ask. The order of tasks makes the changes visible.
class Filter {
public:
  void add(Range Bytes) {
    anyBit(*this, Bytes, [](std::atomic<std::uint64_t> &Word, auto Bit) {
      if (!(Word.load(std::memory_order_relaxed) & Bit))
        Word.fetch_or(Bit, std::memory_order_relaxed);
      return false;
    });
  }
  /// Releases, so that whoever finds a bit clear sees the data that came back.
  void clear() {
    for (std::atomic<std::uint64_t> &Word : Words)
      Word.store(0, std::memory_order_release);
  }
  bool mayOverlap(Range Bytes) const {
    return anyBit(*this, Bytes,
                  [](const std::atomic<std::uint64_t> &Word, auto Bit) {
                    return (Word.load(std::memory_order_acquire) & Bit) != 0;
                  });
  }

private:
  static constexpr std::size_t Grain = 1 << 18;
  static constexpr std::size_t WordBits = 64;
  static constexpr std::size_t Bits = 1 << 15;

  template <class Self, class Function>
  static bool anyBit(Self &Of, Range Bytes, Function Test) {
    const std::size_t First = Bytes.Low / Grain;
    const std::size_t Last = std::min((Bytes.High - 1) / Grain, First + Bits);
    for (std::size_t At = First; At <= Last; ++At)
      if (Test(Of.Words[At % Bits / WordBits], 1UL << At % WordBits))
        return true;
    return false;
  }

  std::array<std::atomic<std::uint64_t>, Bits / WordBits> Words = {};
};

} // namespace acccc::runtime::tasks

#endif
