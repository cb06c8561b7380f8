// Where on its thread's stack a region was opened. A longjmp leaves a region
// without a word, and only the stack can show that.
#ifndef ACCCC_RUNTIME_PROFILE_RECORD_CALLSITE_H
#define ACCCC_RUNTIME_PROFILE_RECORD_CALLSITE_H

#include <cstdint>

namespace acccc::runtime {

/// The tests give false when in doubt, and for an empty one.
struct CallSite {
  /// The caller's stack pointer.
  std::uintptr_t Stack = 0;
  void *Return = nullptr;

  /// Later cannot have been reached from within the region opened here.
  bool isLeftBy(const CallSite &Later) const {
    return Return && (Later.Stack > Stack ||
                      (Later.Stack == Stack && Later.Return == Return));
  }
  /// The caller is no longer on this thread's stack. It is slow.
  bool isGone() const;
};

} // namespace acccc::runtime

#endif
