#include "Frontend/Tasks/Devices/Implementations.h"

#include "Frontend/Tasks/Devices/Kinds.h"
#include "Frontend/Tasks/Functions/Signature.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

/// Whether an argument for the first type is one for the second, unconverted.
bool fits(QualType Given, QualType Taken, ASTContext &Context) {
  Given = Context.getCanonicalParamType(Given);
  Taken = Context.getCanonicalParamType(Taken);
  if (Given->isPointerOrReferenceType() &&
      Given->getTypeClass() == Taken->getTypeClass() &&
      Context.getBaseElementType(Taken->getPointeeType()).isConstQualified()) {
    Qualifiers Dropped;
    Given = Context.getUnqualifiedArrayType(Given->getPointeeType(), Dropped);
    Taken = Context.getUnqualifiedArrayType(Taken->getPointeeType(), Dropped);
  }
  if (Given->isVariablyModifiedType() && Taken->isVariablyModifiedType())
    return ASTContext::hasSameType(
        Context.getBaseElementType(
            QualType(Given->getPointeeOrArrayElementType(), 0)),
        Context.getBaseElementType(
            QualType(Taken->getPointeeOrArrayElementType(), 0)));
  return Context.typesAreCompatible(Given, Taken);
}

bool needsObject(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && !Method->isStatic();
}

/// Why Version cannot take the calls of Task; empty if it can.
std::string mismatchOf(const FunctionDecl &Task, const FunctionDecl &Version) {
  ASTContext &Context = Task.getASTContext();
  if (Task.getCanonicalDecl() == Version.getCanonicalDecl())
    return "it is the same function";
  if (Task.getNumParams() != Version.getNumParams())
    return "it has another number of parameters";
  for (const auto &[Given, Taken] :
       llvm::zip(Task.parameters(), Version.parameters()))
    if (!fits(Given->getType(), Taken->getType(), Context))
      return "its parameter " +
             std::to_string(Taken->getFunctionScopeIndex() + 1) +
             " has type '" +
             Taken->getType().getAsString(Context.getPrintingPolicy()) +
             "', not '" +
             Given->getType().getAsString(Context.getPrintingPolicy()) + "'";
  if (needsObject(Version) &&
      (!needsObject(Task) ||
       !Task.getDeclContext()->Equals(Version.getDeclContext()) ||
       (cast<CXXMethodDecl>(Task).isConst() &&
        !cast<CXXMethodDecl>(Version).isConst())))
    return "it needs an object that the calls do not give it";
  if (needsObject(Task) && !needsObject(Version))
    return "it would not get the object";
  return "";
}

class Matcher {
public:
  Matcher(const FunctionTask &Version, const Clause &Claim, TaskUnit &Unit)
      : Version(Version), Own(*Version.Declared), Claim(Claim), Unit(Unit) {
    Name = Claim.Words.front();
    llvm::erase(Name, ' ');
  }

  void run() {
    if (Claim.Words.size() != 1)
      return fail("'implements' takes one function");
    const std::vector<FunctionTask *> Named = lookUp();
    if (Named.empty())
      return fail("'implements' needs a function task, and '" + Name +
                  "' is none");
    const auto Found = llvm::find_if(Named, [&](const FunctionTask *Task) {
      return mismatchOf(*Task->Declared, Own).empty();
    });
    if (Found == Named.end())
      return refuse(mismatchOf(*Named.front()->Declared, Own));
    for (FunctionTask *Task : Named)
      if (Task->Declared->getCanonicalDecl() ==
          (*Found)->Declared->getCanonicalDecl())
        addTo(*Task);
  }

private:
  SourceLocation place() const {
    return Version.Source->Places[Claim.Tokens.Begin + 2];
  }
  void fail(const Twine &Problem) const { Unit.Diags.error(place(), Problem); }
  void refuse(const Twine &Why) const {
    fail("'" + Own.getNameAsString() + "' cannot implement '" + Name +
         "': " + Why);
  }

