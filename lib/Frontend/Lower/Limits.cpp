#include "Frontend/Lower/Limits.h"

#include "Frontend/Lower/Syntax.h"

#include "llvm/Support/FormatVariadic.h"

namespace acccc::lowering {
namespace {

constexpr unsigned MostLoopDepth = 32;
constexpr unsigned MostBranchDepth = 256;
constexpr std::uint64_t MostNodesInExpression = 20'000;
constexpr std::uint64_t MostStatementsInLoop = 5'000;

/// The depth around one statement.
struct Nesting {
  unsigned Loops = 0;
  unsigned Branches = 0;

  Nesting inside(bool IsLoop, bool IsBranch) const {
    return {Loops + IsLoop, Branches + IsBranch};
  }

  std::string excess() const {
    if (Loops > MostLoopDepth)
      return llvm::formatv("loops nested over {0} deep", MostLoopDepth);
    if (Branches > MostBranchDepth)
      return llvm::formatv("branches nested over {0} deep", MostBranchDepth);
    return "";
  }
};

std::string excessIn(const clang::Stmt *S, const DirectiveIndex &Directives,
                     Nesting Around) {
  const Nesting Here = Around.inside(
      syntax::isLoop(S),
      llvm::isa<clang::IfStmt, clang::SwitchStmt>(S) && !Directives.find(S));
  std::string Found = Here.excess();
  syntax::forEachChild(S, Directives, [&](const clang::Stmt *Child) {
    if (Found.empty() && !llvm::isa<clang::Expr>(Child))
      Found = excessIn(Child, Directives, Here);
  });
  return Found;
}

/// The depth of the choices in E.
unsigned choiceDepthOf(const Expr &E) {
  unsigned Deepest = 0;
  for (const Expr &Operand : E->Operands)
    Deepest = std::max(Deepest, choiceDepthOf(Operand));
  return Deepest + (E->Kind == Op::Select);
}

/// Statements counts those of the innermost loop around B, if there is one,
/// apart from those of the loops in it.
std::string excessIn(const Block &B, Nesting Around,
                     std::uint64_t &Statements) {
  for (const Stmt &S : B) {
    if (Around.Loops > 0 && ++Statements > MostStatementsInLoop)
      return llvm::formatv("over {0} statements in one loop",
                           MostStatementsInLoop);
    const Nesting Here = Around.inside(S.isLoop(), S.Kind == Stmt::If);
    for (const Expr &E : S.Operands) {
      if (E->Size > MostNodesInExpression)
        return llvm::formatv("an expression of over {0} operations",
                             MostNodesInExpression);
      const Nesting Deepest{Here.Loops, Here.Branches + choiceDepthOf(E)};
      if (std::string Found = Deepest.excess(); !Found.empty())
        return Found;
    }
    std::uint64_t Own = 0;
    for (const Block *Part : {&S.Body, &S.Other})
      if (std::string Found =
              excessIn(*Part, Here, S.isLoop() ? Own : Statements);
          !Found.empty())
        return Found;
  }
  return "";
}

} // namespace

std::string excessOf(const clang::Stmt *Root,
                     const DirectiveIndex &Directives) {
  return excessIn(Root, Directives, {});
}

std::string excessOf(const Block &Body) {
  std::uint64_t Statements = 0;
  return excessIn(Body, {}, Statements);
}

} // namespace acccc::lowering
