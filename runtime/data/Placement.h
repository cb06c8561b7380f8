#ifndef ACCCC_RUNTIME_DATA_PLACEMENT_H
#define ACCCC_RUNTIME_DATA_PLACEMENT_H

#include "data/OwnData.h"

namespace acccc::runtime {

/// Says for each section of a launch whose memory it is. Gives one that the
/// kernel cannot have, or null. It changes nothing on the device.
const Section *findHomes(std::span<Section> Sections, Context &On,
                         const OwnData &Own);

/// The words of acccc_span_table() for placed sections.
std::vector<Address> spanTableOf(std::span<const Section> Sections);

} // namespace acccc::runtime

#endif