  /// The tasks of that name in the nearest scope that has any.
  std::vector<FunctionTask *> lookUp() const {
    const std::string Path = qualifiedName(Own);
    StringRef Scope =
        StringRef(Name).starts_with("::") ? "::" : StringRef(Path);
    std::vector<FunctionTask *> Named;
    while (Named.empty() && !Scope.empty()) {
      Scope = Scope.rsplit("::").first;
      const std::string Wanted =
          (Scope + "::" + StringRef(Name).ltrim(':')).str();
      for (FunctionTask &Task : Unit.Functions.Tasks)
        if (qualifiedName(*Task.Declared) == Wanted)
          Named.push_back(&Task);
    }
    return Named;
  }

  bool isSeenBy(const FunctionTask &Task) const {
    return sharesScope(Task, Own) ||
           (Own.isCXXClassMember() &&
            Own.getDeclContext()->Equals(Task.Declared->getDeclContext())) ||
           Unit.Context.getSourceManager().isBeforeInTranslationUnit(
               Own.getFirstDecl()->getLocation(), Task.Declared->getLocation());
  }

  /// Nothing instantiates it in the first parse, so no region of it is built.
  bool isUnplanned() const {
    return Own.isDependentContext() && Own.hasBody() &&
           namesDevice(Version.Source->Syntax, "cuda") &&
           !usesCuda(Own.getBody());
  }

  void addTo(FunctionTask &Task) const {
    if (!isSeenBy(Task))
      return refuse("declare it in the same scope, or before that function");
    if (isUnplanned())
      return refuse("its loops are in a template; put 'device(smp, cuda)' on "
                    "one function instead");
    llvm::erase_if(Task.Implementations, [&](const FunctionTask *Earlier) {
      return Earlier->Declared->getCanonicalDecl() == Own.getCanonicalDecl();
    });
    Task.Implementations.push_back(&Version);
    if (!Task.Sites.empty() && !Version.Sites.empty())
      compareItems(Task.Sites.front(), Version.Sites.front());
  }

  static bool haveOneRoot(const TaskAccess &A, const TaskAccess &B) {
    const auto *First = dyn_cast_or_null<ParmVarDecl>(A.Root);
    const auto *Second = dyn_cast_or_null<ParmVarDecl>(B.Root);
    return First && Second ? First->getFunctionScopeIndex() ==
                                 Second->getFunctionScopeIndex()
                           : A.Root == B.Root;
  }

  /// A call has the clauses of the function that it names, in every version.
  void compareItems(const TaskSite &Task, const TaskSite &Site) const {
    for (const TaskAccess &Item :
         llvm::concat<const TaskAccess>(Site.Accesses, Site.Copies)) {
      const auto Covers = [&](const TaskAccess &Other) {
        return haveOneRoot(Item, Other);
      };
      if (llvm::none_of(Task.Accesses, Covers) &&
          llvm::none_of(Task.Copies, Covers))
        Unit.Diags.warnIgnored(
            Site.Source->Places[Item.Syntax->Tokens.Begin],
            Item.From->Spec->Name.str() + "(" + Item.Text + ")",
            "a call of '" + Name + "' has the clauses of '" + Name +
                "', and none of them names this data");
    }
  }

  const FunctionTask &Version;
  const FunctionDecl &Own;
  const Clause &Claim;
  TaskUnit &Unit;
  std::string Name;
};

} // namespace

void findImplementations(TaskUnit &Unit) {
  for (const FunctionTask &Task : Unit.Functions.Tasks)
    if (const Clause *Claim = Task.Source->Syntax.find(ClauseKind::Implements))
      Matcher(Task, *Claim, Unit).run();
}

bool sharesScope(const FunctionTask &Task, const FunctionDecl &Other) {
  const DeclContext *Scope =
      Task.Declared->getLexicalDeclContext()->getRedeclContext();
  return !Scope->isRecord() &&
         Scope->Equals(Other.getLexicalDeclContext()->getRedeclContext());
}

} // namespace acccc
