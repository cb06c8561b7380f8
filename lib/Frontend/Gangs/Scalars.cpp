#include "Frontend/Gangs/Scalars.h"

#include "Frontend/Pragma/FixIts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc::gangs {
namespace {

using llvm::dyn_cast;
using llvm::isa;

bool isVariable(const clang::Expr *E, const clang::VarDecl *V) {
  const clang::VarDecl *Named = syntax::variableOf(E);
  return Named && Named->getCanonicalDecl() == V;
}

/// "max" or "min" if taking a new value when Test holds keeps V's extreme.
std::string extremeBy(const clang::Expr *Test, const clang::VarDecl *V,
                      bool KeepsIfTrue) {
  const auto *Order =
      dyn_cast<clang::BinaryOperator>(Test->IgnoreParenImpCasts());
  if (!Order || !Order->isRelationalOp() ||
      isVariable(Order->getLHS(), V) == isVariable(Order->getRHS(), V))
    return "";
  const bool IsLess = Order->getOpcodeStr().front() == '<';
  return (IsLess == isVariable(Order->getLHS(), V)) != KeepsIfTrue ? "max"
                                                                   : "min";
}

/// A statement that folds a value into a variable.
struct Fold {
  const clang::Stmt *Whole = nullptr;
  /// Empty if the statement does something else.
  std::string Operator;
};

Fold foldOf(const Construct &C, const clang::Stmt *Write,
            const clang::VarDecl *V) {
  const clang::Stmt *Parent = C.tree().parentOf(Write);
  if (isa<clang::Expr>(Parent) && !isa<clang::FullExpr>(Parent))
    return {};
  const auto *Assignment = dyn_cast<clang::BinaryOperator>(Write);
  const clang::Expr *Value =
      Assignment
          ? syntax::unwrapped(Assignment->getRHS())->IgnoreParenImpCasts()
          : nullptr;
  const auto *Logical = llvm::dyn_cast_or_null<clang::BinaryOperator>(Value);
  if (const char Sign = syntax::combinerOf(Write))
    return {Write, std::string(Logical && Logical->isLogicalOp() &&
                                       !Assignment->isCompoundAssignmentOp()
                                   ? 2
                                   : 1,
                               Sign)};
  if (!Assignment || Assignment->isCompoundAssignmentOp())
    return {};
  if (const auto *Choice = dyn_cast<clang::ConditionalOperator>(Value))
    return {Write, extremeBy(Choice->getCond(), V,
                             isVariable(Choice->getTrueExpr(), V))};
  if (const auto *Call = dyn_cast<clang::CallExpr>(Value);
      Call && Call->getDirectCallee() &&
      llvm::any_of(Call->arguments(), [&](const clang::Expr *Argument) {
        return isVariable(Argument, V);
      })) {
    const std::string Callee = Call->getDirectCallee()->getNameAsString();
    for (const std::string Extreme : {"max", "min"})
      if (Callee == Extreme || Callee.starts_with("f" + Extreme))
        return {Write, Extreme};
  }
  if (const auto *Block = dyn_cast<clang::CompoundStmt>(Parent);
      Block && Block->size() == 1)
    Parent = C.tree().parentOf(Block);
  const auto *If = dyn_cast<clang::IfStmt>(Parent);
  return If && !If->getElse() ? Fold{If, extremeBy(If->getCond(), V, false)}
                              : Fold();
}

/// The operator, if loops do nothing with V but fold values into it. As a
/// firstprivate variable it would then be of no use at all.
std::string reductionOf(const Construct &C, const clang::VarDecl *V,
                        const Usage &Use) {
  std::vector<Fold> Folds;
  for (const clang::Stmt *Write : Use.Writes) {
    Folds.push_back(foldOf(C, Write, V));
    if (Folds.back().Operator.empty() ||
        Folds.back().Operator != Folds.front().Operator ||
        C.loopsAround(Write).empty())
      return "";
  }
  const auto IsInFold = [&](const clang::Stmt *Name) {
    return llvm::any_of(
        Folds, [&](const Fold &F) { return C.isInside(Name, F.Whole); });
  };
  return llvm::all_of(Use.Names, IsInFold) ? Folds.front().Operator : "";
}

/// Whether a clause that the construct can see decides about V.
bool hasClause(const Construct &C, const clang::VarDecl *V) {
  const auto InData = [&](const AttachedDirective *A) {
    // A clause on what a pointer points to says nothing of the pointer.
    return A && llvm::any_of(A->Data, [&](const ClauseItem &Item) {
             return Item.Dimensions.empty() &&
                    Item.action() != ClauseKind::DevicePointer &&
                    names(Item, V);
           });
  };
  const auto Shares = [&](const clang::Stmt *Marker) {
    const AttachedDirective &A = *C.directiveAt(Marker);

    return InData(&A) ||
           (names(A.Reductions, V) &&
            (C.loopsAround(Marker).empty() || C.isSharedByGangs(Marker)));
  };
  return names(C.Own.Own, V) || llvm::any_of(C.Site.Enclosing, InData) ||
         llvm::any_of(C.Markers, Shares);
}

/// Whether the program would be surprised to find V as it was.
bool isMeantAsResult(const Construct &C, const clang::VarDecl *V,
                     const Usage &Use) {
  const auto IsPrivate = [&](const clang::Stmt *Marker) {
    return names(C.directiveAt(Marker)->Private, V);
  };
  return !Use.Writes.empty() && llvm::none_of(C.Markers, IsPrivate) &&
         C.Facts.livenessOf(C.Site.Function).isLiveAfter(V, C.Site.Root);
}

} // namespace

