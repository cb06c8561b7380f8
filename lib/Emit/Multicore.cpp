#include "Emit/Multicore.h"

namespace acccc {

std::string emitMulticore(const Plan &) { return {}; }

} // namespace acccc
