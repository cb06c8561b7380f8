#ifndef ACCCC_FRONTEND_TASKS_SITE_H
#define ACCCC_FRONTEND_TASKS_SITE_H

#include "Frontend/Pragma/Reader.h"
#include "Frontend/Tasks/Loops/Nest.h"

namespace clang {
class FunctionDecl;
class ValueDecl;
} // namespace clang

namespace acccc {

/// One item of a clause, checked in one instantiation. The expressions of its
/// parts are the site's operands, by the indices in Syntax.
struct TaskAccess {
  const Clause *From = nullptr;
  const TaskItem *Syntax = nullptr;
  /// As the user wrote it.
  std::string Text;
  const clang::Expr *Base = nullptr;
  /// The variable, structured binding or member of `this` that the item starts
  /// from. Null if there is none, as for the result of a call.
  const clang::ValueDecl *Root = nullptr;
  /// How many pointers lead from Root to the data: none for `a[i]` and `s.f`,
  /// one for `*p`, `[n]p` and `p->f`. What a container holds is part of it.
  unsigned Indirections = 0;
  /// Of a reduction: the body can work on a private copy under Root's name. If
  /// not, it acts as `inout`.
  bool HasCopy = false;
  /// It names a loop's counter, and stands for each iteration of a chunk.
  bool IsRepeated = false;

  ClauseKind kind() const { return From->Spec->Kind; }
  bool isWeak() const { return From->Spec->has(ClauseSpec::Weak); }
};

/// A variable from outside that a task's body names.
struct TaskCapture {
  enum Sharing : std::uint8_t { Shared, FirstPrivate, Private };
  enum Reason : std::uint8_t { Explicit, Dependence, Default };

  /// A variable, a structured binding, or a member that a clause names.
  const clang::ValueDecl *Variable = nullptr;
  Sharing Is = Shared;
  Reason Why = Default;
  /// Its first mention.
  const clang::Expr *Use = nullptr;
};

struct FunctionTask;

/// One way to run a task.
struct TaskVersion {
  enum Kind : std::uint8_t {
    OnHost,
    ByRegions,
    ByHostCode,
    /// One of the last two; the file that defines the function knows which.
    AsDefined,
  };

  Kind Is = OnHost;
  /// The function that it calls in place of the task's own; or null.
  const FunctionTask *Implementation = nullptr;
};

/// An OmpSs directive that has a marker, in one instantiation.
struct TaskSite : Marker {
  /// The marker itself.
  const clang::Stmt *Statement = nullptr;
  /// The last token of Body, short of a closing `;`.
  clang::SourceLocation End;
  /// The function or lambda that it stands in. Null in a block literal.
  const clang::FunctionDecl *Function = nullptr;
  /// Its text may also serve other instantiations.
  bool IsTemplated = false;
  /// The innermost site around it in this function that makes tasks.
  const TaskSite *Parent = nullptr;
  /// Of a `taskloop` or `for`, whose Body is that of the innermost loop.
  CountedNest Nest;

  /// Its dependences, and the items of its copy clauses.
  std::vector<TaskAccess> Accesses;
  std::vector<TaskAccess> Copies;
  /// Calls for further accesses, in the form of accessCall().
  std::string InferredCalls;
  /// Statements to run once the task is submitted.
  std::string InferredAfter;
  /// It acts as if it had `wait`.
  bool WaitsForChildren = false;
  std::vector<TaskCapture> Captures;
  /// Those of its `onready` clause.
  std::vector<TaskCapture> ReadyCaptures;

  /// Just one, unless it may run on a device.
  std::vector<TaskVersion> Versions;
  /// Those that are left out, for lack of a device.
  std::vector<TaskVersion> Dropped;
  /// Each strong dependence is a copy too.
  bool CopiesDependences = true;

  bool has(TaskVersion::Kind Kind) const {
    return std::ranges::count(Versions, Kind, &TaskVersion::Is) != 0;
  }
  bool mayRunOnDevice() const {
    return has(TaskVersion::ByRegions) || has(TaskVersion::ByHostCode) ||
           has(TaskVersion::AsDefined);
  }
};

/// The sites of one directive of the text; never empty.
using TaskInstances = llvm::ArrayRef<const TaskSite *>;

} // namespace acccc

#endif
