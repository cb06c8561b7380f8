#ifndef ACCCC_RUNTIME_CORES_SWITCH_H
#define ACCCC_RUNTIME_CORES_SWITCH_H

#include <cstdint>

namespace acccc::runtime {

/// Suspends the caller into Saved, and resumes Next.
void switchContext(void **Saved, void *Next);
/// Suspends the caller into Saved, and calls Body, which must not return, on
/// the stack that ends at Top.
void startContext(void **Saved, std::uintptr_t Top, void (*Body)(void *),
                  void *Argument);

} // namespace acccc::runtime

#endif
