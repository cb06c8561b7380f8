#include "Frontend/Tasks/Functions/Calls.h"

#include "Frontend/Instantiation.h"
#include "Frontend/Tasks/Functions/Forms.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc {
namespace {

/// Text in place of some tokens of a call.
struct Redirection {
  SourceRange Tokens;
  std::string Text;

  bool operator==(const Redirection &) const = default;
};

template <typename Name>
SourceRange tokensOf(const Name &E, const DeclarationNameInfo &Info,
                     bool IsTemplate) {
  return {Info.getBeginLoc(), E.hasExplicitTemplateArgs() && !IsTemplate
                                  ? E.getRAngleLoc()
                                  : Info.getEndLoc()};
}

/// Empty for a plain call.
Redirection redirectionOf(const TaskCall &C, const SourceEditor &Editor) {
  if (!C.Task)
    return {};
  const std::string &Name = C.Wrapper;
  if (isa<CXXOperatorCallExpr>(C.Call))
    return {Editor.next(C.Call->getArg(0)->getEndLoc()).getLocation(),
            "." + Name + "("};
  const bool IsTemplate = C.Task->Declared->getDescribedFunctionTemplate();
  const clang::Expr *Callee = namedCallee(*C.Call);
  if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    return {tokensOf(*Member, Member->getMemberNameInfo(), IsTemplate), Name};
  const auto &Plain = cast<DeclRefExpr>(*Callee);
  return {tokensOf(Plain, Plain.getNameInfo(), IsTemplate), Name};
}

/// The `<<<...>>>` that the driver gave a call of a kernel, or null.
const CallExpr *configurationOf(const CallExpr &Call) {
  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Call);
  return Kernel ? Kernel->getConfig() : nullptr;
}

/// A copy of the call's text, with the change.
std::string redirected(const CallExpr &Call, const Redirection &Change,
                       const SourceEditor &Editor) {
  std::string Text;
  if (Call.getBeginLoc() != Change.Tokens.getBegin())
    Text = Editor.textOf(
        {Call.getBeginLoc(),
         Editor.previous(Change.Tokens.getBegin()).getLocation()});
  Text += " " + Change.Text;
  SourceLocation Done = Change.Tokens.getEnd();
  if (const CallExpr *Unwanted = configurationOf(Call)) {
    Text +=
        Editor.textOf({Editor.next(Done).getLocation(),
                       Editor.previous(Unwanted->getBeginLoc()).getLocation()});
    Done = Unwanted->getEndLoc();
  }
  return Text +
         Editor.textOf({Editor.next(Done).getLocation(), Call.getEndLoc()});
}

/// The instantiations of a template call different functions with one text.
void chooseByInstantiation(ArrayRef<TaskCall> Group, TaskUnit &Unit) {
  const CallExpr &Call = *Group.front().Call;
  std::map<std::uint64_t, Redirection> Chosen;
  std::string Choices;
  for (const TaskCall &C : Group) {
    const Redirection Change = redirectionOf(C, Unit.Editor);
    const std::uint64_t Hash = C.Caller ? hashOf(C.Caller) : 0;
    const auto [Earlier, IsNew] = Chosen.try_emplace(Hash, Change);
    if (!C.Caller || Earlier->second != Change)
      return Unit.Diags.error(Call.getExprLoc(),
                              "this call stands for several, which must all "
                              "be tasks of one name, or none");
    if (IsNew && C.Task)
      Choices +=
          selectorOf(Hash) + redirected(Call, Change, Unit.Editor) + "; else ";
  }
  Unit.Editor.insertBefore(Call.getBeginLoc(), "__extension__({" + Choices);
  Unit.Editor.replace(Call.getEndLoc(), "); })");
}

void redirect(ArrayRef<TaskCall> Group, TaskUnit &Unit) {
  const Redirection First = redirectionOf(Group.front(), Unit.Editor);
  if (llvm::any_of(Group, [&](const TaskCall &C) {
        return redirectionOf(C, Unit.Editor) != First;
      }))
    return chooseByInstantiation(Group, Unit);
  Unit.Editor.replace(First.Tokens, First.Text);
  if (const CallExpr *Unwanted = configurationOf(*Group.front().Call))
    Unit.Editor.replace(Unwanted->getSourceRange(), "");
}

void importWrappers(TaskUnit &Unit) {
  std::set<std::pair<SourceLocation, std::string>> Done;
  for (const auto &[Qualifier, End, Task] : Unit.Functions.Imports)
    for (const std::string &Name : Task->Wrappers.values())
      if (Done.emplace(End, Name).second)
        Unit.Editor.insertAfter(End, "; using " +
                                         Unit.Editor.textOf(Qualifier) + Name);
}

} // namespace

void redirectCalls(TaskUnit &Unit) {
  for (const std::vector<TaskCall> &Group : Unit.Functions.Calls)
    redirect(Group, Unit);
  importWrappers(Unit);
}

} // namespace acccc
