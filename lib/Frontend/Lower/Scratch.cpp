#include "Frontend/Lower/Scratch.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

/// A larger copy might not fit on a thread's stack.
constexpr std::int64_t MostBytes = 64 << 10;

llvm::SmallVector<const clang::Stmt *> statementsOf(const clang::Stmt *Body) {
  if (const auto *Compound = dyn_cast<clang::CompoundStmt>(Body))
    return llvm::SmallVector<const clang::Stmt *>(Compound->body());
  return {Body};
}

class ScratchWalk {
public:
  ScratchWalk(const clang::VarDecl *Array, unsigned Length,
              const SourceFacts &Facts)
      : Array(Array), Facts(Facts), IsSet(Length) {}

  bool admits(const clang::Stmt *S) {
    S = syntax::unmarked(S, Facts.Directives);
    if (const auto *For = dyn_cast<clang::ForStmt>(S); For && addFill(For))
      return true;
    const clang::Expr *Subscript = subscriptSetBy(S);
    const std::optional<unsigned> At =
        Subscript ? elementOf(Subscript) : std::nullopt;
    if (!At)
      return usesOnlyWhatIsSet(S);
    const bool IsFresh =
        usesOnlyWhatIsSet(llvm::cast<clang::BinaryOperator>(S)->getRHS());
    IsSet.set(*At);
    return IsFresh;
  }

private:
  /// The subscript, if S is an element of the array; else null.
  const clang::Expr *subscriptOf(const clang::Stmt *S) const {
    const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(S);
    return Element && syntax::variableOf(Element->getBase()) == Array
               ? Element->getIdx()
               : nullptr;
  }

  const clang::Expr *subscriptSetBy(const clang::Stmt *S) const {
    const auto *Assignment = dyn_cast<clang::BinaryOperator>(S);
    return Assignment && Assignment->getOpcode() == clang::BO_Assign
               ? subscriptOf(Assignment->getLHS())
               : nullptr;
  }

  std::optional<unsigned> elementOf(const clang::Expr *Subscript) const {
    const std::int64_t At =
        syntax::integerOf(Subscript, Facts.Context).value_or(-1);
    return At >= 0 && At < IsSet.size() ? std::optional(unsigned(At))
                                        : std::nullopt;
  }

  bool usesOnlyWhatIsSet(const clang::Stmt *S) const {
    if (IsSet.all())
      return true;
    if (const clang::Expr *Subscript = subscriptOf(S)) {
      const std::optional<unsigned> At = elementOf(Subscript);
      return At && IsSet[*At];
    }
    // With a jump, some iterations would set less than others.
    bool Holds = !llvm::isa<clang::ContinueStmt>(S) &&
                 syntax::variableOf(dyn_cast<clang::DeclRefExpr>(S)) != Array;
    if (const auto *Unary = dyn_cast<clang::UnaryOperator>(S))
      Holds &= Unary->getOpcode() != clang::UO_AddrOf ||
               !subscriptOf(Unary->getSubExpr()->IgnoreParens());
    syntax::forEachChild(S, Facts.Directives, [&](const clang::Stmt *Child) {
      Holds = Holds && usesOnlyWhatIsSet(Child);
    });
    return Holds;
  }

  /// The counter of `for (j = 0; j < length; j++)`, or null.
  const clang::VarDecl *counterOverAll(const clang::ForStmt *For) const {
    const auto *Test = dyn_cast_or_null<clang::BinaryOperator>(For->getCond());
    const auto *Step = dyn_cast_or_null<clang::UnaryOperator>(For->getInc());
    const clang::VarDecl *Counter =
        Step ? syntax::variableOf(Step->getSubExpr()) : nullptr;
    if (!Test || !Counter || !Step->isIncrementOp() ||
        !Counter->hasLocalStorage() || !Counter->getType()->isIntegerType() ||
        Test->getOpcode() != clang::BO_LT ||
        syntax::variableOf(Test->getLHS()) != Counter ||
        syntax::integerOf(Test->getRHS(), Facts.Context) != IsSet.size())
      return nullptr;
    const clang::Expr *Start = nullptr;
    const auto *Own = dyn_cast_or_null<clang::DeclStmt>(For->getInit());
    const auto *Init = dyn_cast_or_null<clang::BinaryOperator>(For->getInit());
    if (Own && Own->isSingleDecl() && Own->getSingleDecl() == Counter)
      Start = Counter->getInit();
    else if (Init && Init->getOpcode() == clang::BO_Assign &&
             syntax::variableOf(Init->getLHS()) == Counter)
      Start = Init->getRHS();
    return Start && syntax::integerOf(Start, Facts.Context) == 0 ? Counter
                                                                 : nullptr;
  }

  /// Whether Body does nothing with Counter but read it, and has no `break`.
  bool runsStraight(const clang::Stmt *Body,
                    const clang::VarDecl *Counter) const {
    int Others = 0;
    syntax::forEachDescendant(
        Body, Facts.Directives, [&](const clang::Stmt *S) {
          const auto *Cast = dyn_cast<clang::ImplicitCastExpr>(S);
          Others +=
              llvm::isa<clang::BreakStmt>(S) ||
              syntax::variableOf(dyn_cast<clang::DeclRefExpr>(S)) == Counter;
          Others -= Cast && Cast->getCastKind() == clang::CK_LValueToRValue &&
                    syntax::variableOf(Cast) == Counter;
        });
    return Others == 0;
  }

  /// Takes a loop that sets every element in turn.
  bool addFill(const clang::ForStmt *For) {
    const clang::VarDecl *Counter = counterOverAll(For);
    if (!Counter || !runsStraight(For->getBody(), Counter))
      return false;
    bool Fills = false;
    for (const clang::Stmt *S : statementsOf(For->getBody())) {
      if (syntax::variableOf(subscriptSetBy(S)) == Counter) {
        Fills = true;
        S = llvm::cast<clang::BinaryOperator>(S)->getRHS();
      }
      if (!usesOnlyWhatIsSet(S))
        return false;
    }
    if (Fills)
      IsSet.set();
    return Fills;
  }

  const clang::VarDecl *Array;
  const SourceFacts &Facts;
  llvm::BitVector IsSet;
};

} // namespace

bool isScratch(const clang::VarDecl *Array, const clang::Stmt *Body,
               const SourceFacts &Facts) {
  const clang::ConstantArrayType *Ty =
      Facts.Context.getAsConstantArrayType(Array->getType());
  if (!Ty || !Ty->getElementType()->isScalarType() ||
      Facts.Context.getTypeSizeInChars(Ty).getQuantity() > MostBytes)
    return false;
  ScratchWalk Walk(Array, Ty->getZExtSize(), Facts);
  return llvm::all_of(statementsOf(Body),
                      [&](const clang::Stmt *S) { return Walk.admits(S); });
}

} // namespace acccc::lowering
