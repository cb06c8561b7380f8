#include "Frontend/Tasks/Check/Locals.h"

#include "clang/Basic/SourceManager.h"

namespace acccc {
namespace {

using llvm::dyn_cast;
using llvm::isa;

enum class Use : std::uint8_t {
  None,
  /// A constant view of an object, as in `v.size()`.
  Glance,
  Read,
  /// Or anything that may lead to a write.
  Write,
};

/// A library function of numbers and literals, or a query such as `size()`.
bool isHarmless(const clang::CallExpr *Call) {
  const clang::FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || (Callee->getBuiltinID() == 0 &&
                  !Callee->getASTContext().getSourceManager().isInSystemHeader(
                      Callee->getLocation())))
    return false;
  if (const auto *Method = dyn_cast<clang::CXXMethodDecl>(Callee))
    return Method->isConst() && Call->getNumArgs() == 0 && Call->isPRValue();
  return llvm::all_of(Call->arguments(), [](const clang::Expr *Argument) {
    return (Argument->isPRValue() && Argument->getType()->isArithmeticType()) ||
           isa<clang::StringLiteral>(Argument->IgnoreParenImpCasts());
  });
}

/// Whether S is an object that a pointer or a reference leads to.
bool isIndirect(const clang::Stmt *S) {
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(S))
    return !Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
  if (const auto *Member = dyn_cast<clang::MemberExpr>(S))
    return Member->isArrow() ||
           Member->getMemberDecl()->getType()->isReferenceType();
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S))
    return Name->getDecl()->getType()->isReferenceType() ||
           isa<clang::BindingDecl>(Name->getDecl());
  const auto *Unary = dyn_cast<clang::UnaryOperator>(S);
  return Unary && Unary->getOpcode() == clang::UO_Deref;
}

/// One local variable, and one task that names it.
class Local {
public:
  Local(const clang::ValueDecl *D, const TaskSite &Site, TaskBodies &Bodies)
      : D(D), Site(Site), Bodies(Bodies), Facts(Bodies.Facts),
        Index(Facts.indexOf(Site.Function)),
        Plain(dyn_cast<clang::VarDecl>(D)) {}

  /// Gives whether the task is to share the variable.
  bool decide(LocalSharing &Out) {
    const bool IsShared = isBetterShared();
    const bool MayChange = isAliased() || isWrittenByTask();
    if (IsShared && !isLeftAlone())
      Out.Exposed.push_back(D->getNameAsString());
    else if (!IsShared && MayChange && !D->getType().isConstQualified())
      Out.Awaited.push_back(D->getNameAsString());
    return IsShared;
  }

private:
  bool isBetterShared() {
    const clang::QualType Ty = D->getType().getNonReferenceType();
    const bool IsCopyable = Ty.isTriviallyCopyableType(Facts.Context);
    if (isWrittenBy(Site))
      return isAliased() || !IsCopyable || isLiveAfter(Site);
    if (Ty->isScalarType())
      return (isAliased() || isWrittenByTask()) && isLeftAlone();
    return isLeftAlone() || !IsCopyable ||
           (isAliased() && !D->getType().isConstant(Facts.Context));
  }

  bool isLiveAfter(const TaskSite &Task) {
    return !Plain ||
           Facts.livenessOf(Site.Function).isLiveAfter(Plain, Task.Statement);
  }

  bool isAliased() const {
    if (!Plain || !Index.owns(Plain) || D->getType()->isReferenceType())
      return true;
    const lowering::Reach &Address = Facts.reachOfAddress(Site.Function, Plain);
    return Address.leavesFunction() || !Address.Holders.empty();
  }

  bool isWrittenBy(const TaskSite &Task) const {
    return useIn(Task.Body, /*SkipsTasks=*/false) == Use::Write;
  }

  const TaskCapture *captureBy(const TaskSite &Task) const {
    const auto Found = llvm::find_if(
        Task.Captures, [&](const TaskCapture &C) { return C.Variable == D; });
    return Found == Task.Captures.end() ? nullptr : &*Found;
  }

