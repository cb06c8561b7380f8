// Who wants to know what the program does. One word says it, for all of them.
#ifndef ACCCC_RUNTIME_PROFILE_WATCHERS_H
#define ACCCC_RUNTIME_PROFILE_WATCHERS_H

#include <acccc/generated.h>

namespace acccc::runtime {

/// The bits of acccc_watchers.
enum WatcherBit : int { ByCallbacks = 1, ByRecorder = 2 };

inline bool isWatched(WatcherBit By) {
  return (__atomic_load_n(&acccc_watchers, __ATOMIC_RELAXED) & By) != 0;
}
inline void startWatching(WatcherBit By) {
  __atomic_fetch_or(&acccc_watchers, By, __ATOMIC_RELAXED);
}
inline void stopWatching(WatcherBit By) {
  __atomic_fetch_and(&acccc_watchers, ~By, __ATOMIC_RELAXED);
}

inline bool hasCallbacks() { return isWatched(ByCallbacks); }
/// Whether ACCCC_PROFILE or ACCCC_TRACE is being written.
inline bool isRecording() { return isWatched(ByRecorder); }

} // namespace acccc::runtime

#endif
