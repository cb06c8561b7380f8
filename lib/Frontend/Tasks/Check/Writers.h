#ifndef ACCCC_FRONTEND_TASKS_CHECK_WRITERS_H
#define ACCCC_FRONTEND_TASKS_CHECK_WRITERS_H

#include "Analysis/Tasks/TaskFacts.h"
#include "Frontend/Tasks/Check/Bodies.h"

namespace acccc {

/// Memory, by how the program names it.
struct Datum {
  /// Canonical. Null for `this`.
  const clang::Decl *Root = nullptr;
  /// How many pointers lead from Root to it.
  unsigned Indirections = 0;
  /// The last member on the way; empty for all of them.
  std::string Member;

  auto operator<=>(const Datum &) const = default;
};

Datum datumOf(const Access &A, const TaskFacts &Known, const LoweredTask &Task);

/// What the tasks of a file write. It is worked out on first request.
class Writers {
public:
  explicit Writers(TaskBodies &Bodies) : Bodies(Bodies) {}

  /// Whether some task may write what Reader knows as Read.
  bool mayWrite(const Datum &Read, const TaskSource &Reader);
  /// Whether the function that holds In derives one of the two from the other,
  /// or both from a third. Null stands for `this`.
  bool areKin(const clang::ValueDecl *A, const clang::ValueDecl *B,
              const TaskSource &In);

private:
  using Family = std::set<const clang::Decl *>;

  void survey();
  void addWrites(const TaskSite &Site);
  void addCalls();
  bool isWritten(const Datum &Read) const;
  void addAncestors(const clang::ValueDecl *D, const clang::FunctionDecl *F,
                    Family &Out);

  TaskBodies &Bodies;
  bool IsSurveyed = false;
  std::set<Datum> Written;
  /// For a parameter of a function task, what the file's calls pass to it.
  std::multimap<const clang::Decl *, Datum> Passed;
};

} // namespace acccc

#endif
