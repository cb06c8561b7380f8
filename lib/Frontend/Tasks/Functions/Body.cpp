#include "Frontend/Tasks/Functions/Body.h"

#include "Frontend/Tasks/Devices/DeviceText.h"
#include "Frontend/Tasks/Functions/Signature.h"
#include "Frontend/Tasks/Kernels/Launch.h"
#include "Frontend/Tasks/TaskText.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

/// `<T, N>`, as far as the parameters have names. The rest are deduced again.
std::string templateArguments(const FunctionDecl &F, SourceEditor &Editor) {
  if (const auto *Written = F.getTemplateSpecializationArgsAsWritten())
    return Editor.textOf({Written->LAngleLoc, Written->RAngleLoc});
  const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate();
  if (!Template)
    return "";
  std::vector<std::string> Names;
  for (const NamedDecl *P : *Template->getTemplateParameters()) {
    if (!P->getIdentifier() || P->isImplicit())
      break;
    Names.push_back(P->getName().str() + (P->isParameterPack() ? "..." : ""));
    if (P->isParameterPack())
      break;
  }
  return "<" + llvm::join(Names, ", ") + ">";
}

class BodyPrinter {
public:
  BodyPrinter(const TaskCall &Call, TaskUnit &Unit)
      : Site(*Call.Site), Form(Call.Form), F(*Call.Task->Declared), Unit(Unit),
        IsCXX(Unit.Context.getLangOpts().CPlusPlus) {}

  std::string print() {
    if (Site.has(TaskVersion::ByHostCode) || Site.has(TaskVersion::AsDefined))
      Pointers = planArgumentPointers(Site, F, Form.Temporaries, Unit);
    for (const ParmVarDecl *P : F.parameters())
      addParameter(*P);
    std::string Text = " { ";
    std::string Call = chooseVersion();
    if (!Unit.Opts.runsTasks())
      return Text + Call + "}";
    if (Site.mayRunOnDevice())
      addFunctionVersions(Site, Pointers, Unit, Extras);
    if (!Kept.empty()) {
      Unit.Editor.useTasks("acccc/arguments.h");
      Text += formatv("::acccc_arguments::List<{0}> acccc_kept({1}); ",
                      llvm::join(KeptTypes, ", "), llvm::join(Kept, ", "));
      Call = formatv("acccc_kept.pass([&]({0}) {{ {1}}); ",
                     llvm::join(Handed, ", "), Call);
      Extras.FirstPrivate.emplace_back("acccc_kept");
    }
    if (isPlainInFinal())
      Text += "if (acccc_in_final()) { " + Call + "return; } ";
    // The captures are in Extras, under the names that the wrapper has.
    Site.Captures.clear();
    const TaskText Task = taskText(&Site, Unit, Extras);
    return Text + Task.Before + Call + Task.After +
           (Form.Waits ? " acccc_taskwait(); }" : " }");
  }

private:
  bool isPlainInFinal() const {
    return !Site.syntax().find(ClauseKind::Reduction) &&
           !Site.syntax().find(ClauseKind::OnReady) && !Site.mayRunOnDevice();
  }

  /// The versions of one function are neighbours.
  std::string chooseVersion() {
    std::string Text;
    for (const auto &[Number, Version] : llvm::enumerate(Site.Versions))
      if (Number + 1 == Site.Versions.size())
        Text += callOf(Version);
      else if (Site.Versions[Number + 1].Implementation !=
               Version.Implementation)
        Text += formatv("if (acccc_running_version() <= {0}) {{ {1}} else ",
                        Number, callOf(Version));
    return Text;
  }

  std::string callOf(const TaskVersion &Version) {
    const FunctionTask *Other = Version.Implementation;
    const FunctionDecl &Called = Other ? *Other->Declared : F;
    const std::string List = "(" + llvm::join(Arguments, ", ") + "); ";
    if (!isKernel(Other ? Called : *Site.Function))
      return callee(Called) + List;
    TaskSite Own;
    static_cast<Marker &>(Own) = Other ? Other->Written : Site;
    const std::string Sizes = Extras.FirstPrivate.emplace_back(
        "acccc_sizes" + llvm::utostr(Extras.FirstPrivate.size()));
    const KernelLaunch Launch = launchText(Own, Sizes, Unit);
    Extras.Setup +=
        formatv("acccc_config {0} = __extension__({{ {1}{2}{0}; }); ", Sizes,
                renameFor(Called), Launch.Setup);
    return "{ " + Launch.Before + callee(Called) + Launch.Configuration + List +
           Launch.After + "} ";
  }

