#ifndef ACCCC_FRONTEND_ADVICE_STEPS_H
#define ACCCC_FRONTEND_ADVICE_STEPS_H

#include "Frontend/Advice/Advising.h"

#include "llvm/ADT/EquivalenceClasses.h"

namespace acccc::advice {

/// What a step of a time loop does with the arrays that are declared outside
/// it, on the device and on the host.
struct Step {
  struct DeviceUse {
    bool IsWritten = false;
    bool IsInCallee = false;
    /// Some launch is under no test.
    bool IsCertain = false;
  };
  struct HostUse {
    Declared Array;
    bool MayWrite;
    /// The statement of the loop's own function that makes or leads to it.
    Node Statement;
    /// The branch of an `if` around it that launches nothing; else null.
    Node Branch = nullptr;
  };

  llvm::MapVector<Declared, DeviceUse> OnDevice;
  std::vector<HostUse> OnHost;
  /// Pointers that are assigned to each other, and those among them that are
  /// read before they are assigned.
  llvm::EquivalenceClasses<Declared> Swapped;
  std::set<Declared> Incoming;
  /// Those whose clauses say that they are not copied.
  std::set<Declared> Unmoved;
  /// If not null, the host may do more with arrays there than is listed.
  Node Obstacle = nullptr;
  std::string Why;
};

/// Follows calls, as far as their bodies are visible.
Step studyStep(Node Loop, const Outline &Text);

} // namespace acccc::advice

#endif
