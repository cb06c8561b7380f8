#include "Frontend/Tasks/Uses.h"

#include "Frontend/Tasks/Items.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace acccc {
namespace {

/// The object that holds the lvalue E, as far out as no pointer is in the way.
const clang::Expr *objectOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !Member->isArrow())
    return objectOf(Member->getBase());
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E);
  return Subscript ? objectOf(Subscript->getBase()) : E;
}

/// The private copies of a clause, which may have the names of the originals.
bool isMadeForOpenMP(const ValueDecl &D) {
  return isa<VarDecl>(D) && D.isImplicit() && D.getIdentifier() &&
         !D.isInitCapture();
}

/// Whether Cast may lead to more than a copy of its operand would hold, or may
/// let that change. `(char *)&x` is more often a way to read its bytes.
bool opensOperand(const CastExpr &Cast) {
  const QualType To =
      Cast.isGLValue() ? Cast.getType() : Cast.getType()->getPointeeType();
  return Cast.getCastKind() == CK_BaseToDerived ||
         ((Cast.isGLValue() || isa<CXXConstCastExpr>(Cast)) && !To.isNull() &&
          !To.isConstQualified());
}

/// A parent is visited before its children, and says how they are used.
class UseFinder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit UseFinder(const PragmaReader &Reader) : Reader(Reader) {}

  bool VisitValueDecl(const ValueDecl *D) override {
    if (!D->isLocalExternDecl())
      Inner.insert(D);
    return true;
  }

  bool VisitImplicitCastExpr(const ImplicitCastExpr *Cast) override {
    const QualType Ty = Cast->getType();
    if (Cast->getCastKind() == CK_LValueToRValue ||
        (Ty->isPointerType() ? Ty->getPointeeType() : Ty).isConstQualified())
      Read.insert(objectOf(Cast));
    return true;
  }

  bool VisitExplicitCastExpr(const ExplicitCastExpr *Cast) override {
    const clang::Expr *Operand = Cast->getSubExpr()->IgnoreParenImpCasts();
    const auto *Address = dyn_cast<UnaryOperator>(Operand);
    if (Address && Address->getOpcode() == UO_AddrOf)
      Operand = Address->getSubExpr();
    else if (!Cast->isGLValue())
      return true;
    if (opensOperand(*Cast))
      Opened.insert(objectOf(Operand));
    return true;
  }

  bool VisitIfStmt(const IfStmt *If) override {
    const std::optional<Marker> M = Reader.taskMarkerOf(If);
    if (!M)
      return true;
    for (const auto &[Syntax, E] : llvm::zip(M->syntax().Operands, M->Operands))
      if (Syntax.Use != Operand::Variable && Syntax.Use != Operand::Prefix)
        Read.insert(objectOf(E));
    for (const Clause &C : M->syntax().Clauses)
      for (const Clause::Value &Value : C.Values)
        if (C.Spec->Kind == ClauseKind::FirstPrivate)
          Read.insert(objectOf(M->Operands[Value.Id.value_or(0)]));
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    add(E, E->isNonOdrUse() == NOUR_None, E->hasQualifier());
    return true;
  }

  bool VisitMemberExpr(const MemberExpr *E) override {
    add(E, true, E->hasQualifier() || !E->isImplicitAccess());
    return true;
  }

  OuterUses finish() {
    Uses.remove_if(
        [&](const auto &Entry) { return Inner.contains(Entry.first); });
    return std::move(Uses);
  }

private:
  void add(const clang::Expr *E, bool IsEvaluated, bool IsQualified) {
    const ValueDecl *Named = declarationNamedBy(E);
    if (!Named || isMadeForOpenMP(*Named))
      return;
    OuterUse &Use = Uses[Named];
    Use.Mentions.push_back(E);
    Use.IsEvaluated |= IsEvaluated || E->getType()->isVariablyModifiedType();
    Use.IsQualified |= IsQualified;
    Use.MayChange |= IsEvaluated && !Read.contains(E) &&
                     !E->getType().isConstant(Named->getASTContext());
    Use.MayChange |= IsEvaluated && Opened.contains(E);
    const CXXRecordDecl *Class =
        E->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    Use.MayChange |= IsEvaluated && Class && Class->hasDefinition() &&
                     Class->hasMutableFields();
  }

  const PragmaReader &Reader;
  llvm::DenseSet<const ValueDecl *> Inner;
  llvm::DenseSet<const clang::Expr *> Read;
  llvm::DenseSet<const clang::Expr *> Opened;
  OuterUses Uses;
};

