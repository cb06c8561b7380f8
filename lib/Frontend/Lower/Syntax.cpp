#include "Frontend/Lower/Syntax.h"

#include "Frontend/Notation/TwoForms.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc::syntax {
namespace {

using llvm::dyn_cast;
using llvm::isa;

void forEachChildOfDeclaration(const clang::Decl *D, Visitor Visit) {
  if (const auto *Name = dyn_cast<clang::TypedefNameDecl>(D))
    forEachExtent(Name->getUnderlyingType(), Visit);
  const auto *Variable = dyn_cast<clang::VarDecl>(D);
  if (!Variable)
    return;
  forEachExtent(Variable->getType(), Visit);
  if (Variable->hasInit())
    Visit(Variable->getInit());
}

/// Clang does not count these among a directive's children.
void forEachClauseOperand(const clang::OMPExecutableDirective &Directive,
                          Visitor Visit) {
  for (const clang::OMPClause *Clause : Directive.clauses()) {
    if (isa<clang::OMPPrivateClause>(Clause))
      continue;
    if (const auto *Hoisted = clang::OMPClauseWithPreInit::get(Clause);
        Hoisted && Hoisted->getPreInitStmt())
      Visit(Hoisted->getPreInitStmt());
    for (const clang::Stmt *Operand : Clause->children())
      if (Operand)
        Visit(Operand);
  }
}

clang::QualType typeWrittenIn(const clang::Stmt *S) {
  if (const auto *Size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(S))
    return Size->isArgumentType() ? Size->getArgumentType() : clang::QualType();
  if (isa<clang::ExplicitCastExpr, clang::CompoundLiteralExpr,
          clang::VAArgExpr>(S))
    return llvm::cast<clang::Expr>(S)->getType();
  return {};
}

bool mayBeInterposed(const clang::FunctionDecl &F) {
  const clang::ASTContext &Context = F.getASTContext();
  return Context.getLangOpts().SemanticInterposition &&
         F.getVisibility() == clang::DefaultVisibility &&
         Context.GetGVALinkageForFunction(&F) == clang::GVA_StrongExternal;
}

/// What E wraps, or E.
const clang::Expr *unwrappedOnce(const clang::Expr *E) {
  if (const auto *Full = dyn_cast<clang::ExprWithCleanups>(E))
    return Full->getSubExpr();
  if (const auto *Constant = dyn_cast<clang::ConstantExpr>(E))
    return Constant->hasAPValueResult() ? E : Constant->getSubExpr();
  if (const auto *Bound = dyn_cast<clang::CXXBindTemporaryExpr>(E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<clang::CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Argument = dyn_cast<clang::SubstNonTypeTemplateParmExpr>(E))
    return Argument->getReplacement();
  if (const auto *Rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *List = dyn_cast<clang::InitListExpr>(E))
    return List->isTransparent() || List->isStringLiteralInit()
               ? List->getInit(0)
               : E;
  return E->IgnoreParens();
}

bool takesObjectFirst(const clang::CallExpr *Call) {
  const auto *Method =
      llvm::dyn_cast_or_null<clang::CXXMethodDecl>(Call->getDirectCallee());
  return isa<clang::CXXOperatorCallExpr>(Call) && Method &&
         !Method->isExplicitObjectMemberFunction();
}

} // namespace

void forEachChild(const clang::Stmt *S, const DirectiveIndex &Directives,
                  Visitor Visit) {
  const auto VisitAll = [&](auto Children) {
    for (const clang::Stmt *Child : Children)
      if (Child)
        Visit(Child);
  };
  if (const AttachedDirective *Marker = Directives.find(S))
    return VisitAll(llvm::ArrayRef(Marker->Body));
  if (const clang::Stmt *Loops = loopFormOf(S))
    return Visit(Loops);
  if (const auto *Lambda = dyn_cast<clang::LambdaExpr>(S))
    return VisitAll(Lambda->capture_inits());
  if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S)) {
    for (const clang::Decl *D : Declarations->decls())
      forEachChildOfDeclaration(D, Visit);
    return;
  }
  if (const clang::QualType Written = typeWrittenIn(S); !Written.isNull()) {
    forEachExtent(Written, Visit);
    if (isa<clang::UnaryExprOrTypeTraitExpr>(S))
      return;
  }
  if (const auto *Copy = dyn_cast<clang::ArrayInitLoopExpr>(S))
    Visit(Copy->getCommonExpr()->getSourceExpr());
  if (const auto *OpenMP = dyn_cast<clang::OMPExecutableDirective>(S))
    forEachClauseOperand(*OpenMP, Visit);
  VisitAll(S->children());
  if (const auto *Outlined = dyn_cast<clang::CapturedStmt>(S))
    Visit(Outlined->getCapturedStmt());
}

