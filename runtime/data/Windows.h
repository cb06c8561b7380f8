#ifndef ACCCC_RUNTIME_DATA_WINDOWS_H
#define ACCCC_RUNTIME_DATA_WINDOWS_H

#include "data/Intervals.h"

#include <array>
#include <cstring>

namespace acccc::runtime {

/// Bytes that host code may use at their addresses plus Shift.
struct Window {
  Range Bytes;
  Address Shift = 0;
  /// A store sets the flags at its addresses plus FlagShift.
  Address FlagShift = 0;
  bool HasFlags = false;

  void *use(Range Part) const {
    if (HasFlags)
      std::memset(bytesAt(Part.Low + FlagShift), 1, Part.size());
    return bytesAt(Part.Low + Shift);
  }
};

/// The recent windows by page, so that most single accesses take no lock and no
/// search.
class Windows {
public:
  static constexpr std::size_t PageBytes = 4096;

  const Window *find(Range Part) const {
    if (const Set &S = Sets[indexOf(Part)]; S.Epoch == Epoch)
      for (const Window &Each : S.Ways)
        if (Each.Bytes.contains(Part))
          return &Each;
    return nullptr;
  }

  void add(Range Part, const Window &Around) {
    Set &S = Sets[indexOf(Part)];
    if (S.Epoch != Epoch)
      S = {Epoch};
    std::shift_right(S.Ways.begin(), S.Ways.end(), 1);
    S.Ways.front() = Around;
  }

  void closeAll() { ++Epoch; }

private:
  static constexpr std::size_t SetCount = 64;
  struct Set {
    std::uint64_t Epoch = 0;
    std::array<Window, 4> Ways = {};
  };

  static std::size_t indexOf(Range Part) {
    return Part.Low / PageBytes % SetCount;
  }

  std::array<Set, SetCount> Sets;
  std::uint64_t Epoch = 1;
};

} // namespace acccc::runtime

#endif
