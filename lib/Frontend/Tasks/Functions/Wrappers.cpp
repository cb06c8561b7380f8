#include "Frontend/Tasks/Functions/Wrappers.h"

#include "Frontend/Tasks/Devices/Implementations.h"
#include "Frontend/Tasks/Functions/Body.h"
#include "Frontend/Tasks/Functions/Calls.h"
#include "Frontend/Tasks/Functions/Signature.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

/// Overloads share these names, so that a call chooses among their wrappers as
/// it did among them.
std::string nextName(const FunctionTask &Task) {
  std::string Name = "acccc_task";
  if (Task.Repetition != 0 || !Task.Wrappers.empty())
    Name += llvm::utostr(Task.Repetition) + "_" +
            llvm::utostr(Task.Wrappers.size());
  const FunctionDecl &F = *Task.Declared;
  return Name + "_for_" + (F.getIdentifier() ? F.getName().str() : "operator");
}

/// Calls whose wrappers would have the same body share one.
void chooseWrappers(TaskUnit &Unit) {
  std::map<std::pair<const TaskSite *, CallForm>, std::string> Names;
  for (std::vector<TaskCall> &Group : Unit.Functions.Calls)
    for (TaskCall &C : Group) {
      if (!C.Task)
        continue;
      std::string &Name = Names[{C.Site, C.Form}];
      if (Name.empty())
        Name = C.Task->Wrappers
                   .try_emplace(wrapperBody(C, Unit), nextName(*C.Task))
                   .first->second;
      C.Wrapper = Name;
    }
}

class WrapperPlacer {
public:
  WrapperPlacer(const FunctionTask &Task, TaskUnit &Unit)
      : Task(Task), F(*Task.Declared), Editor(Unit.Editor),
        SM(Unit.Context.getSourceManager()) {}

  void place(const std::string &Name, const std::string &Body) {
    for (const FunctionDecl *Other : declarationsToMirror())
      addAfter(*Other, prototype(*Other, Name));
    const FunctionDecl &Last = lastToPrecede();
    const bool IsDeclaredFirst = !F.getQualifier() &&
                                 !F.getLexicalDeclContext()->isRecord() &&
                                 (Task.IsRecursive || &Last != &F);
    if (IsDeclaredFirst)
      Editor.insertBefore(Task.Source->Introducer, prototype(F, Name));
    addAfter(Last, signatureLike(F, Name, !IsDeclaredFirst, Editor) + Body);
  }

private:
  std::string prototype(const FunctionDecl &Like, StringRef Name) const {
    return signatureLike(Like, Name, /*WithDefaults=*/true, Editor) + ";";
  }

  void addAfter(const FunctionDecl &Other, const std::string &Text) {
    Editor.insertAfter(endOfDeclaration(Other, Editor), Text);
  }

  /// A qualified name needs an earlier declaration, and any declaration may add
  /// default arguments.
  std::vector<const FunctionDecl *> declarationsToMirror() const {
    std::vector<const FunctionDecl *> All;
    for (const FunctionDecl *Other : F.redecls())
      if (Other != &F && !Other->isLocalExternDecl() &&
          (writesDefaults(*Other) ||
           (F.getQualifier() && Other->isFirstDecl())))
        All.push_back(Other);
    return All;
  }

  /// What `auto` infers may name all that the function's definition can, and a
  /// parameter's type need not be complete before that.
  const FunctionDecl &definitionFollows() const {
    const FunctionDecl *Definition = F.getDefinition();
    const bool IsLater =
        Definition && !F.isCXXClassMember() &&
        SM.isBeforeInTranslationUnit(F.getLocation(),
                                     Definition->getLocation()) &&
        F.getLexicalDeclContext()->getRedeclContext()->Equals(
            Definition->getLexicalDeclContext()->getRedeclContext());
    return IsLater ? *Definition : F;
  }

  /// The wrapper names the other versions, which may follow the calls.
  const FunctionDecl &lastToPrecede() const {
    const FunctionDecl *Last = &definitionFollows();
    for (const FunctionTask *Version : Task.Implementations)
      if (sharesScope(Task, *Version->Declared) &&
          SM.isBeforeInTranslationUnit(Last->getLocation(),
                                       Version->Declared->getLocation()))
        Last = Version->Declared;
    return *Last;
  }

  const FunctionTask &Task;
  const FunctionDecl &F;
  SourceEditor &Editor;
  const SourceManager &SM;
};

} // namespace

void writeFunctionTasks(TaskUnit &Unit) {
  chooseWrappers(Unit);
  for (const FunctionTask &Task : Unit.Functions.Tasks)
    for (const auto &[Body, Name] : Task.Wrappers)
      WrapperPlacer(Task, Unit).place(Name, Body);
  redirectCalls(Unit);
}

void writeSubstitutes(TaskUnit &Unit) {
  for (std::vector<TaskCall> &Group : Unit.Functions.Calls)
    for (TaskCall &C : Group)
      if (C.Task && !C.Site->Versions.front().Implementation)
        C.Task = nullptr;
  std::erase_if(Unit.Functions.Calls, [](const std::vector<TaskCall> &Group) {
    return llvm::none_of(Group, [](const TaskCall &C) { return C.Task; });
  });
  writeFunctionTasks(Unit);
}

} // namespace acccc