class ExtentFinder : public ConstDynamicRecursiveASTVisitor {
public:
  bool VisitTypedefNameDecl(const TypedefNameDecl *D) override {
    Inner.insert(D);
    return true;
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc Written) override {
    if (Written.getType()->isVariablyModifiedType() &&
        !Inner.contains(Written.getDecl()))
      Outer.insert(Written.getDecl());
    return true;
  }

  llvm::SmallSetVector<const TypedefNameDecl *, 2> Outer;

private:
  llvm::DenseSet<const TypedefNameDecl *> Inner;
};

} // namespace

std::vector<std::string> outerVariableTypesIn(const clang::Stmt *Code) {
  ExtentFinder Finder;
  Finder.TraverseStmt(Code);
  std::vector<std::string> Names;
  for (const TypedefNameDecl *D : Finder.Outer)
    Names.push_back(D->getNameAsString());
  return Names;
}

bool anyDescendant(const clang::Stmt *S,
                   llvm::function_ref<bool(const clang::Stmt *)> Holds) {
  return S && (Holds(S) ||
               llvm::any_of(S->children(), [&](const clang::Stmt *Child) {
                 return anyDescendant(Child, Holds);
               }));
}

bool hasEffect(const clang::Stmt *S) {
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call->getCalleeDecl());
    return !Method || !Method->getParent()->isInStdNamespace() ||
           !(Method->isConst() ||
             Method->getOverloadedOperator() == OO_Subscript ||
             Method->getNameAsString() == "data");
  }
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return (Unary && Unary->isIncrementDecrementOp()) ||
         (Binary && Binary->isAssignmentOp()) || isa<AtomicExpr>(S);
}

bool isSameExpression(const clang::Expr *A, const clang::Expr *B,
                      const ASTContext &Context) {
  if (A->getStmtClass() != B->getStmtClass())
    return false;
  // A member is the same with and without `this->`.
  if (isa<CXXThisExpr>(A))
    return true;
  if (const auto *Member = dyn_cast<MemberExpr>(A)) {
    const auto *Other = cast<MemberExpr>(B);
    return Member->getMemberDecl() == Other->getMemberDecl() &&
           isSameExpression(Member->getBase()->IgnoreParenImpCasts(),
                            Other->getBase()->IgnoreParenImpCasts(), Context);
  }
  llvm::FoldingSetNodeID First;
  llvm::FoldingSetNodeID Second;
  A->Profile(First, Context, /*Canonical=*/true);
  B->Profile(Second, Context, /*Canonical=*/true);
  return First == Second;
}

OuterUses outerUsesIn(ArrayRef<const clang::Stmt *> Code,
                      const PragmaReader &Reader) {
  UseFinder Finder(Reader);
  for (const clang::Stmt *S : Code)
    Finder.TraverseStmt(S);
  return Finder.finish();
}

bool mayCallOtherFiles(const clang::Stmt *S) {
  llvm::SmallSetVector<const clang::Stmt *, 8> Bodies;
  Bodies.insert(S);
  const auto IsHidden = [&](const clang::Stmt *Each) {
    const auto *Call = dyn_cast<CallExpr>(Each);
    if (!Call)
      return false;
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || (isa<CXXMethodDecl>(Callee) &&
                    cast<CXXMethodDecl>(Callee)->isVirtual()))
      return true;
    if (Callee->hasBody())
      Bodies.insert(Callee->getBody());
    return !Callee->hasBody() && Callee->getBuiltinID() == 0 &&
           !Callee->getASTContext().getSourceManager().isInSystemHeader(
               Callee->getLocation());
  };
  for (size_t Done = 0; Done < Bodies.size();)
    if (const clang::Stmt *Next = Bodies[Done++];
        !Next || anyDescendant(Next, IsHidden))
      return true;
  return false;
}

} // namespace acccc
