#include "devices/remote/server/Allocations.h"

#include "profile/Messages.h"

namespace acccc::runtime::remote {
namespace {

/// Empty if a sum overflows.
std::optional<Range> hullOf(const Rows &Asked) {
  Address High = 0;
  std::size_t Total = 0;
  if (__builtin_mul_overflow(Asked.Count, Asked.Bytes, &Total) ||
      __builtin_mul_overflow(Asked.Count - 1, Asked.Stride, &High) ||
      __builtin_add_overflow(High, Asked.Bytes, &High) ||
      __builtin_add_overflow(High, Asked.Low, &High) || Total == 0)
    return std::nullopt;
  return Range{Asked.Low, High};
}

} // namespace

void Allocations::add(Range Bytes) {
  const std::scoped_lock Guard(Lock);
  ByStart[Bytes.Low] = Bytes;
}

std::optional<Range> Allocations::remove(Address Start) {
  const std::scoped_lock Guard(Lock);
  const auto Found = ByStart.extract(Start);
  return Found ? std::optional(Found.mapped()) : std::nullopt;
}

Status Allocations::check(const Rows &Asked) {
  const std::optional<Range> Hull = hullOf(Asked);
  if (!Hull)
    return {format("%zu rows of %zu bytes, %zu apart, fit in no memory",
                   Asked.Count, Asked.Bytes, Asked.Stride)};
  const std::scoped_lock Guard(Lock);
  const auto Found = firstEndingAbove(ByStart, Hull->Low,
                                      [](auto &Each) { return Each.second; });
  if (Found != ByStart.end() && Found->second.contains(*Hull))
    return {};
  return {format("the %zu bytes at %#zx are outside device memory: they are in "
                 "no allocation of this client",
                 Hull->size(), Hull->Low)};
}

} // namespace acccc::runtime::remote