void forEachDescendant(const clang::Stmt *S, const DirectiveIndex &Directives,
                       Visitor Visit) {
  Visit(S);
  forEachChild(S, Directives, [&](const clang::Stmt *Child) {
    forEachDescendant(Child, Directives, Visit);
  });
}

void forEachExtent(clang::QualType Ty,
                   llvm::function_ref<void(const clang::Expr *)> Visit) {
  while (!Ty.isNull() && Ty->isVariablyModifiedType()) {
    const clang::Type *Node = Ty.getTypePtr();
    if (isa<clang::TypedefType, clang::TypeOfExprType, clang::DecltypeType,
            clang::DeducedType>(Node))
      return;
    if (const auto *Array = dyn_cast<clang::VariableArrayType>(Node);
        Array && Array->getSizeExpr())
      Visit(Array->getSizeExpr());
    if (const auto *Array = dyn_cast<clang::ArrayType>(Node))
      Ty = Array->getElementType();
    else if (const clang::QualType Plain =
                 Node->getLocallyUnqualifiedSingleStepDesugaredType();
             Plain.getTypePtr() != Node)
      Ty = Plain;
    else
      Ty = Node->getPointeeType();
  }
}

const clang::Stmt *unmarked(const clang::Stmt *S,
                            const DirectiveIndex &Directives) {
  while (const AttachedDirective *Marker = Directives.find(S))
    S = Marker->Body;
  return S;
}

std::optional<LoopSchedule> scheduleOf(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive,
                                       const DirectiveIndex &Directives) {
  const auto Covered = Directives.Covered.find(Loop);
  if (Covered == Directives.Covered.end())
    return Directive ? std::optional(Directive->Schedule) : std::nullopt;
  if (!Directive)
    return Covered->second;
  LoopSchedule Merged = Directive->Schedule;
  if (Covered->second.Assertion > Merged.Assertion) {
    Merged.Assertion = Covered->second.Assertion;
    Merged.IsImplied = Covered->second.IsImplied;
  }
  Merged.Tile = std::max(Merged.Tile, Covered->second.Tile);
  return Merged;
}

bool isLoop(const clang::Stmt *S) {
  const auto *Do = dyn_cast<clang::DoStmt>(S);
  if (!Do)
    return isa<clang::ForStmt, clang::WhileStmt, clang::CXXForRangeStmt>(S);
  const clang::Expr *Test = Do->getCond()->IgnoreParenCasts();
  if (const auto *Literal = dyn_cast<clang::IntegerLiteral>(Test))
    return !Literal->getValue().isZero();
  const auto *Literal = dyn_cast<clang::CXXBoolLiteralExpr>(Test);
  return !Literal || Literal->getValue();
}

bool holdsLoop(const clang::Stmt *S, const DirectiveIndex &Directives) {
  bool Found = isLoop(S);
  forEachChild(S, Directives, [&](const clang::Stmt *Child) {
    Found = Found || holdsLoop(Child, Directives);
  });
  return Found;
}

const clang::Expr *unwrapped(const clang::Expr *E) {
  const clang::Expr *Inner = unwrappedOnce(E);
  return Inner == E ? E : unwrapped(Inner);
}

const clang::VarDecl *variableOf(const clang::Expr *E) {
  const auto *Name =
      E ? dyn_cast<clang::DeclRefExpr>(E->IgnoreParenImpCasts()) : nullptr;
  return Name ? dyn_cast<clang::VarDecl>(Name->getDecl()) : nullptr;
}

