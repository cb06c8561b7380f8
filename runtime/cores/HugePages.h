#ifndef ACCCC_RUNTIME_CORES_HUGEPAGES_H
#define ACCCC_RUNTIME_CORES_HUGEPAGES_H

#include <cstddef>

namespace acccc::runtime {

/// A buffer of the runtime's gets huge pages if it has at least so many bytes.
std::size_t leastHugeBuffer();

} // namespace acccc::runtime

#endif
