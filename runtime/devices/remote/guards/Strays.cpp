#include "devices/remote/guards/Strays.h"

#include "profile/Messages.h"

#include <cstdlib>
#include <cstring>

namespace acccc::runtime::remote::guards {
namespace {

constexpr Address KernelHalf = 0xffff'8000'0000'0000;
/// Any other value is a number in a pointer's clothes, and faults as it is.
constexpr Range Mappable{0x10000, ~KernelHalf};
/// An error arrives within the few tasks that a device has queued.
constexpr std::size_t Remembered = 64;

std::string advise(const char *Name) {
  return format("'%s' points to the client's memory, which a server does not "
                "have; name that data in a dependence or a copy clause",
                Name);
}

} // namespace

Address Strays::disarm(Address Pointer, const char *Name) {
  if (!Mappable.contains(Pointer))
    return Pointer;
  const std::lock_guard Held(Lock);
  Recent.push_front({Pointer | KernelHalf, Name});
  if (Recent.size() > Remembered)
    Recent.pop_back();
  return Recent.front().Pointer;
}

std::string Strays::describe(Address At) {
  const std::lock_guard Held(Lock);
  if (At < KernelHalf || Recent.empty())
    return "";
  // A subscript is seldom negative.
  const auto Distance = [&](const Given &Each) {
    return std::pair(At < Each.Pointer,
                     std::max(At, Each.Pointer) - std::min(At, Each.Pointer));
  };
  return advise(std::ranges::min(Recent, {}, Distance).Name);
}

std::string Strays::describe(const std::string &Error) {
  if (const std::size_t At = Error.find("0xffff"); At != std::string::npos)
    return describe(std::strtoull(&Error[At], nullptr, 16));
  // A real GPU does not say which address it was.
  const std::lock_guard Held(Lock);
  if (Recent.empty() || !strcasestr(Error.c_str(), "illegal"))
    return "";
  return "perhaps because " + advise(Recent.front().Name);
}

} // namespace acccc::runtime::remote::guards
