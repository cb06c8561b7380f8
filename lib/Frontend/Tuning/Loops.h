#ifndef ACCCC_FRONTEND_TUNING_LOOPS_H
#define ACCCC_FRONTEND_TUNING_LOOPS_H

#include "Frontend/Pragma/Survey.h"
#include "Frontend/SourceEditor.h"
#include "Frontend/Tuning/Reader.h"
#include "Frontend/Tuning/Report.h"

namespace acccc {

/// What the steps below work on.
struct TuningUnit {
  clang::ASTContext &Context;
  const PragmaReader &Directives;
  const TuningReader &Pragmas;
  DirectiveIndex &Index;
  Diagnoser &Diags;
  SourceEditor &Editor;
  ControlReport &Report;

  /// For the text of each loop, by the token before its body: the calls of
  /// acccc_control, by site.
  std::map<clang::SourceLocation, std::map<unsigned, std::string>> Markers;
};

/// Ties each tuning pragma to its loop, in Index, and adds their pending
/// remarks to Functions. Clang's own hints count too, since a plan would lose
/// them.
void attachControls(TuningUnit &U, std::vector<SurveyedFunction> &Functions);

/// Hands the requests on the user's own loops to the optimiser. Call it after
/// all other edits.
void markControls(const TuningUnit &U);

} // namespace acccc

#endif
