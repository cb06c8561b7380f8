#include "Report/Figures.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace acccc {
namespace {

/// Each unit is a thousand of the one before it.
std::string spell(double Amount, ArrayRef<StringRef> Units) {
  const size_t Count = Units.size();
  for (; Amount >= 999.5 && Units.size() > 1; Units = Units.drop_front())
    Amount /= 1000;
  const bool IsWhole = Units.size() == Count || Amount >= 99.95;
  const char *Style = IsWhole           ? "{0:f0} {1}"
                      : Amount >= 9.995 ? "{0:f1} {1}"
                                        : "{0:f2} {1}";
  return formatv(Style, Amount, Units.front());
}

} // namespace

std::string spellTime(double Nanoseconds) {
  return spell(Nanoseconds, {"ns", "us", "ms", "s"});
}

std::string spellAmount(double Amount, StringRef Unit) {
  return spell(Amount, {"", "k", "M", "G", "T", "P"}) + Unit.str();
}

std::string spellCount(std::int64_t Count, StringRef Noun) {
  return formatv("{0:N} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

} // namespace acccc
