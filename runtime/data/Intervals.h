#ifndef ACCCC_RUNTIME_DATA_INTERVALS_H
#define ACCCC_RUNTIME_DATA_INTERVALS_H

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace acccc::runtime {

using Address = std::uintptr_t;

inline Address addressOf(const void *Pointer) {
  return reinterpret_cast<Address>(Pointer);
}
inline std::byte *bytesAt(Address At) {
  return reinterpret_cast<std::byte *>(At);
}

/// The bytes from Low up to High.
struct Range {
  Address Low = 0;
  Address High = 0;

  static constexpr Range everything() { return {0, UINTPTR_MAX}; }

  bool empty() const { return High <= Low; }
  std::size_t size() const { return empty() ? 0 : High - Low; }
  bool contains(Address At) const { return Low <= At && At < High; }
  bool contains(Range Part) const {
    return Low <= Part.Low && Part.High <= High;
  }
  bool overlaps(Range Other) const { return !clip(Other).empty(); }
  Range clip(Range Other) const {
    return {std::max(Low, Other.Low), std::min(High, Other.High)};
  }
  Range hull(Range Other) const {
    return {std::min(Low, Other.Low), std::max(High, Other.High)};
  }
  /// Widened to multiples of a power of two.
  Range alignedTo(std::size_t Bytes) const {
    return {Low & -Bytes, std::max(High, (High + Bytes - 1) & -Bytes)};
  }
  auto operator<=>(const Range &) const = default;
};

/// Count rows of Bytes each, which lie apart.
struct Rows {
  Address Low = 0;
  std::size_t Bytes = 0;
  std::size_t Stride = 0;
  std::size_t Count = 1;

  static Rows of(Range Whole) { return {Whole.Low, Whole.size()}; }
  /// Rows that touch or overlap become one. Count is not zero.
  static Rows of(Address Low, std::size_t Bytes, std::size_t Stride,
                 std::size_t Count);

  Range row(std::size_t Index) const {
    return {Low + (Index * Stride), Low + (Index * Stride) + Bytes};
  }
  std::size_t size() const { return Bytes * Count; }
  Range hull() const { return {Low, row(Count - 1).High}; }
  auto operator<=>(const Rows &) const = default;
};

/// Groups rising ranges into as few regular runs as one pass finds.
std::vector<Rows> regularRuns(const std::vector<Range> &Rising);

/// In a map of disjoint ranges by their first address, the first that ends
/// above At. RangeOf gives the range of an element.
template <class Map, class Function>
auto firstEndingAbove(Map &Ranges, Address At, Function RangeOf) {
  auto Next = Ranges.upper_bound(At);
  if (Next != Ranges.begin() && RangeOf(*std::prev(Next)).High > At)
    --Next;
  return Next;
}

/// A set of bytes, kept as ranges that do not touch.
class IntervalSet {
public:
  bool empty() const { return Ends.empty(); }
  bool contains(Range Part) const;
  bool overlaps(Range Part) const;
  /// The parts of Bounds that are in the set, and that are not; both rising.
  std::vector<Range> within(Range Bounds = Range::everything()) const;
  std::vector<Range> missing(Range Bounds) const;
  /// The widest range around At, which is not in the set, with none of it.
  Range gapAround(Address At) const;

  void add(Range Part);
  /// Gives false only if all were there. Adding the same rows again takes
  /// logarithmic time, as time loops need.
  bool add(const Rows &Part);
  void remove(Range Part);

private:
  std::map<Address, Address>::const_iterator firstAbove(Address At) const;

  /// The end of each range, by its start.
  std::map<Address, Address> Ends;
  std::set<Rows> KnownRows;
};

} // namespace acccc::runtime

#endif
