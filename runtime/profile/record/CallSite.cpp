#include "profile/record/CallSite.h"

#include <unwind.h>

namespace acccc::runtime {

bool CallSite::isGone() const {
  struct Search {
    std::uintptr_t Stack;
    std::uintptr_t Function;
    bool IsPassed = false;
  } Own{Stack,
        Return ? std::uintptr_t(_Unwind_FindEnclosingFunction(Return)) : 0};
  if (Own.Function == 0)
    return false;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Data) {
        Search &S = *static_cast<Search *>(Data);
        S.IsPassed = _Unwind_GetCFA(Frame) > S.Stack;
        return S.IsPassed || _Unwind_GetRegionStart(Frame) == S.Function
                   ? _URC_END_OF_STACK
                   : _URC_NO_REASON;
      },
      &Own);
  return Own.IsPassed;
}

} // namespace acccc::runtime
