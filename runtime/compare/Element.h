#ifndef ACCCC_RUNTIME_COMPARE_ELEMENT_H
#define ACCCC_RUNTIME_COMPARE_ELEMENT_H

#include "data/Intervals.h"
#include "devices/Device.h"

#include <acccc/compare.h>

namespace acccc::runtime::compare {

constexpr std::size_t PageBytes = 4096;
inline Address pageOf(Address At) { return At & -PageBytes; }

/// Calls Visit for each part of Bytes that lies in one page.
template <class Function> void forEachPiece(Range Bytes, Function Visit) {
  while (!Bytes.empty()) {
    const Address End = std::min(Bytes.High, pageOf(Bytes.Low) + PageBytes);
    Visit(Range{Bytes.Low, End});
    Bytes.Low = End;
  }
}

/// The bytes of any one value.
using Value = std::array<std::byte, sizeof(acccc_access::value)>;

/// What one reference of the user's text calls the elements of one array.
struct Element {
  /// These are as for acccc_compare_access.
  const char *Pattern = "";
  int Leading = 0;
  int Kind = acccc_bytes;
  /// A power of two.
  std::size_t Bytes = 1;
  int Flags = 0;
  Site Where;
  std::array<long, acccc_most_subscripts> Shape = {};
  Address Base = 0;
  /// Any element's address, modulo Bytes.
  Address Phase = 0;

  bool has(int Flag) const { return (Flags & Flag) != 0; }
  bool isFloating() const {
    return Kind == acccc_real || Kind == acccc_complex;
  }
  bool isLike(const Element &Other) const {
    return Pattern == Other.Pattern && Where.Line == Other.Where.Line &&
           Base == Other.Base && Phase == Other.Phase && Bytes == Other.Bytes;
  }
  /// The element that has this byte.
  Range around(Address At) const {
    const Address Low = At - ((At - Phase) & (Bytes - 1));
    return {Low, Low + Bytes};
  }
  /// As in "a[3][7]".
  std::string name(Address At) const;
  /// With enough digits to tell any two apart.
  std::string show(const std::byte *Of) const;
};

/// A real value of so many bytes.
long double realAt(const std::byte *At, std::size_t Bytes);

} // namespace acccc::runtime::compare

#endif