  /// Declares the arguments under the names that Other's clauses use.
  std::string renameFor(const FunctionDecl &Other) const {
    std::string Saved;
    std::string Renamed;
    for (const auto &[Number, Ours, Theirs] :
         llvm::enumerate(F.parameters(), Other.parameters())) {
      if (nameOf(*Ours) == nameOf(*Theirs))
        continue;
      const char *Type = IsCXX ? "auto &" : "__auto_type ";
      Saved +=
          formatv("{0}acccc_argument{1} = {2}; ", Type, Number, nameOf(*Ours));
      Renamed += formatv("{0}{2} = acccc_argument{1}; ", Type, Number,
                         nameOf(*Theirs));
    }
    return Saved + Renamed;
  }

  std::string nameInWrapper(const FunctionDecl &Called) const {
    if (Called.getDeclContext()->getRedeclContext()->Equals(
            F.getDeclContext()->getRedeclContext()))
      return Called.getNameAsString();
    return qualifiedName(Called);
  }

  std::string callee(const FunctionDecl &Called) const {
    const std::string Chosen =
        &Called == &F || Called.getDescribedFunctionTemplate()
            ? templateArguments(F, Unit.Editor)
            : "";
    const std::string Name = nameInWrapper(Called) + Chosen;
    const auto *Method = dyn_cast<CXXMethodDecl>(&Called);
    if (!Method || Method->isStatic())
      return Called.getFriendObjectKind() == Decl::FOK_None ? "(" + Name + ")"
                                                            : Name;
    const char *Object =
        Method->getRefQualifier() == RQ_RValue
            ? "static_cast<__remove_reference_t(decltype(*this)) &&>(*this)."
            : "this->";
    if (Form.IsQualified)
      return Object + Method->getParent()->getNameAsString() + "::" + Name;
    return Object + std::string(Chosen.empty() ? "" : "template ") + Name;
  }

  bool isReduced(const ParmVarDecl &P) const {
    return llvm::any_of(Site.Accesses, [&](const TaskAccess &Access) {
      return Access.HasCopy && Access.Root->getName() == P.getName();
    });
  }

  bool isCopiedByClause(const ParmVarDecl &P) const {
    const unsigned Position = P.getFunctionScopeIndex();
    return Position < Site.Captures.size() &&
           Site.Captures[Position].Why == TaskCapture::Explicit;
  }

  /// Whether a copy of its bytes serves, so that the closure can be sent away.
  bool isCopiedForDevice(const ParmVarDecl &P) const {
    const unsigned Position = P.getFunctionScopeIndex();
    if (!Site.mayRunOnDevice() ||
        Site.Function->getNumParams() != F.getNumParams() ||
        P.isParameterPack())
      return false;
    const QualType Type = Site.Function->getParamDecl(Position)->getType();
    return Pointers.CopiedReferences.contains(Position) ||
           ((!Type->isReferenceType() || Form.Temporaries.contains(Position)) &&
            travelsAsBytes(Type.getNonReferenceType(), Unit.Context));
  }

  /// Whether it is moved into the task, where Clang would copy it.
  bool needsKeeping(const ParmVarDecl &P) const {
    const QualType Type = P.getType();
    if (!IsCXX || isReduced(P) || Type->isPointerOrReferenceType())
      return false;
    return P.isParameterPack() || !Type->isScalarType();
  }

  void addParameter(const ParmVarDecl &P) {
    const std::string Name = nameOf(P);
    const std::string Each = P.isParameterPack() ? "..." : "";
    const QualType Type = P.getType();
    Arguments.push_back(
        !IsCXX || Type->isLValueReferenceType() ||
                Type->isVariablyModifiedType()
            ? Name
            : formatv("static_cast<__decltype({0}) &&>({0}){1}", Name, Each)
                  .str());
    const bool IsTemporary =
        Form.Temporaries.contains(P.getFunctionScopeIndex());
    if (isCopiedForDevice(P)) {
      Extras.FirstPrivate.push_back(Name);
    } else if (IsTemporary || needsKeeping(P)) {
      const std::string Own = formatv(
          IsTemporary ? "__remove_cvref(__decltype({0}))" : "__decltype({0})",
          Name);
      Kept.push_back(Name + Each);
      KeptTypes.push_back(Own + Each);
      Handed.push_back("::acccc_arguments::Handed<" + Own + ">" + Each + Name);
    } else if (Type->isReferenceType() && !isCopiedByClause(P)) {
      Extras.Shared.push_back(Name);
    } else {
      Extras.FirstPrivate.push_back(Name);
    }
  }

  TaskSite Site;
  const CallForm &Form;
  const FunctionDecl &F;
  TaskUnit &Unit;
  bool IsCXX;
  TaskExtras Extras;
  PointerPlan Pointers;
  std::vector<std::string> Arguments;
  /// The parameters that are kept, their types, and their declarations in the
  /// lambda that gets them back.
  std::vector<std::string> Kept;
  std::vector<std::string> KeptTypes;
  std::vector<std::string> Handed;
};

} // namespace

std::string wrapperBody(const TaskCall &Call, TaskUnit &Unit) {
  return BodyPrinter(Call, Unit).print();
}

} // namespace acccc
