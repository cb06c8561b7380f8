#include "Frontend/Notation/Notation.h"

#include "Frontend/Notation/Loops.h"
#include "Frontend/Pragma/Reader.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace acccc {
namespace {

using namespace notation;
using Statement = const clang::Stmt *;

/// Whether Child stands where Parent takes a statement.
bool isStatementOf(Statement Parent, Statement Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return Child == Do->getBody();
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt, SwitchCase>(Parent))
    return Child == llvm::to_vector(Parent->children()).back();
  return isa<CompoundStmt, LabelStmt, AttributedStmt, CapturedStmt>(Parent);
}

/// Whether S starts by evaluating its expression, and can have other statements
/// put ahead of it.
bool hasRoomAhead(Statement S, Statement Parent) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return !If->getInit() && !If->getConditionVariable() && !If->isConstexpr();
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  if (!Declarations)
    return isa<ReturnStmt, clang::Expr>(S);
  const auto *V = dyn_cast<VarDecl>(*Declarations->decl_begin());
  return V && V->hasLocalStorage() && Declarations->isSingleDecl() &&
         isa<CompoundStmt>(Parent);
}

/// Whether E evaluates its operands in order, or not all of them.
bool ordersOperands(Statement E) {
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return Op->isLogicalOp() || Op->isCommaOp();
  if (const auto *Op = dyn_cast<CXXOperatorCallExpr>(E))
    return !Op->isAssignmentOp();
  return isa<AbstractConditionalOperator, InitListExpr, CXXConstructExpr,
             CXXMemberCallExpr, CXXFoldExpr, PackExpansionExpr,
             UnaryExprOrTypeTraitExpr, GenericSelectionExpr, ChooseExpr>(E);
}

