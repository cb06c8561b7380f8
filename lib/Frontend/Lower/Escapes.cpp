// Follows an address forwards: up through the expressions that use it, into
// local pointers and references, and into the functions that it is passed to.

#include "Frontend/Lower/SourceFacts.h"

#include "clang/AST/Attr.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

class AddressFlow {
public:
  AddressFlow(SourceFacts &Facts, const clang::FunctionDecl *Function)
      : Facts(Facts), Index(Facts.indexOf(Function)) {}

  void followVariable(const clang::VarDecl *V, bool HoldsAddress) {
    if (V &&
        (V->hasAttr<clang::CleanupAttr>() || V->hasAttr<clang::BlocksAttr>() ||
         isa<clang::DecompositionDecl>(V)))
      Result.Escapes = true;
    if (!Seen.insert(V).second)
      return;
    for (const clang::Expr *Use : Index.usesOf(V)) {
      if (V && HoldsAddress)
        followHolder(Use);
      else
        follow(Use);
    }
  }

  Reach Result;

private:
  /// E is a pointer variable that holds the address.
  void followHolder(const clang::Expr *E) {
    const clang::Stmt *Parent = Index.parentOf(E);
    const auto *User = llvm::dyn_cast_or_null<clang::Expr>(Parent);
    if (!User) {
      Result.Escapes |=
          !Parent || isa<clang::DeclStmt, clang::ReturnStmt, clang::AsmStmt,
                         clang::CapturedStmt>(Parent);
      return;
    }
    const auto *Cast = dyn_cast<clang::CastExpr>(User);
    const auto *Binary = dyn_cast<clang::BinaryOperator>(User);
    if (isa<clang::UnaryExprOrTypeTraitExpr>(User) ||
        (Binary && Binary->isCommaOp() && Binary->getLHS() == E))
      return;
    if (!isa<clang::ParenExpr, clang::FullExpr, clang::BinaryOperator>(User) &&
        syntax::targetOf(User) != E &&
        (!Cast || Cast->getCastKind() != clang::CK_LValueToRValue))
      Result.Escapes = true;
    else if (User->isGLValue())
      followHolder(User);
    else
      follow(User);
  }

  /// E is the address, or an lvalue at it.
  void follow(const clang::Expr *E) {
    const clang::Stmt *Parent = Index.parentOf(E);
    if (Result.Escapes || !Parent)
      Result.Escapes = true;
    else if (const auto *User = dyn_cast<clang::Expr>(Parent))
      followInto(User, E);
    else if (const auto *Declarations = dyn_cast<clang::DeclStmt>(Parent))
      followInitializer(Declarations, E);
    else if (isa<clang::ReturnStmt>(Parent))
      Result.IsReturned = true;
    else
      Result.Escapes =
          isa<clang::AsmStmt, clang::CapturedStmt, clang::CoreturnStmt>(
              Parent) ||
          llvm::isa_and_nonnull<clang::StmtExpr>(Index.parentOf(Parent));
  }

  void followInitializer(const clang::DeclStmt *Declarations,
                         const clang::Expr *Value) {
    for (const clang::Decl *D : Declarations->decls())
      if (const auto *V = dyn_cast<clang::VarDecl>(D);
          V && V->getInit() == Value)
        addHolder(V);
  }

  void addHolder(const clang::VarDecl *V) {
    if (!V || !Index.owns(V)) {
      Result.Escapes = true;
    } else if (!Seen.contains(V)) {
      Result.Holders.insert(V);
      followVariable(V, !V->getType()->isReferenceType());
    }
  }

  void followInto(const clang::Expr *User, const clang::Expr *E) {
    if (const auto *Cast = dyn_cast<clang::CastExpr>(User))
      return followCast(Cast);
    if (const auto *Call = dyn_cast<clang::CallExpr>(User))
      return followCall(Call, E);
    if (const auto *Construct = dyn_cast<clang::CXXConstructExpr>(User))
      return followConstruction(Construct, E);
    if (const auto *Binary = dyn_cast<clang::BinaryOperator>(User);
        Binary && Binary->getOpcode() == clang::BO_Assign &&
        Binary->getRHS() == E)
      return followAssignment(Binary);
    if (const auto *Member = dyn_cast<clang::MemberExpr>(User))
      return follow(Member);
    if (!isa<clang::ParenExpr, clang::FullExpr, clang::UnaryOperator,
             clang::BinaryOperator, clang::ArraySubscriptExpr,
             clang::ConditionalOperator, clang::UnaryExprOrTypeTraitExpr>(User))
      Result.Escapes = true;
    else if (User->isGLValue() ||
             (User->getType()->isPointerType() && syntax::targetOf(User) != E))
      follow(User);
    else
      Result.IsCompared |= isa<clang::BinaryOperator>(User) && !E->isGLValue();
  }

