#include "compare/Element.h"

#include "profile/Messages.h"

#include <charconv>
#include <cstring>

namespace acccc::runtime::compare {
namespace {

template <class Number> Number numberAt(const std::byte *At) {
  Number Result;
  std::memcpy(&Result, At, sizeof Result);
  return Result;
}

template <class Number> std::string digitsAt(const std::byte *At) {
  std::array<char, 64> Text = {};
  return {Text.data(), std::to_chars(Text.data(), Text.data() + Text.size(),
                                     numberAt<Number>(At))
                           .ptr};
}

std::string showReal(const std::byte *At, std::size_t Bytes) {
  return Bytes == sizeof(float)    ? digitsAt<float>(At)
         : Bytes == sizeof(double) ? digitsAt<double>(At)
                                   : digitsAt<long double>(At);
}

} // namespace

long double realAt(const std::byte *At, std::size_t Bytes) {
  return Bytes == sizeof(float)    ? numberAt<float>(At)
         : Bytes == sizeof(double) ? numberAt<double>(At)
                                   : numberAt<long double>(At);
}

std::string Element::name(Address At) const {
  std::string Name = Pattern;
  auto Offset = long(At - Base);
  std::size_t Open = Name.find("[]");
  for (int Number = 0; Open != std::string::npos && Number < int(Shape.size());
       ++Number, Open = Name.find("[]", Open + 1)) {
    long Subscript = Shape[Number];
    if (const long Stride = Subscript; Number >= Leading && Stride != 0) {
      Subscript = (Offset / Stride) - (Offset % Stride < 0 ? 1 : 0);
      Offset -= Subscript * Stride;
    }
    Name.insert(Open + 1, std::to_string(Subscript));
  }
  return Name;
}

std::string Element::show(const std::byte *Of) const {
  if (Kind == acccc_real)
    return showReal(Of, Bytes);
  if (Kind == acccc_complex)
    return "(" + showReal(Of, Bytes / 2) + ", " +
           showReal(Of + (Bytes / 2), Bytes / 2) + ")";
  if (Bytes > sizeof(long) || Kind == acccc_bytes || Kind == acccc_pointer) {
    std::string Text = "0x";
    for (std::size_t Index = Bytes; Index-- > 0;)
      Text += format("%02x", unsigned(Of[Index]));
    return Text;
  }
  unsigned long Word = 0;
  std::memcpy(&Word, Of, Bytes);
  const std::size_t Spare = (sizeof Word - Bytes) * CHAR_BIT;
  return Kind == acccc_unsigned ? std::to_string(Word)
                                : std::to_string(long(Word << Spare) >> Spare);
}

} // namespace acccc::runtime::compare
