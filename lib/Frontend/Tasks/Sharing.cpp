#include "Frontend/Tasks/Sharing.h"

#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Reductions.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace acccc {
namespace {

using enum TaskCapture::Sharing;

const VarDecl *storageOf(const ValueDecl *V) {
  return V->getPotentiallyDecomposedVarDecl();
}

bool isAutomatic(const ValueDecl *V) {
  return storageOf(V) && storageOf(V)->hasLocalStorage();
}

/// Containers declare a copy constructor even if their elements have none.
bool isCopyable(QualType Ty, Sema &Semantics) {
  CXXRecordDecl *Class = Ty.getNonReferenceType()
                             ->getBaseElementTypeUnsafe()
                             ->getAsCXXRecordDecl();
  if (!Class)
    return !Ty.getNonReferenceType()->isIncompleteType() &&
           !Ty->isFunctionReferenceType();
  if (!Class->hasDefinition() || Class->isAbstract())
    return false;
  const CXXConstructorDecl *Copy =
      Semantics.LookupCopyingConstructor(Class, Qualifiers::Const);
  if (!Copy || Copy->isDeleted() || Copy->getAccess() != AS_public)
    return false;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  const bool IsContainer =
      Instance &&
      Class->hasMemberName(&Semantics.Context.Idents.get("allocator_type"));
  return !IsContainer ||
         llvm::all_of(Instance->getTemplateArgs().asArray(),
                      [&](const TemplateArgument &Argument) {
                        return Argument.getKind() != TemplateArgument::Type ||
                               Argument.getAsType()->isIncompleteType() ||
                               isCopyable(Argument.getAsType(), Semantics);
                      });
}

/// Whether code that is given such an object is meant to reach beyond it.
bool mayBePartOfMore(const CXXRecordDecl &Class) {
  if (Class.isPolymorphic() || Class.hasFlexibleArrayMember())
    return true;
  // A base that is told its derived class.
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  const auto IsDerived = [&](const TemplateArgument &Argument) {
    const CXXRecordDecl *Other =
        Argument.getKind() == TemplateArgument::Type
            ? Argument.getAsType()->getAsCXXRecordDecl()
            : nullptr;
    return Other && Other->hasDefinition() && Other->isDerivedFrom(&Class);
  };
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(), IsDerived);
}

bool hasDeducedExtent(QualType Ty) {
  if (!Ty.getCanonicalType()->isVariablyModifiedType() || isa<TypedefType>(Ty))
    return false;
  if (isa<DeducedType, TypeOfExprType>(Ty))
    return true;
  if (Ty->isPointerType() || Ty->isReferenceType())
    return hasDeducedExtent(Ty->getPointeeType());
  return Ty->isArrayType() &&
         hasDeducedExtent(Ty->getAsArrayTypeUnsafe()->getElementType());
}

/// Clang's code generator crashes when it outlines a mention of these.
void refuseUncapturable(const OuterUses &Uses, Diagnoser &Diags) {
  for (const auto &[V, Use] : Uses) {
    const SourceLocation Where = Use.Mentions.front()->getExprLoc();
    if (!isAutomatic(V) || !Use.IsEvaluated)
      continue;
    if (V->getDeclName().isEmpty())
      Diags.error(Where, "a task cannot capture an anonymous union; give the "
                         "union a name");
    else if (hasDeducedExtent(V->getType()))
      Diags.error(Where, "a task cannot capture '" + V->getName() +
                             "', whose variable length is deduced; write its "
                             "type out");
  }
}

std::optional<TaskCapture::Sharing> sharingOf(ClauseKind Kind) {
  if (Kind == ClauseKind::Shared || Kind == ClauseKind::LastPrivate)
    return Shared;
  if (Kind == ClauseKind::FirstPrivate)
    return FirstPrivate;
  return Kind == ClauseKind::Private ? std::optional(Private) : std::nullopt;
}

/// Whether the data, of type Data, that E leads to may lie in V: it is an arm
/// of `?:`, has its address taken, or is bound to a reference on the way there.
bool mayLieIn(const ValueDecl *V, const clang::Expr *E, QualType Data,
              bool IsArgument) {
  const QualType Ty = E->getType();
  if (E->isPRValue() && !Ty->isPointerType() && !Ty->isRecordType())
    return false;
  if (isa<DeclRefExpr>(E))
    // A number of another type is an index or a key.
    return declarationNamedBy(E) == V &&
           (!IsArgument || !Ty->isScalarType() ||
            ASTContext::hasSameUnqualifiedType(Ty, Data));
  const auto *Cast = dyn_cast<CastExpr>(E);
  const auto *Made = dyn_cast<CXXConstructExpr>(E);
  if ((Cast && Cast->getCastKind() == CK_LValueToRValue) ||
      (Made && Made->getConstructor()->isCopyOrMoveConstructor()))
    return false;
  const bool IsCall = Made || isa<CallExpr>(E);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  return llvm::any_of(E->children(), [&](const clang::Stmt *Child) {
    const auto *Part = dyn_cast_or_null<clang::Expr>(Child);
    // Of a constant argument, only constant data is a part; not a key's or an
    // iterator's.
    return Part &&
           (!IsCall || !Part->getType().isConstQualified() ||
            (Data.isConstQualified() &&
             (!Operator || ((Operator->getOperator() == OO_Subscript ||
                             givesOwnPart(Operator)) &&
                            Part == Operator->getArg(0))))) &&
           mayLieIn(V, Part, Data, IsArgument || IsCall);
  });
}

