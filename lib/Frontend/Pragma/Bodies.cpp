#include "Frontend/Pragma/Bodies.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace acccc {
namespace {

class Collector : public DynamicRecursiveASTVisitor {
public:
  explicit Collector(const PragmaReader &Reader) : Reader(Reader) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->doesThisDeclarationHaveABody() && F->getBody())
      All.Bodies.insert(F);
    return true;
  }

  bool VisitBlockDecl(BlockDecl *Block) override {
    All.Bodies.insert(Block);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    VisitFunctionDecl(Lambda->getCallOperator());
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations()) {
        VisitFunctionDecl(Instance);
        TraverseStmt(Instance->getBody());
      }
    return true;
  }

  bool VisitStaticAssertDecl(StaticAssertDecl *D) override {
    if (!D->getDeclContext()->isFunctionOrMethod())
      if (std::optional<Marker> M = Reader.markerOf(D))
        All.Outside.push_back(std::move(*M));
    return true;
  }

  UnitContents All;

private:
  const PragmaReader &Reader;
};

} // namespace

UnitContents contentsOf(ASTContext &Context, const PragmaReader &Reader) {
  Collector Visitor(Reader);
  Visitor.TraverseAST(Context);
  return std::move(Visitor.All);
}

bool isLoop(const clang::Stmt *S) {
  return isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(S);
}

bool runsOnce(const clang::Stmt *Loop, const ASTContext &Context) {
  const auto *Do = dyn_cast<DoStmt>(Loop);
  bool Repeats = true;
  return Do && !Do->getCond()->isValueDependent() &&
         Do->getCond()->EvaluateAsBooleanCondition(Repeats, Context) &&
         !Repeats;
}

const clang::Stmt *withoutAttributes(const clang::Stmt *S) {
  while (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    S = Attributed->getSubStmt();
  return S;
}

bool isMissing(const clang::Stmt *Body, const ASTContext &Context) {
  const auto *Null = dyn_cast<NullStmt>(Body);
  return Null && *Context.getSourceManager().getCharacterData(
                     Null->getSemiLoc()) != ';';
}

} // namespace acccc