std::optional<std::int64_t> integerOf(const clang::Expr *E,
                                      const clang::ASTContext &Context) {
  clang::Expr::EvalResult Result;
  if (!E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  const std::optional<std::int64_t> Value = Result.Val.getInt().tryExtValue();
  return Value && std::in_range<int>(*Value) ? Value : std::nullopt;
}

const clang::Expr *targetOf(const clang::Stmt *S) {
  if (const auto *Binary = dyn_cast<clang::BinaryOperator>(S))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  const auto *Unary = dyn_cast<clang::UnaryOperator>(S);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                  : nullptr;
}

char combinerOf(const clang::Stmt *Update) {
  const auto *Binary = dyn_cast<clang::BinaryOperator>(Update);
  if (!Binary)
    return llvm::isa<clang::UnaryOperator>(Update) ? '+' : 0;
  if (!Binary->isCompoundAssignmentOp()) {
    const clang::VarDecl *V = variableOf(Binary->getLHS());
    Binary = dyn_cast<clang::BinaryOperator>(
        Binary->getRHS()->IgnoreParenImpCasts());
    if (!V || !Binary ||
        (variableOf(Binary->getLHS()) != V &&
         variableOf(Binary->getRHS()) != V))
      return 0;
  }
  const char Sign = Binary->getOpcodeStr().front();
  if (Sign == '-' || Sign == '/')
    return Sign == '-' ? '+' : '*';
  return llvm::StringRef("+*&|^").contains(Sign) ? Sign : 0;
}

const clang::Expr *objectOf(const clang::CallExpr *Call) {
  if (const auto *Member = dyn_cast<clang::CXXMemberCallExpr>(Call))
    return Member->getImplicitObjectArgument();
  return takesObjectFirst(Call) ? Call->getArg(0) : nullptr;
}

llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr *Call) {
  return llvm::ArrayRef(Call->getArgs(), Call->getNumArgs())
      .drop_front(takesObjectFirst(Call) ? 1 : 0);
}

const clang::FunctionDecl *calleeOf(const clang::CallExpr *Call) {
  const clang::FunctionDecl *Callee = Call->getDirectCallee();
  const auto *Method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(Callee);
  if (!Method || !Method->isVirtual())
    return Callee;
  const auto *Member =
      dyn_cast<clang::MemberExpr>(Call->getCallee()->IgnoreParens());
  if (Member && Member->hasQualifier())
    return Method;
  // An override in a derived class would need the object's address adjusted.
  return Method->getDevirtualizedMethod(objectOf(Call), false) == Method
             ? Method
             : nullptr;
}

const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *F) {
  const clang::FunctionDecl *Definition = nullptr;
  if (!F || !F->getBody(Definition) || Definition->isWeak() ||
      Definition->isMultiVersion() || Definition->isDependentContext() ||
      mayBeInterposed(*Definition))
    return nullptr;
  return Definition;
}

llvm::StringRef builtinName(const clang::FunctionDecl *F) {
  if (!F || F->getBuiltinID() == 0 || !F->getIdentifier())
    return "";
  const clang::FunctionDecl *Own = F->getDefinition();
  if (Own && !F->getASTContext().getSourceManager().isInSystemHeader(
                 Own->getLocation()))
    return "";
  llvm::StringRef Name = F->getName();
  Name.consume_front("__builtin_");
  return Name;
}

bool hasOutputs(llvm::StringRef Builtin) {
  return llvm::is_contained({"frexp", "frexpf", "frexpl", "modf", "modff",
                             "modfl", "sincos", "sincosf", "sincosl"},
                            Builtin);
}

std::string textOf(const clang::Expr *E, const clang::ASTContext &Context) {
  std::string Text =
      clang::Lexer::getSourceText(
          clang::CharSourceRange::getTokenRange(E->getSourceRange()),
          Context.getSourceManager(), Context.getLangOpts())
          .str();
  if (!Text.empty() && !llvm::StringRef(Text).contains('\n'))
    return Text;
  Text.clear();
  llvm::raw_string_ostream Stream(Text);
  clang::PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  E->printPretty(Stream, nullptr, Policy, 0, " ");
  return Text;
}

} // namespace acccc::syntax
