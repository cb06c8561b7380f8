#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_FENCE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_GUARDS_FENCE_H

#include "data/Intervals.h"

#include <ucontext.h>

namespace acccc::runtime::remote::guards {

/// Makes every access to some pages fault, and lets single instructions by.
class Fence {
public:
  /// Closes the pages that hold these bytes.
  void raise(const std::vector<Range> &Bytes);
  void remove() const;
  bool covers(Address At) const;
  /// Without protection keys, a step opens the pages to all threads.
  bool opensToAll() const { return Key < 0 && !Pages.empty(); }

  /// For the handler of a fault. SIGTRAP follows the one instruction.
  void beginStep(ucontext_t &Thread) const;
  /// For the handler of SIGTRAP. Gives false if no step was under way.
  bool endStep(ucontext_t &Thread) const;

private:
  void protect(int Rights, int WithKey) const;
  void setOpen(ucontext_t &Thread, bool IsOpen) const;

  std::vector<Range> Pages;
  int Key = -1;
  /// Where a signal's frame has the thread's rights for all keys.
  unsigned RightsOffset = 0;
};

} // namespace acccc::runtime::remote::guards

#endif
