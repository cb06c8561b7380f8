#ifndef ACCCC_RUNTIME_TASKS_DEVICES_STEP_H
#define ACCCC_RUNTIME_TASKS_DEVICES_STEP_H

#include <deque>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace acccc::runtime::tasks {

struct Step;
using StepPointer = std::shared_ptr<Step>;

/// A transfer, a body on a device, or a wait for those. Only the coordinator's
/// thread touches one.
struct Step {
  /// Sets the work going, which then has to be finished. If it is not set,
  /// there is no work.
  std::function<void(const StepPointer &)> Start;
  /// What it captures lives as long as the work.
  std::function<void()> End;

  bool IsTransfer = false;
  bool IsDone = false;
  /// One more than it waits for, until it is let go.
  long Blockers = 1;
  std::vector<StepPointer> Followers;
};

inline bool isPending(const StepPointer &S) { return S && !S->IsDone; }

/// Earlier may be null, and Later must not have been let go.
inline void follow(const StepPointer &Later, const StepPointer &Earlier) {
  if (!isPending(Earlier) || Earlier == Later)
    return;
  ++Later->Blockers;
  Earlier->Followers.push_back(Later);
}

/// Starts steps from a loop, so that none starts in the middle of a plan.
class Steps {
public:
  /// It starts once all that it follows is done.
  void letGo(const StepPointer &S) {
    if (--S->Blockers == 0)
      Free.push_back(S);
  }

  void finish(const StepPointer &S) {
    S->IsDone = true;
    for (const StepPointer &Each : std::exchange(S->Followers, {}))
      letGo(Each);
    if (const std::function<void()> End = std::exchange(S->End, nullptr))
      End();
  }

  /// Gives whether there were any.
  bool startFree() {
    const bool WereAny = !Free.empty();
    for (; !Free.empty(); Free.pop_front()) {
      const StepPointer &S = Free.front();
      if (const auto Start = std::exchange(S->Start, nullptr))
        Start(S);
      else
        finish(S);
    }
    return WereAny;
  }

private:
  std::deque<StepPointer> Free;
};

} // namespace acccc::runtime::tasks

#endif