/// An explicit clause wins, then an item, and then the default.
class SharingRules {
public:
  SharingRules(const TaskSite &Site, TaskUnit &Unit)
      : Site(Site), D(Site.syntax()), Unit(Unit) {
    for (const Clause &C : D.Clauses)
      if (const auto Is = sharingOf(C.Spec->Kind))
        for (const Clause::Value &Value : C.Values)
          addExplicit(C, Value.Id.value_or(0), *Is);
  }

  std::vector<TaskCapture> capturesOf(const OuterUses &Uses) const {
    std::vector<TaskCapture> Captures;
    for (const auto &[V, Use] : Uses) {
      if (const auto *Found = Explicit.find(V); Found != Explicit.end())
        Captures.push_back(Found->second);
      else if (Use.IsEvaluated && !V->getDeclName().isEmpty())
        Captures.push_back(implicitCapture(V, Use));
    }
    return Captures;
  }

  /// A copy is made, with its effects, even if the body does not name it.
  void addUnused(std::vector<TaskCapture> &Captures,
                 const OuterUses &Uses) const {
    for (const auto &[V, Capture] : Explicit)
      if (!Uses.contains(V) && Capture.Is != Shared)
        Captures.push_back(Capture);
  }

private:
  void addExplicit(const Clause &C, unsigned Id, TaskCapture::Sharing Is) {
    const clang::Expr *E = Site.Operands[Id];
    const ValueDecl *V = declarationNamedBy(E);
    const TokenRange Tokens = D.Operands[Id].Tokens;
    const auto Fail = [&](const Twine &Problem) {
      Unit.Diags.error(Site.Source->Places[Tokens.Begin],
                       "'" + D.textOf(Tokens) + "' " + Problem);
    };
    if (isa<CXXThisExpr>(E) && Is != Private)
      return;
    if (!V)
      return Fail("is not a variable, which '" + C.Spec->Name + "' needs");
    const auto [Entry, IsNew] =
        Explicit.try_emplace(V, TaskCapture{V, Is, TaskCapture::Explicit, E});
    if (!IsNew && Entry->second.Is != Is && !D.find(ClauseKind::LastPrivate))
      Fail("is in two different data-sharing clauses");
    else if (Is == FirstPrivate && !canCopy(V))
      Fail("cannot be copied");
    else if (Is == Private && V->getType().isConstant(Unit.Context))
      Fail("is constant, so a private one could get no value");
    else if (Is != Shared && isReduced(Site, V))
      Fail("cannot be both private and the target of a reduction");
  }

  static bool isReduced(const TaskSite &Task, const ValueDecl *V) {
    return llvm::any_of(Task.Accesses, [&](const TaskAccess &Access) {
      return Access.Root == V && Access.kind() == ClauseKind::Reduction &&
             Access.Indirections == 0;
    });
  }

  bool canCopy(const ValueDecl *V) const {
    const QualType Ty = V->getType().getNonReferenceType();
    return Ty->isVariableArrayType() ? Ty.isTriviallyCopyableType(Unit.Context)
                                     : isCopyable(Ty, Unit.Semantics);
  }

  TaskCapture implicitCapture(const ValueDecl *V, const OuterUse &Use) const {
    TaskCapture Capture{.Variable = V, .Use = Use.Mentions.front()};
    if (const auto Is = byItems(V, Use)) {
      Capture.Is = *Is;
      Capture.Why = TaskCapture::Dependence;
    } else {
      Capture.Is = byDefault(V, Use);
    }
    return Capture;
  }

  std::optional<TaskCapture::Sharing> byItems(const ValueDecl *V,
                                              const OuterUse &Use) const {
    std::optional<TaskCapture::Sharing> Is;
    for (const TaskAccess &Access :
         llvm::concat<const TaskAccess>(Site.Accesses, Site.Copies))
      if (Access.Root == V && Is != Shared)
        Is = Access.Indirections != 0 && actsAsPointer(V, Use) ? FirstPrivate
                                                               : Shared;
      else if (Access.Root != V && !Site.Nest.counts(V) && mayHold(V, Access))
        Is = Shared;
    return Is;
  }

  bool mayHold(const ValueDecl *V, const TaskAccess &Access) const {
    const QualType Ty = Access.Base->getType();
    const bool IsWhole =
        Access.Syntax->Shape.empty() && Access.Syntax->Steps.empty();
    const QualType Data =
        !IsWhole && Ty->isPointerType() ? Ty->getPointeeType() : Ty;
    // Beside a root, a constant argument is a key.
    return mayLieIn(V, Access.Base,
                    Access.Root ? Data.getUnqualifiedType() : Data,
                    /*IsArgument=*/false);
  }

