#include "Frontend/Notation/Forms.h"

#include "Frontend/SourceEditor.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace acccc::notation {
namespace {

const CallExpr *findMarker(Node E, SourceLocation Glue) {
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && !isa<CXXOperatorCallExpr>(Call) &&
      Call->getCallee()->getExprLoc() == Glue)
    return Call;
  for (const Node Operand : llvm::reverse(operandsOf(E)))
    if (const CallExpr *Found = findMarker(Operand, Glue))
      return Found;
  return nullptr;
}

/// What stands in the parentheses that the reader put around a part.
Node partOf(const CallExpr &Marker, unsigned Position) {
  if (Position >= Marker.getNumArgs())
    return nullptr;
  Node Part = Marker.getArg(Position);
  while (!isa<ParenExpr>(Part))
    Part = operandsOf(Part).front();
  return cast<ParenExpr>(Part)->getSubExpr();
}

void addParts(Subscript &S) {
  const CallExpr *Marker = findMarker(S.Index, S.Parts->Glue);
  if (!Marker || S.Parts->IsWhole)
    return;
  S.Length = partOf(*Marker, 1);
  S.Stride = partOf(*Marker, 2);
  const Node Sum = S.Index->IgnoreImplicit();
  if (const Nodes Terms = operandsOf(Sum);
      Sum->getExprLoc() == S.Parts->Glue && Terms.size() == 2)
    S.Lower = Terms.front();
}

void addArguments(Node E, llvm::function_ref<bool(SourceLocation)> IsInMacro,
                  Nodes &Out) {
  for (const Node Operand : operandsOf(E))
    if (const auto *Enclosed = dyn_cast<ParenExpr>(Operand);
        Enclosed && IsInMacro(Enclosed->getLParen()))
      Out.push_back(Enclosed->getSubExpr());
    else
      addArguments(Operand, IsInMacro, Out);
}

} // namespace

std::optional<Subscript> subscriptOf(Node E, const NotationReader &Tokens) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
  if (!isa<ArraySubscriptExpr>(E) &&
      (!Call || Call->getOperator() != OO_Subscript || Call->getNumArgs() != 2))
    return std::nullopt;
  const Nodes Operands = operandsOf(E);
  Subscript S{.Base = Operands[0], .Index = Operands[1]};
  if (const auto *Found = Tokens.triplets().find(E->getEndLoc());
      Found != Tokens.triplets().end()) {
    S.Parts = &Found->second;
    addParts(S);
  }
  return S;
}

std::optional<BuiltIn> builtInOf(Node E, const NotationUnit &Unit) {
  const auto *Enclosed = dyn_cast<ParenExpr>(E);
  if (!Enclosed || !Enclosed->getLParen().isMacroID())
    return std::nullopt;
  const SourceLocation Marker = Enclosed->getSubExpr()->getBeginLoc();
  if (!Unit.Tokens.builtIns().contains(Marker))
    return std::nullopt;
  const SourceManager &SM = Unit.Context.getSourceManager();
  BuiltIn B{.Name = Lexer::getImmediateMacroName(Marker, SM,
                                                 Unit.Context.getLangOpts())};
  // As the argument of another macro, each token has moved to a new place.
  const auto Home = [&](SourceLocation Where) {
    while (SM.isMacroArgExpansion(Where))
      Where = SM.getImmediateSpellingLoc(Where);
    return SM.getFileID(Where);
  };
  addArguments(
      E, [&](SourceLocation Where) { return Home(Where) == Home(Marker); },
      B.Arguments);
  return B;
}

std::optional<Assignment> assignmentOf(Node E) {
  if (const auto *Op = dyn_cast<BinaryOperator>(E); Op && Op->isAssignmentOp())
    return Assignment{Op->getLHS(), Op->getRHS(), Op->getOpcodeStr()};
  if (const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
      Op && Op->isAssignmentOp())
    return Assignment{Op->getArg(0), Op->getArg(1),
                      getOperatorSpelling(Op->getOperator())};
  return std::nullopt;
}

Node targetOf(Node E) {
  if (const std::optional<Assignment> A = assignmentOf(E))
    return A->Target;
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return Op->isIncrementDecrementOp() ? Op->getSubExpr() : nullptr;
  const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
  return Op && llvm::is_contained({OO_PlusPlus, OO_MinusMinus},
                                  Op->getOperator())
             ? Op->getArg(0)
             : nullptr;
}

Nodes operandsOf(Node E) {
  if (isa<LambdaExpr, StmtExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(E))
    return {};
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(E))
    return {Short->getCommon(), Short->getFalseExpr()};
  if (const auto *Compare = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return {Compare->getLHS(), Compare->getRHS()};
  if (const auto *Op = dyn_cast<CXXOperatorCallExpr>(E)) {
    // A postfix operator has an argument that nobody wrote.
    return targetOf(E) && !Op->isAssignmentOp() ? Nodes{Op->getArg(0)}
                                                : Nodes(Op->arguments());
  }
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getSyntacticForm())
    E = List->getSyntacticForm();
  Nodes Operands;
  for (const clang::Stmt *Child : E->children())
    if (const auto *Operand = dyn_cast_or_null<clang::Expr>(Child);
        Operand && !isa<CXXDefaultArgExpr, ImplicitValueInitExpr>(Operand))
      Operands.push_back(Operand);
  return Operands;
}

Node asWritten(Node E, const NotationUnit &Unit) {
  for (;;) {
    const Node Plain = E->IgnoreImplicit();
    const auto *Enclosed = dyn_cast<ParenExpr>(Plain);
    if (!Enclosed || builtInOf(Plain, Unit))
      return Plain;
    E = Enclosed->getSubExpr();
  }
}

std::optional<std::int64_t> constantOf(Node E, const ASTContext &Context) {
  clang::Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().extOrTrunc(64).getSExtValue();
}

std::string spellingOf(Node E, const NotationUnit &Unit) {
  const StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(E->getSourceRange()),
      Unit.Context.getSourceManager(), Unit.Context.getLangOpts());
  return Text.empty() || Text.contains('\n')
             ? Unit.Editor.textOf(E->getSourceRange())
             : Text.str();
}

} // namespace acccc::notation
