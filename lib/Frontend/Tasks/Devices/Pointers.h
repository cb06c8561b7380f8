#ifndef ACCCC_FRONTEND_TASKS_DEVICES_POINTERS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_POINTERS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// How host code gets device addresses. In any other version of the task, the
/// same text changes nothing.
struct PointerPlan {
  /// The addresses that the creator takes for the body: their names, and the
  /// declarations on either side.
  std::vector<std::string> Carried;
  std::string Outside;
  std::string Inside;
  /// Statements that change the pointers in the task's own copies.
  std::string Translations;
  /// Text in place of some tokens of the body.
  std::vector<std::pair<clang::SourceRange, std::string>> Replacements;
  /// The reference parameters, by position, whose objects the task copies.
  std::set<unsigned> CopiedReferences;
  /// If not empty, why the closure means nothing to another process.
  std::string WhyLocal;
  /// If not null, an item for which the body would get the host's address.
  const TaskAccess *Lost = nullptr;
  std::string Complaint;

  /// Gives the name of a `void *` that holds Address, translated.
  std::string carry(const std::string &Address, llvm::StringRef Shown);
  /// Translates the pointers in the copy of V that is called Name. False if
  /// some may be left.
  bool translate(const clang::ValueDecl &V, const std::string &Name);
  void keepLocal(const llvm::Twine &Why);
  void lose(const TaskAccess &Item, const llvm::Twine &Advice);
};

/// For a task or a loop with a body of its own.
PointerPlan planCapturedPointers(const TaskSite &Site, const TaskUnit &Unit);

/// For the wrapper of a function task, which repeats Declared. Temporaries are
/// the references that are bound to one.
PointerPlan planArgumentPointers(const TaskSite &Site,
                                 const clang::FunctionDecl &Declared,
                                 const std::set<unsigned> &Temporaries,
                                 const TaskUnit &Unit);

/// Whether a copy of the bytes is a copy of the object.
bool travelsAsBytes(clang::QualType Ty, const clang::ASTContext &Context);

} // namespace acccc

#endif
