#include "Frontend/Tuning/Report.h"

#include "Frontend/Diagnoser.h"

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {

Remark ControlReport::pending(const LoopControl &Control,
                              SourceSpan Loop) const {
  return {
      .Kind = RemarkKind::ControlFollowed,
      .Where = std::move(Loop),
      .Arguments = {Sites[Control.Site].Text, "", llvm::utostr(Control.Site)}};
}

void ControlReport::noteKernels(const Block &Body, Remarks &Out) const {
  forEachStmt(Body, [&](const Stmt &S) {
    if (S.Loop && !S.Loop->IsInlined)
      for (const LoopControl &Each : S.Loop->Controls)
        Out.push_back({.Kind = RemarkKind::ControlFollowed,
                       .Where = S.Loop->Where,
                       .Arguments = {Sites[Each.Site].Text,
                                     "no effect in a device's kernel"}});
  });
}

void ControlReport::warnOfStored(const Block &Body, const char *Why,
                                 Remarks &Out) const {
  forEachStmt(Body, [&](const Stmt &S) {
    if (S.Loop)
      for (const LoopControl &Each : S.Loop->Controls)
        Out.push_back({.Kind = RemarkKind::ClauseIgnored,
                       .Where = S.Loop->Where,
                       .Arguments = {Sites[Each.Site].Text, Why}});
  });
}

void ControlReport::noteLinked(const Block &Body, Remarks &Out) {
  warnOfStored(Body,
               "the region calls a routine of another file, so its code is "
               "generated at link time",
               Out);
  forEachStmt(Body, [&](const Stmt &S) {
    if (S.Loop && !S.Loop->IsInlined)
      for (const LoopControl &Each : S.Loop->Controls)
        Outcomes[{Each.Site, true}] = {
            ControlOutcome::Moot,
            "no effect in code that is generated at link time"};
  });
}

void ControlReport::watch(CompilerInvocation &Invocation) {
  for (auto &Each : Invocation.getCodeGenOpts().PassBuilderCallbacks)
    if (auto *Passes = Each.target<TuningPasses>())
      Passes->Outcomes = &Outcomes;
}

/// Where a loop has a plan, the user's own is only its fallback.
const ControlOutcome *ControlReport::outcomeOf(unsigned Site) const {
  const auto Generated = Outcomes.find({Site, true});
  const auto Found =
      Generated != Outcomes.end() ? Generated : Outcomes.find({Site, false});
  return Found == Outcomes.end() ? nullptr : &Found->second;
}

void ControlReport::diagnose(CompilerInstance &CI) const {
  if (Outcomes.empty())
    return;
  // A caret needs an open file.
  CI.getDiagnosticClient().BeginSourceFile(CI.getLangOpts(),
                                           &CI.getPreprocessor());
  Diagnoser Diags(CI.getDiagnostics());
  for (const auto &[Number, Each] : llvm::enumerate(Sites)) {
    const ControlOutcome *Outcome = outcomeOf(Number);
    // These two only permit something.
    if (!Outcome || Outcome->Result != ControlOutcome::Declined ||
        Each.Kind == LoopControl::Ivdep || Each.Kind == LoopControl::Aligned)
      continue;
    const SourceLocation Where =
        SourceLocation::getFromRawEncoding(Each.Handle);
    if (Each.Asserts)
      Diags.error(Where,
                  "loop is not vectorized as asserted: " + Outcome->Text);
    else
      Diags.warnIgnored(Where, Each.Text, Outcome->Text);
  }
  CI.getDiagnosticClient().EndSourceFile();
}

void ControlReport::complete(Remarks &All) const {
  llvm::erase_if(All, [&](const Remark &R) {
    return R.Kind == RemarkKind::ControlFollowed && R.Arguments[1].empty() &&
           !outcomeOf(std::stoul(R.Arguments[2]));
  });
  for (Remark &R : All) {
    if (R.Kind != RemarkKind::ControlFollowed || !R.Arguments[1].empty())
      continue;
    const ControlOutcome &Outcome = *outcomeOf(std::stoul(R.Arguments[2]));
    R.Arguments = {R.Arguments[0], Outcome.Result == ControlOutcome::Declined
                                       ? "no effect, since " + Outcome.Text
                                       : Outcome.Text};
  }
}

} // namespace acccc
