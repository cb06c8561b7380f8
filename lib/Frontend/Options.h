#ifndef ACCCC_FRONTEND_OPTIONS_H
#define ACCCC_FRONTEND_OPTIONS_H

#include "Feedback/Remark.h"
#include "Passes/Tuning/PrefetchOptions.h"
#include "Plan/Machine.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <set>

namespace acccc {

/// acccc's own flags, as they bear on one translation unit.
struct Options {
  PlanOptions Planning;
  PrefetchOptions Prefetch;
  /// The devices that kernels are built for.
  bool Cuda = false;
  bool Sim = false;
  /// What the host and a device see alike: -gpu=managed, or -gpu=unified.
  enum class Sharing : std::uint8_t { Nothing, Heap, Everything };
  Sharing Shared = Sharing::Nothing;
  /// The program may also run on the host, as Planning.Transform says.
  bool HasHostCode = true;
  /// -Mconcur: every outermost loop nest outside system headers is a region.
  bool AutoRegions = false;
  /// -acc or -fopenacc was given: legacy sections are start and length.
  bool SectionsHaveLengths = false;
  /// --ompss: `#pragma omp task` and its kin are OmpSs's.
  bool OmpSs = false;
  /// --ompss-2 was given. `#pragma oss` works without it.
  bool OmpSs2 = false;
  /// -fcilkplus: array sections and the `__sec_` built-ins.
  bool ArrayNotation = false;
  /// Off under -fno-strict-aliasing.
  bool StrictAliasing = true;
  /// The groups that -Minfo and -Mneginfo ask for.
  std::set<RemarkGroup> Feedback;
  /// -Minfo=json: those, or else all, are printed as JSON.
  bool PrintsJson = false;
  /// -Minfo=ccff: the remarks of all groups go into the object file.
  bool StoresFeedback = false;
  /// --print-plan, to standard output.
  bool PrintPlan = false;
  /// --emit: where the generated sources go in place of being compiled.
  std::string EmitDirectory;
  /// The flags that gave these options, for code that is generated at link
  /// time.
  std::vector<std::string> Flags;
  /// --link-models, from the driver: the file with the regions to generate
  /// then.
  std::string LinkedModels;

  bool prints(RemarkGroup Group) const {
    return Feedback.contains(Group) || (PrintsJson && Feedback.empty());
  }
  bool wants(RemarkGroup Group) const {
    return StoresFeedback || prints(Group);
  }
  bool wantsRecord() const { return StoresFeedback || PrintsJson; }
  bool wantsFeedback() const { return wantsRecord() || !Feedback.empty(); }
  bool offloads() const { return Cuda || Sim; }
  /// False under -ta=host, where task directives are only checked.
  bool runsTasks() const { return Planning.Transform || offloads(); }
};

/// What tells a program of the dialects that are on, as `NAME=value`.
std::vector<llvm::StringRef> predefinedMacros(const Options &Opts,
                                              bool HasOpenMP);

/// Applies Flag to Opts. Gives false if it is not one of the front end's flags,
/// and an error if it is one with a wrong value.
llvm::Expected<bool> parseOption(llvm::StringRef Flag, Options &Opts);

/// The error for a word that Flag does not take, with the nearest that it does.
llvm::Error unknownValue(llvm::StringRef Flag, llvm::StringRef Word,
                         llvm::ArrayRef<llvm::StringRef> Known);

} // namespace acccc

#endif
