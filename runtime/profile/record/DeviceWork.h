// Records what devices do. Callers have found that isRecording().
#ifndef ACCCC_RUNTIME_PROFILE_RECORD_DEVICEWORK_H
#define ACCCC_RUNTIME_PROFILE_RECORD_DEVICEWORK_H

#include "profile/Profile.h"
#include "profile/record/Activity.h"

namespace acccc::runtime {

/// The site of a construct.
SiteName siteNameOf(const Origin &From, const char *Label = "");

/// A fragment of this region starts on a device.
void recordRegion(const Origin &From);
/// A device, of a server if Rank is not negative.
void recordDevice(const Origin &From, int Rank);

// Each counts some work, and gives what is to take its times.

Timer recordLaunch(const Origin &From, const Launch &What);
/// Label is that of a task. With IsPeer, the bytes are another device's.
Timer recordCopy(const Origin &From, const Copy &What, bool IsPeer = false,
                 const char *Label = "");
Timer recordTask(const Origin &From, const char *Label, std::uint32_t Node);

} // namespace acccc::runtime

#endif
