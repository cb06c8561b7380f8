#ifndef ACCCC_FRONTEND_TASKS_FUNCTIONS_FUNCTIONTASK_H
#define ACCCC_FRONTEND_TASKS_FUNCTIONS_FUNCTIONTASK_H

#include "Frontend/Tasks/Site.h"

#include "llvm/ADT/MapVector.h"

#include <map>
#include <set>

namespace clang {
class CallExpr;
} // namespace clang

namespace acccc {

/// What a call needs beyond the directive.
struct CallForm {
  /// `Base::f()`, of a virtual function.
  bool IsQualified = false;
  /// The references, by position, that are bound to temporaries. The task gets
  /// objects of its own for these.
  std::set<unsigned> Temporaries;
  /// The task uses a temporary that it cannot keep, so the caller waits.
  bool Waits = false;

  auto operator<=>(const CallForm &) const = default;
};

/// A `task` directive on a function. Its calls go to a wrapper with the same
/// parameters, whose body is an inline task that calls the function.
struct FunctionTask {
  const Pragma *Source = nullptr;
  /// The declaration that follows the directive.
  const clang::FunctionDecl *Declared = nullptr;
  /// How many earlier declarations of the function have a directive.
  unsigned Repetition = 0;
  /// One, or one for each instantiation that is called. They have no Statement
  /// and no Body, and their operands name the parameters of their Function.
  std::deque<TaskSite> Sites;
  /// Their names, by their bodies.
  llvm::MapVector<std::string, std::string, std::map<std::string, unsigned>>
      Wrappers;
  /// Its definition holds a call of it.
  bool IsRecursive = false;
  /// The directive as Declared has it, which may be a template.
  Marker Written;
  /// The functions whose `implements` clause names it.
  std::vector<const FunctionTask *> Implementations;
};

/// A call in one instantiation of its caller.
struct TaskCall {
  const clang::CallExpr *Call = nullptr;
  const clang::FunctionDecl *Caller = nullptr;
  /// Null for a plain call, whose text creates a task in another instantiation.
  FunctionTask *Task = nullptr;
  const TaskSite *Site = nullptr;
  CallForm Form;
  /// The name that it is to call.
  std::string Wrapper;
};

/// A using-declaration that brings a function task into another scope.
struct TaskImport {
  clang::SourceRange Qualifier;
  clang::SourceLocation End;
  const FunctionTask *Task = nullptr;
};

struct FunctionTasks {
  std::deque<FunctionTask> Tasks;
  /// Each group shares one text.
  std::vector<std::vector<TaskCall>> Calls;
  std::vector<TaskImport> Imports;
};

} // namespace acccc

#endif