/// Finds the array statements and reductions, inner ones first.
class Walk : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Walk(Lowering &L) : L(L) {
    const SourceManager &SM = L.Unit.Context.getSourceManager();
    SkipsSystem =
        llvm::none_of(L.Unit.Tokens.triplets(), [&](const auto &Each) {
          return SM.isInSystemHeader(Each.first);
        });
  }

  bool TraverseDecl(const Decl *D) override {
    if (!D ||
        (SkipsSystem && D->getLocation().isValid() &&
         L.Unit.Context.getSourceManager().isInSystemHeader(D->getLocation()) &&
         !isa<NamespaceDecl, LinkageSpecDecl>(D)))
      return true;
    const llvm::SaveAndRestore Keep(Here);
    if (isa<FunctionDecl, FieldDecl, BlockDecl>(D))
      Here = {.Where = {.CanCapture = true},
              .Function = dyn_cast<FunctionDecl>(D)};
    if (isa<ParmVarDecl>(D))
      Here.Where = {};
    if (const auto *Own = dyn_cast<DeclContext>(D))
      Here.IsDependent = Own->isDependentContext();
    else
      Here.IsDependent |= D->isTemplated();
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseTypeLoc(TypeLoc Type, bool TraverseQualifier) override {
    const llvm::SaveAndRestore Keep(Here);
    if (Type.getAs<TypeOfExprTypeLoc>() || Type.getAs<DecltypeTypeLoc>())
      Here.IsUnevaluated = true;
    return ConstDynamicRecursiveASTVisitor::TraverseTypeLoc(Type,
                                                            TraverseQualifier);
  }

  bool dataTraverseStmtPre(Statement S) override {
    Outer.push_back(Here);
    const bool IsStatement = Here.Parent && isStatementOf(Here.Parent, S);
    Here.IsArrayStatement =
        IsStatement && !Here.IsMasked && L.All.isArrayStatement(S);
    Here.IsMasked |= Here.IsArrayStatement;
    if (IsStatement)
      Here.Where.Ahead = hasRoomAhead(S, Here.Parent) ? S : nullptr;
    if (Here.IsMasked || Here.InValue || Here.IsUnevaluated ||
        (ordersOperands(S) &&
         !L.Unit.Tokens.builtIns().contains(S->getBeginLoc())))
      Here.Where.Ahead = nullptr;
    if (Here.Parent && !isa<AttributedStmt>(Here.Parent) &&
        !isMadeUp(Here.Parent) && !L.Unit.Directives.markerOf(Here.Parent))
      Here.Where.OwnDirective = {};
    Here.Parent = S;
    enter(S);
    return true;
  }

  bool dataTraverseStmtPost(Statement S) override {
    if (Here.IsArrayStatement)
      visitArrayStatement(S);
    if (const auto *E = dyn_cast<clang::Expr>(S))
      visitExpression(E);
    putLoopsAhead(S);
    Here = Outer.back();
    Outer.pop_back();
    return true;
  }

protected:
  virtual void visitArrayStatement(Statement S) = 0;
  virtual void visitExpression(Node E) = 0;

  struct Scope {
    Site Where;
    const FunctionDecl *Function = nullptr;
    Statement Parent = nullptr;
    /// The innermost statement that is no expression.
    Statement Holder = nullptr;
    bool IsDependent = false;
    bool IsUnevaluated = false;
    /// It is inside a statement expression.
    bool InValue = false;
    bool IsArrayStatement = false;
    /// It is part of an array statement.
    bool IsMasked = false;
  };

  Lowering &L;
  Scope Here;

private:
  /// The loop that the reader puts after `#pragma unroll`.
  static bool isMadeUp(Statement S) {
    const auto *For = dyn_cast<ForStmt>(S);
    return For && For->getForLoc() == For->getRParenLoc();
  }

  bool isReduction(Node E) const {
    const std::optional<BuiltIn> B = builtInOf(E, L.Unit);
    return B && B->isReduction();
  }

  void putLoopsAhead(Statement S) {
    const auto Loops = L.Ahead.extract(S);
    if (Loops && isa<DeclStmt>(S))
      L.Text.surround(S->getBeginLoc(), Loops.mapped(), "");
    else if (Loops)
      L.Text.surround(
          {S->getBeginLoc(), L.Unit.Editor.throughSemicolon(S->getEndLoc())},
          "{ " + Loops.mapped(), " }");
  }

  void enter(Statement S) {
    if (!isa<clang::Expr>(S))
      Here.Holder = S;
    Here.Where.InBlock |= isa<CompoundStmt>(S);
    Here.IsUnevaluated |= isa<UnaryExprOrTypeTraitExpr>(S);
    // These get their loops even inside `sizeof`.
    if (const auto *E = dyn_cast<clang::Expr>(S);
        Here.IsArrayStatement || (E && isReduction(E)))
      Here.IsUnevaluated = false;
    Here.IsMasked &= !isa<StmtExpr>(S);
    Here.InValue |= isa<StmtExpr>(S);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      return enterLambda(*Lambda);
    const std::optional<Marker> M = L.Unit.Directives.markerOf(S);
    if (M && M->syntax().is(part::Compute))
      Here.Where.LoopDirective = M->syntax().Spec->Spelling == Dialect::Legacy
                                     ? "acc for"
                                     : "acc loop";
    if (M && M->syntax().is(part::Loop))
      Here.Where.OwnDirective = M->Source->Introducer;
    else if (M)
      Here.Where.OwnDirective = {};
  }

  void enterLambda(const LambdaExpr &Lambda) {
    if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
        Generic && ShouldVisitTemplateInstantiations)
      for (const FunctionDecl *Instance : Generic->specializations())
        TraverseDecl(Instance);
    Here = {.Where = {.InBlock = Here.Where.InBlock},
            .Function = Lambda.getCallOperator(),
            .IsDependent = Lambda.getCallOperator()->isDependentContext()};
  }

  std::vector<Scope> Outer;
  bool SkipsSystem;
};

/// By the tokens, which all instantiations share.
using FactsByPlace = std::map<std::pair<SourceLocation, SourceLocation>, Facts>;

Facts &factsOf(Statement S, FactsByPlace &All) {
  return All[{S->getBeginLoc(), S->getEndLoc()}];
}

