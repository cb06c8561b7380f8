#include "Frontend/Tasks/CaptureText.h"

#include "Frontend/Instantiation.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using enum TaskCapture::Sharing;

/// One name of the text, with what all instantiations make of it.
struct NamedCapture {
  const TaskCapture *Example = nullptr;
  std::vector<const TaskSite *> Copying;
};

std::string nameOf(const TaskCapture &Capture, const TaskSite &Site) {
  if (Capture.Why == TaskCapture::Explicit)
    for (const auto &[Syntax, E] :
         llvm::zip(Site.syntax().Operands, Site.Operands))
      if (E == Capture.Use)
        return Site.syntax().codeOf(Syntax.Tokens);
  return Capture.Variable->getNameAsString();
}

/// Whether the second compile sees a local variable under this name.
bool isLocalIn(const TaskSite &Site, const ValueDecl *V) {
  const VarDecl *Storage = V->getPotentiallyDecomposedVarDecl();
  if (Storage && Storage->hasLocalStorage())
    return true;
  const TaskSite *Outer = Site.Parent;
  return Outer &&
         (isLocalIn(*Outer, V) ||
          llvm::any_of(Outer->Accesses,
                       [&](const TaskAccess &Access) {
                         return Access.HasCopy && Access.Root == V;
                       }) ||
          llvm::any_of(Outer->Captures, [&](const TaskCapture &Capture) {
            return Capture.Variable == V && Capture.Is != Shared &&
                   Storage != nullptr;
          }));
}

const CXXRecordDecl *standardException(ASTContext &Context) {
  for (const NamedDecl *Outer :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("std")))
    if (const auto *Std = dyn_cast<NamespaceDecl>(Outer))
      if (const auto *Class = Std->lookup(&Context.Idents.get("exception"))
                                  .find_first<CXXRecordDecl>())
        return Class->getDefinition();
  return nullptr;
}

class CapturePrinter {
public:
  CapturePrinter(TaskInstances Instances, const TaskExtras &Extras,
                 TaskUnit &Unit)
      : Instances(Instances), Unit(Unit) {
    Lists[FirstPrivate] = Extras.FirstPrivate;
    Lists[Shared] = Extras.Shared;
  }

  TaskText print(StringRef Task, CaptureList Captures) {
    llvm::MapVector<std::string, NamedCapture, llvm::StringMap<unsigned>> Names;
    for (const TaskSite *Site : Instances)
      for (const TaskCapture &Capture : Site->*Captures) {
        if (Capture.Is == Shared && !isLocalIn(*Site, Capture.Variable))
          continue;
        NamedCapture &Named = Names[nameOf(Capture, *Site)];
        Named.Example = &Capture;
        if (Capture.Is == FirstPrivate)
          Named.Copying.push_back(Site);
      }
    for (const auto &[Name, Named] : Names)
      if (!isListed(Name))
        add(Name, Named);
    // Clang captures a type's extents only for such a use, and else crashes.
    if (Captures == &TaskSite::Captures && Instances.front()->Body)
      for (const std::string &Type :
           outerVariableTypesIn(Instances.front()->Body))
        Inside += "(void)sizeof(" + Type + "); ";
    const TaskText Guard = exceptionGuard(*Instances.front(), Unit.Context);
    return {formatv("{{ {0}acccc_task_capture_next({1}); _Pragma({2}) {3}{4}",
                    Outside, Task, stringLiteral("omp task" + clauses()),
                    Guard.Before, Inside),
            // What lives on the task's stack must outlast its descendants.
            (UsesStack ? "acccc_taskwait(); " : "") + Guard.After + "} "};
  }

private:
  bool isListed(const std::string &Name) const {
    return llvm::is_contained(Lists[Shared], Name) ||
           llvm::is_contained(Lists[FirstPrivate], Name);
  }

  std::string clauses() const {
    constexpr std::array Words = {"shared", "firstprivate", "private"};
    std::string Text = SharesPacks ? " default(shared)" : "";
    for (const auto &[Word, List] : llvm::zip(Words, Lists))
      if (!List.empty())
        Text += formatv(" {0}({1})", Word, llvm::join(List, ", "));
    return Text;
  }