std::vector<const clang::VarDecl *> implicitCopies(const Construct &C,
                                                   Diagnoser &Diags) {
  std::vector<const clang::VarDecl *> Copies;
  for (const clang::VarDecl *V : C.Variables.keys()) {
    const clang::QualType Ty = V->getType();
    const Usage Use = C.usageOf(V);
    if (!Ty->isScalarType() || Ty.isConstQualified() ||
        Ty.isVolatileQualified() || C.Declared.contains(V) || hasClause(C, V) ||
        C.isAtomic(V))
      continue;
    const SourceSpan Where = spanOf(C.Facts.Context, C.Own.Where);
    if (isMeantAsResult(C, V, Use)) {
      const std::string Name = V->getNameAsString();
      if (const std::string Operator = reductionOf(C, V, Use);
          !Operator.empty()) {
        Diags.warn(
            {.Kind = RemarkKind::ReductionAssumed,
             .Where = Where,
             .Arguments = {Name, Operator}},
            appendClause(*C.Own.Source,
                         llvm::formatv("reduction({0}:{1})", Operator, Name),
                         C.Facts.Context));
        continue;
      }
      // Nothing is known of who reads a global later.
      if (C.tree().owns(V) || !Use.IsRead)
        Diags.warn(
            {.Kind = RemarkKind::CopyChanged,
             .Where = Where,
             .Arguments = {Name}},
            appendClause(*C.Own.Source, "copy(" + Name + ")", C.Facts.Context));
    }
    Copies.push_back(V);
  }
  return Copies;
}

bool startsFromIdentity(const Construct &C, const ClauseItem &Reduction) {
  const clang::VarDecl *V = syntax::variableOf(Reduction.Base);
  if (!V || !V->getType()->isArithmeticType() || C.Own.IsLoop)
    return false;
  V = V->getCanonicalDecl();
  const Usage Use = C.usageOf(V);
  return llvm::any_of(Use.Names, [&](const clang::Stmt *Name) {
    return C.loopsAround(Name).empty() &&
           llvm::none_of(Use.Writes, [&](const clang::Stmt *Write) {
             const Fold F = foldOf(C, Write, V);
             return F.Operator == Reduction.Operator &&
                    C.isInside(Name, F.Whole);
           });
  });
}

bool isNamedByCallee(const Construct &C, const clang::VarDecl *V) {
  llvm::SetVector<const clang::Stmt *> Bodies;
  Bodies.insert(C.Site.Root);
  bool IsNamed = false;
  for (size_t At = 0; At < Bodies.size() && !IsNamed; ++At)
    syntax::forEachDescendant(
        Bodies[At], C.Facts.Directives, [&](const clang::Stmt *S) {
          const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
          IsNamed |= At > 0 && isVariable(Name, V);
          const clang::Decl *Used = Name ? Name->getDecl() : nullptr;
          if (const auto *Member = dyn_cast<clang::MemberExpr>(S))
            Used = Member->getMemberDecl();
          else if (const auto *New = dyn_cast<clang::CXXConstructExpr>(S))
            Used = New->getConstructor();
          if (llvm::isa_and_nonnull<clang::FunctionDecl>(Used) &&
              Used->getBody())
            Bodies.insert(Used->getBody());
        });
  return IsNamed;
}

} // namespace acccc::gangs
