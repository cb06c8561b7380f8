// What a fragment rebuilds or is handed, since its value is known.

#include "Frontend/Lower/Builder.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The largest constant table that is rebuilt if it cannot be named.
constexpr std::int64_t MostCopiedBytes = 4096;

/// Counts the mentions of a variable that do more than read its value.
class OtherUses : public clang::ConstDynamicRecursiveASTVisitor {
public:
  OtherUses(const clang::VarDecl *V, const clang::Stmt *Scope) : V(V) {
    ShouldVisitImplicitCode = true;
    TraverseStmt(Scope);
  }
  int Count = 0;

private:
  bool VisitDeclRefExpr(const clang::DeclRefExpr *Name) override {
    Count += Name->getDecl() == V;
    return true;
  }
  bool VisitImplicitCastExpr(const clang::ImplicitCastExpr *Cast) override {
    const auto *Name =
        dyn_cast<clang::DeclRefExpr>(Cast->getSubExpr()->IgnoreParens());
    Count -= Cast->getCastKind() == clang::CK_LValueToRValue && Name &&
             Name->getDecl() == V;
    return true;
  }

  const clang::VarDecl *V;
};

} // namespace

bool Builder::isConstant(const clang::VarDecl *V) {
  const clang::ASTContext &Context = V->getASTContext();
  const clang::VarDecl *Definition = nullptr;
  const clang::Expr *Init = V->getAnyInitializer(Definition);
  return Init && !Init->isValueDependent() && !isa<clang::ParmVarDecl>(V) &&
         !V->isWeak() && V->getType().isConstantStorage(Context, true, false) &&
         (V->hasGlobalStorage() ? Definition->hasConstantInitialization()
                                : V->isUsableInConstantExpressions(Context)) &&
         Definition->evaluateValue();
}

bool Builder::keepsFirstValue(const clang::VarDecl *V) {
  const auto *Owner = dyn_cast<clang::FunctionDecl>(V->getDeclContext());
  return Owner && V->isStaticLocal() && !V->hasAttrs() &&
         V->getType()->isArithmeticType() &&
         !V->getType().isVolatileQualified() && V->hasInit() &&
         V->hasConstantInitialization() && V->evaluateValue() &&
         OtherUses(V, Owner->getBody()).Count == 0;
}

/// Whether V is a constant whose address tells the program nothing.
bool Builder::canCopy(const clang::VarDecl *V) {
  if (!isConstant(V) || V->getType()->isReferenceType() ||
      bytesOf(V->getType()) > MostCopiedBytes)
    return false;
  const Reach &Address = Facts.reachOfAddress(frame().Function, V);
  if (Address.IsCompared && !V->getType()->isArrayType())
    return false;
  return isInlining() ? !Address.leavesFunction()
                      : !Facts.isShared(Address, Site.Function, First);
}

Place Builder::constantCopy(const clang::VarDecl *V) {
  Place &Known = ConstantCopies[V->getCanonicalDecl()];
  if (Known.Address)
    return Known;
  const clang::VarDecl *Definition = nullptr;
  V->getAnyInitializer(Definition);
  const clang::QualType Ty = Definition->getType();
  Place Copy = allocate(V->getNameAsString(), Ty, Whole);
  append(Prologue, collect([&] {
           initializeConstant(Copy, Ty, *Definition->evaluateValue());
         }));
  if (!failed())
    Known = Copy;
  return Copy;
}

/// The caller passes an equal literal, which lasts as long as the program.
Place Builder::outerText(const clang::StringLiteral *Text) {
  std::string Spelling;
  llvm::raw_string_ostream Stream(Spelling);
  Text->outputString(Stream);
  // It would be read back as a trigraph.
  if (Context.getLangOpts().Trigraphs &&
      llvm::StringRef(Spelling).contains("??"))
    refuseExpression(Text);
  Place &Known = Texts[Spelling];
  if (!Known.Address) {
    const Var Address = bind({.Name = "text",
                              .Ty = AddressType,
                              .IsObject = true,
                              .ObjectBytes = bytesOf(Text->getType()),
                              .IsReadable = true},
                             {.Text = Spelling});
    Frozen.insert(Address);
    Known = placeAt(read(Address), Spelling);
  }
  return Known;
}

} // namespace acccc::lowering