  void followAssignment(const clang::BinaryOperator *Assignment) {
    const clang::VarDecl *V = syntax::variableOf(Assignment->getLHS());
    addHolder(V && V->getType()->isPointerType() ? V : nullptr);
    if (Assignment->isGLValue())
      followHolder(Assignment);
    else
      follow(Assignment);
  }

  void followCast(const clang::CastExpr *Cast) {
    switch (Cast->getCastKind()) {
    case clang::CK_LValueToRValue:
    case clang::CK_LValueToRValueBitCast:
    case clang::CK_PointerToBoolean:
    case clang::CK_ToVoid:
      break;
    default:
      if (Cast->isGLValue() || Cast->getType()->isPointerType())
        follow(Cast);
      else
        Result.Escapes = true;
    }
  }

  void followConstruction(const clang::CXXConstructExpr *Construct,
                          const clang::Expr *E) {
    if (!Construct->getConstructor()->isTrivial())
      passTo(Construct->getConstructor(),
             {Construct->getArgs(), Construct->getNumArgs()}, E);
  }

  void followCall(const clang::CallExpr *Call, const clang::Expr *E) {
    const clang::FunctionDecl *Callee = syntax::calleeOf(Call);
    const llvm::StringRef Builtin = syntax::builtinName(Callee);
    if (llvm::is_contained({"printf", "fprintf", "scanf", "fscanf", "sscanf",
                            "fread", "fwrite", "free", "memcmp", "prefetch"},
                           Builtin) ||
        syntax::hasOutputs(Builtin))
      return;
    if (llvm::is_contained({"memset", "memcpy", "memmove", "move", "forward",
                            "addressof", "__addressof", "assume_aligned"},
                           Builtin) ||
        (Callee && Callee->isTrivial()) ||
        passTo(Callee, syntax::argumentsOf(Call), E))
      follow(Call);
  }

  /// Gives whether the callee may return the address. If E is none of the
  /// arguments, it is the object.
  bool passTo(const clang::FunctionDecl *Callee,
              llvm::ArrayRef<const clang::Expr *> Arguments,
              const clang::Expr *E) {
    const clang::FunctionDecl *F = syntax::definitionOf(Callee);
    if (!F || F->getNumParams() != Arguments.size()) {
      Result.Escapes = true;
      return false;
    }
    const auto *const Found = llvm::find(Arguments, E);
    const clang::ParmVarDecl *Parameter =
        Found == Arguments.end() ? nullptr
                                 : F->getParamDecl(Found - Arguments.begin());
    const Reach &Inside = Parameter && Parameter->getType()->isReferenceType()
                              ? Facts.reachOfAddress(F, Parameter)
                              : Facts.reachOfValue(F, Parameter);
    Result.Escapes |= Inside.Escapes;
    Result.IsCompared |= Inside.IsCompared;
    return Inside.IsReturned;
  }

  SourceFacts &Facts;
  const FunctionIndex &Index;
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Seen;
};

} // namespace

const Reach &SourceFacts::reachOf(const Subject &Key) {
  // A recursive call meets the provisional entry, which fears the worst.
  const auto [Entry, IsNew] = Reaches.try_emplace(Key, Reach{.Escapes = true});
  if (IsNew) {
    const auto &[F, V, HoldsAddress] = Key;
    AddressFlow Flow(*this, F);
    Flow.followVariable(V, HoldsAddress);
    Entry->second = std::move(Flow.Result);
  }
  return Entry->second;
}

const Reach &SourceFacts::reachOfAddress(const clang::FunctionDecl *F,
                                         const clang::VarDecl *V) {
  return reachOf({F, V, false});
}

const Reach &SourceFacts::reachOfValue(const clang::FunctionDecl *F,
                                       const clang::VarDecl *V) {
  return reachOf({F, V, true});
}

} // namespace acccc::lowering
