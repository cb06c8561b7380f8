#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_NAMES_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_NAMES_H

#include <optional>
#include <string>

namespace acccc::runtime::remote::guards {

/// How the source spells the variable with this symbol. Gives nothing for one
/// that a compiler made, or a header of C++ or CUDA: each process rightly has
/// its own.
std::optional<std::string> nameInProgram(const char *Symbol);

} // namespace acccc::runtime::remote::guards

#endif
