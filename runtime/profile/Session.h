// ACCCC_PROFILE and ACCCC_TRACE, from before main until the files are written.
#ifndef ACCCC_RUNTIME_PROFILE_SESSION_H
#define ACCCC_RUNTIME_PROFILE_SESSION_H

namespace acccc::runtime {

/// Ends the recording, if there is one. A second caller waits for the first.
void writeRecording();

} // namespace acccc::runtime

#endif
