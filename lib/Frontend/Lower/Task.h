#ifndef ACCCC_FRONTEND_LOWER_TASK_H
#define ACCCC_FRONTEND_LOWER_TASK_H

#include "Frontend/Lower/Region.h"
#include "Frontend/Lower/SourceFacts.h"
#include "Frontend/Tasks/Site.h"
#include "Model/Task.h"

namespace acccc {

/// The OmpSs directives of a translation unit.
struct TaskDirectory {
  llvm::DenseMap<const clang::Stmt *, const TaskSite *> ByMarker;
  /// The function task that each call creates.
  llvm::DenseMap<const clang::Stmt *, const TaskSite *> ByCall;
};

/// A task whose body is in this translation unit.
struct TaskSource {
  const TaskSite *Site = nullptr;
  /// The definition that holds Body.
  const clang::FunctionDecl *Function = nullptr;
  const clang::Stmt *Body = nullptr;

  /// Whether the task has its own copy of D.
  bool owns(const clang::ValueDecl *D) const;
  /// The definition's parameter, for one that a clause names; else D.
  const clang::ValueDecl *inDefinition(const clang::ValueDecl *D) const;
};

struct LoweredTask {
  /// Holds the variables, and how the creator spells them.
  LoweredFragment Names;
  TaskModel Model;
  /// Null for `this`.
  std::map<Var, const clang::ValueDecl *, VarOrder> Declarations;
  /// What some child has its own copy of.
  llvm::DenseSet<const clang::ValueDecl *> CopiedByChildren;
  bool HasChildren = false;
  bool HasWait = false;
};

/// Always succeeds: what the model cannot express becomes a gap in it. The
/// claims are in the order of the site's accesses.
LoweredTask lowerTask(const TaskSource &Source, const TaskDirectory &Tasks,
                      lowering::SourceFacts &Facts, const Options &Opts);

namespace lowering {

/// What a builder keeps while it lowers a task.
struct TaskLowering {
  const TaskSource &Source;
  const TaskDirectory &Tasks;
  LoweredTask Out;
  /// The statement or call that is being tried in the ordinary way.
  const clang::Stmt *Trying = nullptr;
};

} // namespace lowering
} // namespace acccc

#endif
