#ifndef ACCCC_PLAN_PLAN_H
#define ACCCC_PLAN_PLAN_H

#include "Feedback/Remark.h"
#include "Model/Fragment.h"
#include "Plan/Compare/Trust.h"
#include "Plan/Machine.h"

namespace acccc {

struct Parameter {
  Var Name;
  /// The routine changes the caller's variable, so it is given its address.
  bool IsShared = false;
  /// While the routine runs, nothing else reaches the memory that it reaches.
  bool IsRestrict = false;
};

/// Memory that the threads of a kernel's block share.
struct SharedArray {
  Var Address;
  std::int64_t Bytes;
};

/// A function of the generated code.
struct Routine {
  std::string Name;
  SourceSpan Where;
  std::vector<Parameter> Parameters;
  Block Body;
  /// For a kernel: the threads in a block, and their memory.
  std::int64_t Threads = 0;
  std::vector<SharedArray> Shared;
  /// Its registers must let a multiprocessor hold so many blocks; 0 for any.
  std::int64_t Resident = 0;
};

/// What was decided for one loop, for --print-plan.
struct LoopDecision {
  SourceSpan Where;
  unsigned Depth = 0;
  std::string Text;
};

/// Everything that is decided for a fragment. Emitters only print it.
struct Plan {
  /// Each comes after those that it invokes. The last is the entry, which the
  /// user's function calls with outer variables. With none, the fragment is
  /// best left as written.
  std::vector<Routine> Routines;
  /// The entry gives true if it did the fragment's work. It gives false, having
  /// changed nothing, by a Leave with this label; the user's own loops then
  /// run.
  unsigned DeclineLabel = 0;
  /// What the routines launch on a device.
  std::vector<Routine> Kernels;
  std::vector<LoopDecision> Decisions;
  /// Only under --autocompare.
  std::vector<LoopTrust> Trusted;

  bool isEmpty() const { return Routines.empty(); }
  const Routine &entry() const { return Routines.back(); }
};

/// Plans F, and gives each of its loops a verdict. The plan refers to F's
/// variables, to which it adds its own.
Plan planFragment(Fragment &F, const Machine &M, const PlanOptions &Options,
                  Remarks &Out);

/// The same for a device. Its entry declines where the host is the device.
Plan planForDevice(Fragment &F, const PlanOptions &Options, Remarks &Out);

/// The text of --print-plan.
std::string describe(const Plan &P);

} // namespace acccc

#endif