/// Checks and studies templates and instantiations alike.
class Survey : public Walk {
public:
  Survey(Lowering &L, FactsByPlace &Known) : Walk(L), Known(Known) {
    ShouldVisitTemplateInstantiations = true;
  }

private:
  void visitArrayStatement(Statement S) override {
    study(Shapes::expressionsOf(S), L.All.ofStatement(S), Here.IsDependent,
          L.All, factsOf(S, Known));
  }

  void visitExpression(Node E) override {
    const std::optional<BuiltIn> B = builtInOf(E, L.Unit);
    if (B || subscriptOf(E, L.Unit.Tokens))
      L.All.of(E);
    if (!B || !B->isReduction())
      return;
    Facts &Own = factsOf(E, Known);
    study({B->Arguments.back()}, L.All.of(B->Arguments.back()),
          Here.IsDependent, L.All, Own);
    Own.HasCalls |= B->Arguments.size() > 1;
  }

  FactsByPlace &Known;
};

/// Rewrites the text, which a template's instantiations have none of.
class Rewriting : public Walk {
public:
  Rewriting(Lowering &L, FactsByPlace &Known) : Walk(L), Known(Known) {}

  /// Reports the notation that no statement or reduction took.
  RemarksByFunction finish() {
    for (const auto &[Close, Parts] : L.Unit.Tokens.triplets())
      Seen.try_emplace(Close, Parts.Colons.front(), Misplaced);
    for (const auto &[Last, Problem] : Seen)
      if (!L.Done.contains(Last))
        L.Unit.Diags.error(Problem.first, Problem.second);
    return std::move(Said);
  }

private:
  static constexpr StringRef Misplaced = "an array section cannot stand here";

  void visitArrayStatement(Statement S) override {
    if (Lowered.insert(&factsOf(S, Known)).second)
      lowerStatement(S, factsOf(S, Known), Here.Where, L, Said[Here.Function]);
  }

  StringRef misuse() const {
    if (isa_and_nonnull<ReturnStmt>(Here.Holder))
      return "an array section cannot be returned";
    if (isa_and_nonnull<DeclStmt>(Here.Holder))
      return "an array section cannot be an initializer";
    if (isa_and_nonnull<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt,
                        SwitchStmt>(Here.Holder))
      return "an array section cannot control a loop or a switch";
    return Misplaced;
  }

  void visitExpression(Node E) override {
    const SourceLocation Last = E->getEndLoc();
    if (const std::optional<BuiltIn> B = builtInOf(E, L.Unit)) {
      if (B->isPosition())
        Seen.try_emplace(Last, B->Arguments[0]->getBeginLoc(),
                         "'__sec_implicit_index' needs an array section in "
                         "its statement or reduction");
      else if (B->isReduction() && !L.Done.contains(Last))
        lowerReduction(E, *B, factsOf(E, Known), Here.Where, L,
                       Said[Here.Function]);
    } else if (const auto S = subscriptOf(E, L.Unit.Tokens); S && S->Parts) {
      Seen.try_emplace(Last, S->Parts->Colons.front(), misuse());
      // It has the type of one element.
      if (Here.IsUnevaluated) {
        L.Text.replace({S->Parts->Open, Last}, "[0]");
        L.Done.insert(Last);
      }
    }
  }

  FactsByPlace &Known;
  llvm::DenseSet<const Facts *> Lowered;
  /// By last token: where to report each form, and how, if it is left over.
  llvm::MapVector<SourceLocation, std::pair<SourceLocation, StringRef>> Seen;
  RemarksByFunction Said;
};

} // namespace

RemarksByFunction lowerNotation(const NotationUnit &Unit) {
  Lowering L{.Unit = Unit};
  FactsByPlace Known;
  Survey(L, Known).TraverseAST(Unit.Context);
  if (Unit.Diags.sawError())
    return {};
  Rewriting Text(L, Known);
  Text.TraverseAST(Unit.Context);
  RemarksByFunction Said = Text.finish();
  if (Unit.Diags.sawError())
    return {};
  L.Text.commit();
  return Said;
}

} // namespace acccc
