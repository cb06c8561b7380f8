#ifndef ACCCC_FRONTEND_TASKS_UNIT_H
#define ACCCC_FRONTEND_TASKS_UNIT_H

#include "Frontend/AttachedDirective.h"
#include "Frontend/Options.h"
#include "Frontend/SourceEditor.h"
#include "Frontend/Tasks/Functions/FunctionTask.h"

#include "llvm/ADT/MapVector.h"

namespace clang {
class ASTContext;
class Sema;
} // namespace clang

namespace acccc {

/// What the steps for the tasks of one translation unit share.
struct TaskUnit {
  clang::ASTContext &Context;
  clang::Sema &Semantics;
  const PragmaReader &Reader;
  const Options &Opts;
  /// The `acc` directives, and the markers of tasks.
  DirectiveIndex &Index;
  Diagnoser &Diags;
  SourceEditor &Editor;

  /// A site comes before those inside it. None is in a dependent context.
  std::deque<TaskSite> Sites;
  FunctionTasks Functions;
  /// For -Minfo. Those of the group Warning become warnings.
  llvm::MapVector<const clang::FunctionDecl *, Remarks> Feedback;
  /// Goes ahead of the user's text.
  std::string Prelude;
};

} // namespace acccc

#endif