  /// Whether a copy of V leads to the same data, and loses no assignment that
  /// the rest of the program should see.
  bool actsAsPointer(const ValueDecl *V, const OuterUse &Use) const {
    const QualType Ty = V->getType().getNonReferenceType();
    if (!storageOf(V) || Use.IsQualified || Ty->isArrayType() ||
        storageOf(V)->getTLSKind() != VarDecl::TLS_None)
      return false;
    if (Ty->isScalarType())
      return !Use.MayChange || (isAutomatic(V) && !isAlias(V));
    const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
    const DeclarationName Arrow =
        Unit.Context.DeclarationNames.getCXXOperatorName(OO_Arrow);
    return isAutomatic(V) && !Use.MayChange && canCopy(V) &&
           (Ty.isTriviallyCopyableType(Unit.Context) ||
            (Class && Class->hasMemberName(Arrow)));
  }

  /// How the nearest task around this one that knows V has it.
  const TaskCapture *outerCapture(const ValueDecl *V) const {
    if (!Site.Parent)
      return nullptr;
    const auto Found =
        llvm::find_if(Site.Parent->Captures, [&](const TaskCapture &Capture) {
          return Capture.Variable == V;
        });
    return Found == Site.Parent->Captures.end() ? nullptr : &*Found;
  }

  /// Whether the name stands here for an object that lives elsewhere.
  bool isAlias(const ValueDecl *V) const {
    if (const TaskCapture *Outer = outerCapture(V))
      return Outer->Is == Shared;
    if (Site.Function && isLambdaCallOperator(Site.Function))
      for (const LambdaCapture &Capture :
           cast<CXXMethodDecl>(Site.Function)->getParent()->captures())
        if (Capture.capturesVariable() && Capture.getCapturedVar() == V)
          return Capture.getCaptureKind() == LCK_ByRef;
    return storageOf(V) && storageOf(V)->getType()->isReferenceType();
  }

  TaskCapture::Sharing byDefault(const ValueDecl *V,
                                 const OuterUse &Use) const {
    const Clause *Default = D.find(ClauseKind::Default);
    const StringRef Choice = Default ? StringRef(Default->Words.front()) : "";
    const QualType Ty = V->getType().getNonReferenceType();
    const auto Fail = [&](const Twine &Problem) {
      Unit.Diags.error(Use.Mentions.front()->getExprLoc(),
                       "'" + V->getName() + "' " + Problem);
      return Shared;
    };
    if (Site.Nest.counts(V))
      return Private;
    if (Choice == "none" && storageOf(V) && !Ty.isConstant(Unit.Context))
      return Fail("needs a data-sharing clause, because of 'default(none)'");
    const TaskCapture *Outer = outerCapture(V);
    if (Choice == "shared" ||
        (!isAutomatic(V) && (!Outer || Outer->Is == Shared)))
      return Shared;
    if (Choice == "private")
      return Private;
    if (Choice != "firstprivate" && prefersSharing(V, Use))
      return Shared;
    return canCopy(V) ? FirstPrivate
                      : Fail("cannot be copied into the task; add 'shared(" +
                             V->getName() + ")'");
  }

  bool prefersSharing(const ValueDecl *V, const OuterUse &Use) const {
    const QualType Ty = V->getType().getNonReferenceType();
    if (D.is(part::For))
      return !D.find(ClauseKind::NoWait) || Use.MayChange ||
             !Ty->isScalarType();
    if (D.find(ClauseKind::Auto) && !canCopy(V))
      return true;
    if (!isAlias(V))
      return false;
    // A copy would lose an assignment, or the object's dynamic type.
    const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
    return Use.MayChange || !canCopy(V) || (Class && mayBePartOfMore(*Class));
  }

  const TaskSite &Site;
  const Directive &D;
  TaskUnit &Unit;
  llvm::MapVector<const ValueDecl *, TaskCapture> Explicit;
};

} // namespace

void shareVariables(TaskSite &Site, TaskUnit &Unit) {
  const SharingRules Rules(Site, Unit);
  const OuterUses Uses = outerUsesIn(Site.Body, Unit.Reader);
  refuseUncapturable(Uses, Unit.Diags);
  Site.Captures = Rules.capturesOf(Uses);
  Rules.addUnused(Site.Captures, Uses);
  planReductions(Site, Uses, Unit);

  std::vector<const clang::Stmt *> Callback;
  if (const Clause *C = Site.syntax().find(ClauseKind::OnReady))
    for (const Clause::Value &Value : C->Values)
      Callback.push_back(Site.Operands[Value.Id.value_or(0)]);
  Site.ReadyCaptures = Rules.capturesOf(outerUsesIn(Callback, Unit.Reader));
}

} // namespace acccc
