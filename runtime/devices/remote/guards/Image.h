#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_IMAGE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_IMAGE_H

#include "data/Intervals.h"

#include <optional>
#include <string_view>

namespace acccc::runtime::remote::guards {

/// Where this process has the code, the constant or the standard stream that a
/// client has at Pointer. ClientImage is from the client's describeImage().
std::optional<Address> relocate(Address Pointer, std::string_view ClientImage);

} // namespace acccc::runtime::remote::guards

#endif
