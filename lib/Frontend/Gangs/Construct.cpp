#include "Frontend/Gangs/Construct.h"

#include "Frontend/Lower/Atomic.h"

namespace acccc::gangs {

using llvm::dyn_cast;
using llvm::isa;

Construct::Construct(const RegionSite &Site, DirectiveIndex &Index,
                     lowering::SourceFacts &Facts)
    : Site(Site), Own(Index.ByMarker.find(Site.Root)->second), Facts(Facts),
      Index(Index) {
  syntax::forEachDescendant(Site.Root, Index, [&](const clang::Stmt *S) {
    const auto *Name = dyn_cast<clang::DeclRefExpr>(S);
    if (directiveAt(S))
      Markers.push_back(S);
    else if (const clang::VarDecl *V = syntax::variableOf(Name))
      Variables[V->getCanonicalDecl()].push_back(Name);
    else if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
      for (const clang::Decl *D : Declarations->decls())
        if (const auto *Local = dyn_cast<clang::VarDecl>(D))
          Declared.insert(Local->getCanonicalDecl());
  });
}

bool Construct::isInside(const clang::Stmt *S, const clang::Stmt *Outer) const {
  while (S && S != Outer)
    S = tree().parentOf(S);
  return S != nullptr;
}

AttachedDirective *Construct::directiveAt(const clang::Stmt *S) const {
  const auto Found = Index.ByMarker.find(S);
  return Found != Index.ByMarker.end() && Found->second.Source ? &Found->second
                                                               : nullptr;
}

std::vector<const clang::Stmt *>
Construct::loopsAround(const clang::Stmt *S) const {
  std::vector<const clang::Stmt *> Loops;
  while (S != Site.Root) {
    S = tree().parentOf(S);
    if (const AttachedDirective *A = directiveAt(S); A && A->IsLoop)
      Loops.push_back(S);
  }
  return Loops;
}

bool Construct::isSharedByGangs(const clang::Stmt *Marker) const {
  const auto Has = [&](const clang::Stmt *S, ScheduleClause::Level Level) {
    return directiveAt(S)->Schedule.find(Level) != nullptr;
  };
  const auto IsInOrder = [&](const clang::Stmt *S) {
    return Has(S, ScheduleClause::Seq);
  };
  if (!directiveAt(Marker)->IsLoop || IsInOrder(Marker))
    return false;
  // The outermost loop that could say `gang` implies it.
  return Has(Marker, ScheduleClause::Parallel) ||
         (llvm::none_of(Markers,
                        [&](const clang::Stmt *Inner) {
                          return Has(Inner, ScheduleClause::Parallel) &&
                                 isInside(Inner, Marker);
                        }) &&
          llvm::none_of(loopsAround(Marker), [&](const clang::Stmt *Outer) {
            return isSharedByGangs(Outer);
          }));
}

void Construct::dropAssertion(const clang::Stmt *Marker) const {
  directiveAt(Marker)->Schedule.Assertion = LoopSchedule::None;
  for (auto &[Loop, Schedule] : Index.Covered)
    if (isInside(Loop, Marker))
      Schedule.Assertion = LoopSchedule::None;
}

bool Construct::isAtomic(const clang::VarDecl *V) const {
  return llvm::any_of(Variables.lookup(V->getCanonicalDecl()),
                      [&](const clang::Expr *Use) {
                        return lowering::isAtomicTarget(Use, tree(), Index);
                      });
}

/// Object is an lvalue in the variable, or a pointer into it.
void Construct::follow(const clang::Expr *Object, Usage &Out) const {
  const clang::Stmt *User = tree().parentOf(Object);
  const auto *Whole = dyn_cast<clang::Expr>(User);
  const auto *Cast = dyn_cast<clang::CastExpr>(User);
  const auto *Unary = dyn_cast<clang::UnaryOperator>(User);
  if (Object->isGLValue() && syntax::targetOf(User) == Object) {
    Out.Writes.push_back(User);
    const auto *Binary = dyn_cast<clang::BinaryOperator>(User);
    Out.IsRead |= !Binary || Binary->isCompoundAssignmentOp();
  } else if ((Cast && Cast->getCastKind() == clang::CK_LValueToRValue) ||
             (Object->isGLValue() && Object->getType().isConstQualified() &&
              !Object->getType()->isArrayType())) {
    Out.IsRead = true;
  } else if (isa<clang::ParenExpr, clang::MemberExpr, clang::ImplicitCastExpr,
                 clang::ArraySubscriptExpr>(User) ||
             (Unary && Unary->getOpcode() == clang::UO_Deref)) {
    follow(Whole, Out);
  } else if (!isa<clang::UnaryExprOrTypeTraitExpr>(User)) {
    Out.IsRead = Out.Escapes = true;
  }
}

Usage Construct::usageOf(const clang::VarDecl *V, bool IsSection) const {
  Usage Out{.Names = Variables.lookup(V->getCanonicalDecl())};
  for (const clang::Expr *Name : Out.Names) {
    const auto *Value = dyn_cast<clang::CastExpr>(tree().parentOf(Name));
    if (!IsSection)
      follow(Name, Out);
    else if (Value)
      follow(Value, Out);
    else
      Out.Escapes = true;
  }
  return Out;
}

bool names(llvm::ArrayRef<ClauseItem> Items, const clang::VarDecl *V) {
  return llvm::any_of(Items, [&](const ClauseItem &Item) {
    const clang::VarDecl *Named = syntax::variableOf(Item.Base);
    return Named && Named->getCanonicalDecl() == V->getCanonicalDecl();
  });
}

} // namespace acccc::gangs