  bool isWrittenByTask() {
    return llvm::any_of(Bodies.Unit.Sites, [&](const TaskSite &Task) {
      const TaskCapture *Capture = Task.Body ? captureBy(Task) : nullptr;
      return Capture && isWrittenBy(Task) &&
             (Capture->Is == TaskCapture::Shared ||
              (isAuto(Task) && Capture->Why == TaskCapture::Default &&
               isLiveAfter(Task)));
    });
  }

  /// Whether User, of which Part is an operand, is the same object or a part of
  /// it, or the address of that.
  static bool leadsOn(const clang::Stmt *User, const clang::Expr *Part) {
    if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(User))
      return Element->getBase() == Part;
    if (const auto *Member = dyn_cast<clang::MemberExpr>(User))
      return isa<clang::FieldDecl>(Member->getMemberDecl());
    if (const auto *Unary = dyn_cast<clang::UnaryOperator>(User))
      return !Unary->isIncrementDecrementOp();
    if (const auto *Binary = dyn_cast<clang::BinaryOperator>(User))
      return Binary->isAdditiveOp();
    return isa<clang::ParenExpr, clang::CastExpr>(User);
  }

  Use useOf(const clang::Expr *E, bool SkipsTasks) const {
    for (;;) {
      const clang::Stmt *User = Index.parentOf(E);
      if (!User)
        return Use::Write;
      const auto *Cast = dyn_cast<clang::CastExpr>(User);
      if (Cast && Cast->getCastKind() == clang::CK_LValueToRValue)
        return Use::Read;
      if (isa<clang::UnaryExprOrTypeTraitExpr>(User) ||
          (Cast && Cast->getCastKind() == clang::CK_ToVoid) ||
          (SkipsTasks && Bodies.Directory.ByCall.lookup(User)))
        return Use::None;
      if (leadsOn(User, E)) {
        E = llvm::cast<clang::Expr>(User);
        continue;
      }
      clang::QualType Seen =
          E->isPRValue() ? E->getType()->getPointeeType() : E->getType();
      if (Seen.isNull() || !Seen.isConstantStorage(Facts.Context, true, true))
        return Use::Write;
      return isa<clang::MemberExpr>(User) ? Use::Glance : Use::Read;
    }
  }

  /// With SkipsTasks, only what the creator itself does.
  Use useIn(const clang::Stmt *S, bool SkipsTasks) const {
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S))
      return Name->getDecl() == D ? useOf(Name, SkipsTasks) : Use::None;
    if (const TaskSite *Task = Bodies.Directory.ByMarker.lookup(S);
        Task && SkipsTasks && makesTasks(*Task)) {
      const TaskCapture *Capture = captureBy(*Task);
      return Capture && Capture->Is == TaskCapture::FirstPrivate &&
                     (!isAuto(*Task) || Capture->Why != TaskCapture::Default)
                 ? Use::Read
                 : Use::None;
    }
    Use Most = Use::None;
    syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
      Most = std::max(Most, useIn(Child, SkipsTasks));
    });
    return Most;
  }

  /// No jump leaves a task, so those inside one do not count.
  template <class... Jumps> bool holds(const clang::Stmt *S) const {
    bool Found = isa<Jumps...>(S);
    if (const TaskSite *Task = Bodies.Directory.ByMarker.lookup(S);
        !Task || !makesTasks(*Task))
      syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
        Found = Found || holds<Jumps...>(Child);
      });
    return Found;
  }

  /// Whether the creator may use the variable so in S, under another name.
  bool usesAlias(const clang::Stmt *S, Use Least) const {
    if (const TaskSite *Task = Bodies.Directory.ByMarker.lookup(S))
      return !makesTasks(*Task) && Task->Body && usesAlias(Task->Body, Least);
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(S)) {
      const auto *Other = dyn_cast<clang::VarDecl>(Name->getDecl());
      const bool MayBeTarget =
          Other && D->getType()->isReferenceType() && Other->hasGlobalStorage();
      return Name->getDecl() != D && (MayBeTarget || isIndirect(S)) &&
             useOf(Name, /*SkipsTasks=*/true) >= Least;
    }
    const auto *Call = dyn_cast<clang::CallExpr>(S);
    const auto *Made = dyn_cast<clang::CXXConstructExpr>(S);
    bool Found =
        (Call && !Bodies.Directory.ByCall.lookup(S) && !isHarmless(Call)) ||
        (Made && (!Made->getConstructor()->isTrivial() ||
                  Made->getType().isDestructedType())) ||
        isa<clang::AtomicExpr, clang::AsmStmt>(S) ||
        (isIndirect(S) &&
         useOf(llvm::cast<clang::Expr>(S), /*SkipsTasks=*/true) >= Least);
    syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
      Found = Found || usesAlias(Child, Least);
    });
    return Found;
  }

  bool disturbs(const clang::Stmt *S) const {
    const Use Least = isWrittenBy(Site) ? Use::Read : Use::Write;
    return useIn(S, /*SkipsTasks=*/true) >= Least ||
           (isAliased() && !D->getType().isConstant(Facts.Context) &&
            usesAlias(S, Least)) ||
           holds<clang::ReturnStmt, clang::GotoStmt, clang::CXXThrowExpr>(S);
  }

  bool waitsForIt(const clang::Stmt *S) const {
    const TaskSite *Wait = Bodies.Directory.ByMarker.lookup(S);
    return Wait && Wait->syntax().is(part::TaskWait) &&
           (Wait->Accesses.empty() ||
            llvm::any_of(Wait->Accesses, [&](const TaskAccess &Item) {
              return isa<clang::DeclRefExpr>(Item.Base) && Item.Root == D &&
                     Item.Syntax->Steps.empty() && Item.Syntax->Shape.empty() &&
                     (Item.kind() != ClauseKind::In || isWrittenBy(Site));
            }));
  }

  /// What the statements of Block that follow Done come to, if they settle it.
  std::optional<bool> scanRest(const clang::CompoundStmt *Block,
                               const clang::Stmt *Done) const {
    bool MayJump = false;
    for (const clang::Stmt *S : llvm::make_range(
             llvm::find(Block->body(), Done) + 1, Block->body_end())) {
      if (!MayJump && waitsForIt(S))
        return true;
      if (disturbs(S))
        return false;
      MayJump |= !syntax::isLoop(S) && holds<clang::LoopControlStmt>(S);
    }
    return std::nullopt;
  }

  /// Whether the creator gets to a wait for the task before it next uses the
  /// variable in a way that conflicts, and before the variable ends.
  bool isLeftAlone() const {
    for (const clang::Stmt *Done = Site.Statement;;) {
      const clang::Stmt *Around = Index.parentOf(Done);
      if (!Around || (Index.declares(D) && !Index.isInScope(D, Done)))
        return false;
      if (const TaskSite *Outer = Bodies.Directory.ByMarker.lookup(Around);
          Outer &&
          (makesTasks(*Outer) || (Outer->syntax().is(part::Group) &&
                                  !Outer->syntax().find(ClauseKind::NoWait))))
        return true;
      if (const auto *Block = dyn_cast<clang::CompoundStmt>(Around)) {
        if (const std::optional<bool> Settled = scanRest(Block, Done))
          return *Settled;
      } else if (syntax::isLoop(Around) && disturbs(Around)) {
        return false;
      }
      Done = Around;
    }
  }

  const clang::ValueDecl *D;
  const TaskSite &Site;
  TaskBodies &Bodies;
  lowering::SourceFacts &Facts;
  const lowering::FunctionIndex &Index;
  /// Null for a structured binding.
  const clang::VarDecl *Plain;
};

} // namespace

LocalSharing shareForInference(TaskSite &Site, TaskBodies &Bodies) {
  LocalSharing Out;
  if (Site.syntax().find(ClauseKind::Default))
    return Out;
  for (TaskCapture &Capture : Site.Captures) {
    const auto *V = dyn_cast<clang::VarDecl>(Capture.Variable);
    if (Capture.Why == TaskCapture::Default &&
        (V ? V->hasLocalStorage() : isa<clang::BindingDecl>(Capture.Variable)))
      Capture.Is = Local(Capture.Variable, Site, Bodies).decide(Out)
                       ? TaskCapture::Shared
                       : TaskCapture::FirstPrivate;
  }
  return Out;
}

} // namespace acccc
