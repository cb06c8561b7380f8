#ifndef ACCCC_PLAN_DEVICE_OFFLOADING_H
#define ACCCC_PLAN_DEVICE_OFFLOADING_H

#include "Analysis/Measures/Footprint.h"
#include "Plan/Planning.h"
#include "Plan/Threads/Team.h"

#include <acccc/offload.h>

namespace acccc {

struct MovedSection : UsedSection {
  /// Tells the launches apart.
  unsigned Launch = 0;
  /// The launch takes the place of another, whose guard has failed.
  bool IsFallback = false;
};

/// What the steps that plan one fragment for a device share. Planning::Member
/// is the run of the region, which the calls of <acccc/offload.h> take.
struct Offloading {
  Planning &P;
  std::vector<Routine> Kernels;
  /// The sections of all the launches, for the user.
  std::vector<MovedSection> Moved;

  Expr ask(Type Ty, const std::string &Name,
           std::vector<Expr> More = {}) const {
    return teamCall(Ty, Name, P.Member, std::move(More));
  }
  Stmt tell(const std::string &Name, std::vector<Expr> More = {},
            SourceSpan Where = {}) const {
    Stmt Call = teamEffect(Name, P.Member, std::move(More));
    Call.Where = std::move(Where);
    return Call;
  }
};

inline Expr mannerOf(bool IsWritten, bool IsLoose) {
  return integer(IntType, (IsWritten ? acccc_writes : acccc_reads) |
                              (IsLoose ? acccc_loosely : 0));
}

} // namespace acccc

#endif
