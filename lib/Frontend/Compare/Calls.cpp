#include "Frontend/Compare/Calls.h"

#include "Emit/Multicore.h"
#include "Plan/Compare/Compare.h"

#include "clang/Basic/LangOptions.h"

namespace acccc {

std::string withComparison(const std::string &Call, llvm::ArrayRef<Plan> Plans,
                           LoweredFragment &Fragment, const Options &Opts,
                           const clang::LangOptions &Language,
                           std::string &Generated, Remarks &Out) {
  if (!Opts.Planning.Compares)
    return Call;
  if (Plans.empty()) {
    if (!Fragment.IsBound)
      Out.push_back({.Kind = RemarkKind::NotCompared,
                     .Where = Fragment.Model.Where,
                     .Arguments = {"it calls code that cannot be inlined"}});
    return Call;
  }
  // nvcc fuses products and sums across statements.
  const bool RoundsFreely =
      (Opts.Cuda && !Opts.Planning.StrictFloatingPoint) ||
      Language.AllowFPReassoc || Language.AllowRecip ||
      Language.getDefaultFPContractMode() >= clang::LangOptions::FPM_Fast;
  const std::optional<ComparisonPlans> Checks = planComparison(
      Fragment.Model, Plans, {Opts.offloads(), RoundsFreely}, Out);
  if (!Checks)
    return Call;
  Generated += "#include <acccc/compare.h>\n" + emitMulticore(Checks->Before) +
               emitMulticore(Checks->After);
  return "(" + callOf(Checks->Before, Fragment) + " && acccc_compare_ran(" +
         (Call.empty() ? "0" : Call) + ") && " +
         callOf(Checks->After, Fragment) + ")";
}

void warnOfUncompared(const Options &Opts, std::size_t First, Remarks &Out) {
  for (std::size_t At = First, End = Out.size(); At < End; ++At)
    if (Opts.Planning.Compares && Out[At].Kind == RemarkKind::AsWritten)
      Out.push_back({.Kind = RemarkKind::NotCompared,
                     .Where = Out[At].Where,
                     .Arguments = {"it has code that cannot run twice"}});
}

} // namespace acccc