  void add(const std::string &Name, const NamedCapture &Named) {
    const ValueDecl *V = Named.Example->Variable;
    const TaskCapture::Sharing Is = Named.Example->Is;
    const bool IsVariableArray =
        V->getType().getNonReferenceType()->isVariableArrayType();
    // Under another declaration, a constant would be none.
    const auto *Variable = dyn_cast<VarDecl>(V);
    const bool IsConstant =
        Variable && Variable->isUsableInConstantExpressions(Unit.Context);
    const bool IsDisputed = !IsConstant && !Named.Copying.empty() &&
                            Named.Copying.size() != Instances.size();
    // No clause can name a pack, and without one it is copied.
    if (isPack(V, Unit))
      SharesPacks |= Is == Shared;
    else if (Is == Private && (IsVariableArray || isa<BindingDecl>(V)))
      declareInside(Name, IsVariableArray);
    else if (Is == FirstPrivate && IsVariableArray)
      copyArray(Name);
    else if (IsDisputed || isa<BindingDecl>(V))
      hold(Name, Named);
    else
      Lists[Is].push_back(Name);
  }

  std::string newCopy() {
    return Lists[FirstPrivate].emplace_back(
        "acccc_captured" + std::to_string(Lists[FirstPrivate].size()));
  }

  void declareInside(const std::string &Name, bool NeedsExtents) {
    if (NeedsExtents)
      Lists[Shared].push_back(Name);
    Inside += formatv("__typeof__({0}) {0}; ", Name);
    UsesStack = true;
  }

  /// Clang copies no array of variable length into a task.
  void copyArray(const std::string &Name) {
    const std::string Copy = newCopy();
    Outside += formatv("void *{0} = acccc_task_keep(&acccc_site, {1}, "
                       "sizeof {1}); ",
                       Copy, Name);
    declareInside(Name, /*NeedsExtents=*/true);
    Inside += formatv("acccc_task_restore((void *){1}, {0}, sizeof {1}); ",
                      Copy, Name);
  }

  /// Captures a reference to the variable, whose object Clang then copies, or
  /// else its address. Each instantiation makes its own choice.
  void hold(const std::string &Name, const NamedCapture &Named) {
    std::string Copies =
        Named.Copying.size() == Instances.size() ? "true" : "false";
    if (Named.Copying.size() != Instances.size())
      for (const TaskSite *Site : Named.Copying)
        Copies += " || " + isInstantiation(hashOf(Site->Function));
    const std::string Copy = newCopy();
    const std::string Type =
        Named.Example->Use->refersToBitField() && !Named.Copying.empty()
            ? "auto"
            : "::acccc_tasks::Held<(" + Copies + "), __typeof__(" + Name + ")>";
    Outside += formatv("{0} {1} = {2}; ", Type, Copy, Name);
    Inside += formatv("auto &{0} = ::acccc_tasks::held({1}); ", Name, Copy);
  }

  TaskInstances Instances;
  TaskUnit &Unit;
  /// The names for the pragma, by their sharing.
  std::array<std::vector<std::string>, 3> Lists;
  /// Statements ahead of the pragma, and at the start of the body.
  std::string Outside;
  std::string Inside;
  bool SharesPacks = false;
  bool UsesStack = false;
};

} // namespace

TaskText exceptionGuard(const TaskSite &Site, ASTContext &Context) {
  if (!Context.getLangOpts().CXXExceptions)
    return {"{ ", "} "};
  TaskText Text{"try { ", "} "};
  const CXXRecordDecl *Exception = standardException(Context);
  if (Exception && Context.getSourceManager().isBeforeInTranslationUnit(
                       Exception->getEndLoc(), Site.Source->Introducer))
    Text.After += "catch (const ::std::exception &acccc_thrown) { "
                  "acccc_task_escaped(&acccc_site, acccc_thrown.what()); } ";
  Text.After += "catch (...) { acccc_task_escaped(&acccc_site, 0); } ";
  return Text;
}

/// An instantiation does not tell the members of a pack from other variables.
bool isPack(const ValueDecl *V, const TaskUnit &Unit) {
  const auto *Variable = dyn_cast<VarDecl>(V);
  return Unit.Context.getLangOpts().CPlusPlus && Variable &&
         (isa<ParmVarDecl>(V) || Variable->isInitCapture()) &&
         Unit.Editor.previous(V->getLocation()).is(tok::ellipsis);
}

TaskText outlinedText(StringRef Task, TaskInstances Instances,
                      CaptureList Captures, const TaskExtras &Extras,
                      TaskUnit &Unit) {
  return CapturePrinter(Instances, Extras, Unit).print(Task, Captures);
}

} // namespace acccc
