#include "compare/Tolerance.h"

#include "profile/Messages.h"

#include <cfloat>
#include <cmath>
#include <cstring>
#include <ranges>

namespace acccc::runtime::compare {
namespace {

/// PGI's numbers are the digits that must agree.
bool apply(const std::string &Item, bool CountsDigits, Choices &To) {
  if (!CountsDigits && (Item == "noloops" || Item == "noupdates")) {
    (Item == "noloops" ? To.ChecksLoops : To.ChecksUpdates) = false;
    return true;
  }
  const bool IsAbsolute = Item.starts_with("abs=");
  if (!IsAbsolute && !Item.starts_with("rel="))
    return false;
  const char *const Start = Item.c_str() + Item.find('=') + 1;
  char *End = nullptr;
  const double Number = std::strtod(Start, &End);
  if (End == Start || *End || !std::isfinite(Number) ||
      (Number < 0 && !CountsDigits))
    return false;
  (IsAbsolute ? To.Absolute : To.Relative) =
      CountsDigits ? std::pow(10.0, -Number) : Number;
  return true;
}

void read(const char *Variable, bool CountsDigits, Choices &To) {
  const char *const Text = std::getenv(Variable);
  for (const auto Part :
       std::views::split(std::string_view(Text ? Text : ""), ','))
    if (const std::string Item(Part.begin(), Part.end());
        !Item.empty() && !apply(Item, CountsDigits, To))
      warn(format("'%s' in %s is ignored: expected %s", Item.c_str(), Variable,
                  CountsDigits ? "abs=DIGITS or rel=DIGITS"
                               : "abs=NUMBER, rel=NUMBER, noloops or "
                                 "noupdates"));
}

std::size_t partBytes(const Element &Of) {
  return Of.Kind == acccc_complex ? Of.Bytes / 2 : Of.Bytes;
}

} // namespace

const Choices &choices() {
  static const Choices Read = [] {
    Choices Result;
    read("PCAST_COMPARE", /*CountsDigits=*/true, Result);
    read("ACCCC_COMPARE", /*CountsDigits=*/false, Result);
    return Result;
  }();
  return Read;
}

long double toleranceOf(const Element &Of, const std::byte *Expected,
                        double Bound) {
  const std::size_t Bytes = partBytes(Of);
  long double Size = 0;
  for (std::size_t At = 0; At < Of.Bytes; At += Bytes)
    if (const long double Part = realAt(Expected + At, Bytes);
        std::isfinite(Part))
      Size += std::fabs(Part);
  if (const Choices &Asked = choices(); Asked.Absolute || Asked.Relative)
    return std::max<long double>(Asked.Absolute.value_or(0),
                                 Asked.Relative.value_or(0) * Size);
  constexpr int LastPlaces = 4;
  const bool IsSingle = Bytes == sizeof(float);
  // A GPU may flush what is too small to be normal.
  return Bound + (LastPlaces * Size * (IsSingle ? FLT_EPSILON : DBL_EPSILON)) +
         (IsSingle ? FLT_MIN : DBL_MIN);
}

bool agree(const Element &Of, const std::byte *Expected,
           const std::byte *Actual, double Bound) {
  if (std::memcmp(Expected, Actual, Of.Bytes) == 0)
    return true;
  if (!Of.isFloating())
    return false;
  const long double Tolerance = toleranceOf(Of, Expected, Bound);
  const std::size_t Bytes = partBytes(Of);
  for (std::size_t At = 0; At < Of.Bytes && std::isfinite(Tolerance);
       At += Bytes) {
    const long double X = realAt(Expected + At, Bytes);
    const long double Y = realAt(Actual + At, Bytes);
    const bool AreClose = X == Y || std::fabs(X - Y) <= Tolerance ||
                          (std::isnan(X) && std::isnan(Y));
    if (!AreClose)
      return false;
  }
  return true;
}

} // namespace acccc::runtime::compare
