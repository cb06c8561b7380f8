// Which memory the user's own code may reach, as far as its text shows.

#include "Frontend/Data/Mentions.h"

#include "Frontend/Routines/Directives.h"

#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace acccc {
namespace {

using Node = const clang::Stmt *;

/// More pointers than this make an object something other than an array's
/// descriptor.
constexpr size_t MostInnerPointers = 32;

/// A variable or `this`, and then members. Only the first step may be `->`.
struct Path {
  const ValueDecl *Root = nullptr;
  const clang::Expr *Start = nullptr;
  /// Such as `->grid.cells`.
  std::string Members;

  bool isThroughVariable() const { return Root && Members.starts_with("->"); }
  std::string name() const {
    if (Root)
      return Root->getNameAsString() + Members;
    return Members.empty() ? "this" : Members.substr(2);
  }
};

std::optional<Path> pathOf(const clang::Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (isa<CXXThisExpr>(E))
    return Path{.Start = E};
  if (const auto *Name = dyn_cast<DeclRefExpr>(E);
      Name && isa<VarDecl, BindingDecl>(Name->getDecl()))
    return Path{cast<ValueDecl>(Name->getDecl()->getCanonicalDecl()), E, ""};
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || Field->isBitField())
    return std::nullopt;
  // An anonymous member has no name, and its own members take its place.
  while (const auto *Outer = dyn_cast<MemberExpr>(Member->getBase())) {
    if (Outer->getMemberDecl()->getIdentifier())
      break;
    Member = Outer;
  }
  std::optional<Path> Whole = pathOf(Member->getBase());
  if (!Whole || !Field->getIdentifier() ||
      (Member->isArrow() && !Whole->Members.empty()))
    return std::nullopt;
  Whole->Members += (Member->isArrow() ? "->" : ".") + Field->getName().str();
  return Whole;
}

bool dereferences(Node S) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(S))
    return Unary->getOpcode() == UO_Deref;
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    return Member->isArrow() &&
           !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts());
  return isa<ArraySubscriptExpr, AsmStmt, AtomicExpr, CXXConstructExpr,
             CXXDeleteExpr>(S);
}

/// The operands of S that are of interest only as addresses.
SmallVector<const clang::Expr *, 2> unfollowedOperands(Node S) {
  if (const auto *Cast = dyn_cast<CastExpr>(S);
      Cast && Cast->getCastKind() == CK_PointerToBoolean)
    return {Cast->getSubExpr()};
  if (const auto *Not = dyn_cast<UnaryOperator>(S);
      Not && Not->getOpcode() == UO_LNot)
    return {Not->getSubExpr()};
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  if (Binary && Binary->getOpcode() == BO_Assign)
    return {Binary->getLHS()};
  if (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp()))
    return {Binary->getLHS(), Binary->getRHS()};
  return {};
}

void addPointerOffsets(QualType Ty, std::int64_t Offset,
                       const ASTContext &Context,
                       std::vector<std::int64_t> &Out) {
  if (Ty->isObjectPointerType() || Ty->isReferenceType())
    Out.push_back(Offset);
  const RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition() || Record->isInvalidDecl())
    return;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  for (const FieldDecl *Field : Record->fields())
    addPointerOffsets(Field->getType(),
                      Offset + Context
                                   .toCharUnitsFromBits(Layout.getFieldOffset(
                                       Field->getFieldIndex()))
                                   .getQuantity(),
                      Context, Out);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Base.isVirtual())
        addPointerOffsets(
            Base.getType(),
            Offset +
                Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
                    .getQuantity(),
            Context, Out);
}

class Finder {
public:
  Finder(Node At, const lowering::FunctionIndex *Names,
         const DirectiveIndex &Directives, const ASTContext &Context)
      : At(At), Names(Names), Directives(Directives), Context(Context) {
    syntax::forEachDescendant(At, Directives, [&](Node S) { noteNames(S); });
  }

  void walk(Node S) {
    if (isa<UnaryExprOrTypeTraitExpr>(S) || Skipped.contains(S))
      return;
    for (const clang::Expr *Operand : unfollowedOperands(S))
      if (Operand->getType()->isPointerType() && pathOf(Operand))
        Skipped.insert(Operand);
    if (const auto *Call = dyn_cast<CallExpr>(S))
      noteCall(Call);
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(S))
      follow(Made->getConstructor(), S);
    else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      walkCallee(Default->getExpr());
    else if (const auto *Start = dyn_cast<CXXDefaultInitExpr>(S))
      walkCallee(Start->getExpr());
    else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S))
      followDestructor(Delete->getDestroyedType(), S);
    if (const auto *E = dyn_cast<clang::Expr>(S)) {
      const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
      if (Class && Class->isLambda())
        follow(Class->getLambdaCallOperator(), S);
      if (E->isPRValue())
        followDestructor(E->getType(), S);
      if (const std::optional<Path> Found = pathOf(E))
        return add(*Found, E->IgnoreParenImpCasts());
    }
    syntax::forEachChild(S, Directives, [&](Node Child) { walk(Child); });
  }

  std::vector<Mention> All;

private:
  void noteNames(Node S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls()) {
        Inner.insert(D->getCanonicalDecl());
        if (const auto *Group = dyn_cast<DecompositionDecl>(D))
          Inner.insert_range(Group->bindings());
      }
    if (const auto *Handler = dyn_cast<CXXCatchStmt>(S))
      Inner.insert(Handler->getExceptionDecl());
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      ++UsesButReads[Name->getDecl()->getCanonicalDecl()];
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      if (const VarDecl *Read = syntax::variableOf(Cast))
        --UsesButReads[Read->getCanonicalDecl()];
  }

  /// Whether a call to F can reach no further than its object, like `size()`.
  bool staysInObject(const FunctionDecl *F) {
    const FunctionDecl *Definition = syntax::definitionOf(F);
    if (!Definition)
      return false;
    const auto [Known, IsNew] = Shallow.try_emplace(Definition, false);
    if (!IsNew)
      return Known->second;
    bool Stays = F->getReturnType()->isArithmeticType();
    syntax::forEachDescendant(Definition->getBody(), Directives, [&](Node S) {
      const auto *Call = dyn_cast<CallExpr>(S);
      Stays = Stays && !dereferences(S) &&
              (!Call || staysInObject(syntax::calleeOf(Call)));
    });
    return Shallow[Definition] = Stays;
  }

  void noteCall(const CallExpr *Call) {
    const clang::Expr *Object = syntax::objectOf(Call);
    if (Object && pathOf(Object) && staysInObject(syntax::calleeOf(Call)))
      Unopened.insert(Object->IgnoreParenImpCasts());
    const FunctionDecl *Callee = syntax::calleeOf(Call);
    if (!Callee)
      return addUnseen("what a call through a pointer uses", Call);
    follow(Callee, Call);
    if (!isLibrary(*Callee))
      return;
    for (const clang::Expr *Argument : Call->arguments())
      followCallback(Argument->IgnoreParenImpCasts());
  }

  bool isLibrary(const FunctionDecl &F) const {
    return llvm::any_of(F.redecls(), [&](const FunctionDecl *Each) {
      return Context.getSourceManager().isInSystemHeader(Each->getLocation());
    });
  }

  /// A library calls no code of the program but what it is handed.
  void followCallback(const clang::Expr *E) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(E);
        Name && isa<FunctionDecl>(Name->getDecl()))
      return follow(cast<FunctionDecl>(Name->getDecl()), E);
    const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
    if (E->getType()->isFunctionPointerType() ||
        (Class && Class->isInStdNamespace() && Class->getIdentifier() &&
         Class->getName() == "function"))
      return addUnseen("what a call through a pointer uses", E);
    if (Class && Class->hasDefinition())
      for (const CXXMethodDecl *Method : Class->methods())
        if (Method->getOverloadedOperator() == OO_Call)
          follow(Method, E);
  }

  void followDestructor(QualType Ty, Node From) {
    const CXXRecordDecl *Class =
        Context.getBaseElementType(Ty)->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && Class->getDestructor())
      follow(Class->getDestructor(), From);
  }

  void follow(const FunctionDecl *F, Node From) {
    if (!Names || !F || F->isTrivial())
      return;
    const FunctionDecl *Definition = syntax::definitionOf(F);
    if (!Definition) {
      const bool IsOwn = routineOf(F, Directives) ||
                         !(isLibrary(*F) || F->hasAttr<ConstAttr>());
      if (IsOwn && F->getBuiltinID() == 0)
        addUnseen(F->getNameAsString(), From);
      return;
    }
    if (Context.getSourceManager().isInSystemHeader(
            Definition->getLocation()) ||
        !Followed.insert(Definition).second)
      return;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        walkCallee(Member->getInit());
    walkCallee(Definition->getBody());
  }

  void walkCallee(Node S) {
    const llvm::SaveAndRestore Inside(IsInCallee, true);
    walk(S);
  }

  /// Code or a global that is out of sight may lead to anything that is held.
  void addUnseen(std::string Name, Node From) {
    if (Names)
      All.push_back({.Name = std::move(Name),
                     .Where = From->getBeginLoc(),
                     .Addresses = {"acccc_any_memory"}});
  }

  /// How to name, just ahead of At, a variable that a callee names.
  std::string spellFromOutside(const ValueDecl *D) const {
    if (!D)
      return "";
    if (Names->declares(D))
      return Names->isInScope(D, At) && !Names->isHidden(D, At)
                 ? D->getNameAsString()
                 : "";
    if (!D->getLexicalDeclContext()->getRedeclContext()->isFileContext() ||
        isa<VarTemplateSpecializationDecl>(D) ||
        !Context.getSourceManager().isBeforeInTranslationUnit(
            D->getLocation(), At->getBeginLoc()))
      return "";
    if (!Context.getLangOpts().CPlusPlus)
      return Names->isHidden(D, At) ? "" : D->getNameAsString();
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.SuppressUnwrittenScope = true;
    std::string Name = "::";
    llvm::raw_string_ostream Text(Name);
    D->printQualifiedName(Text, Policy);
    return Name;
  }

  /// Empty if the path's root has no name or no address ahead of At.
  std::string spellRoot(const Path &P) const {
    const auto *Variable = dyn_cast_or_null<VarDecl>(P.Root);
    if ((P.Root && (Inner.contains(P.Root) || P.Root->isImplicit())) ||
        (Variable && Variable->getStorageClass() == SC_Register &&
         !Variable->getType()->isPointerType()))
      return "";
    if (IsInCallee)
      return spellFromOutside(P.Root);
    std::string Name;
    llvm::raw_string_ostream Text(Name);
    P.Start->printPretty(Text, nullptr, Context.getPrintingPolicy());
    return Name;
  }

  /// Whether the root already points at what the code will find there.
  bool mayLoadThrough(const Path &P) const {
    return !P.Root || (!IsInCallee && UsesButReads.lookup(P.Root) == 0);
  }

  void add(const Path &P, const clang::Expr *E) {
    const std::string Root = spellRoot(P);
    const QualType Ty = E->getType();
    const bool IsArray = Ty->isArrayType() || Ty->isObjectPointerType();
    if (!IsArray && !Ty->isRecordType() && P.Members.empty() &&
        !P.Root->getType()->isReferenceType() &&
        !Directives.HeldScalars.contains(P.Root))
      return;
    if (Root.empty()) {
      const auto *Variable = dyn_cast_or_null<VarDecl>(P.Root);
      if (IsInCallee && Variable && Variable->isFileVarDecl())
        addUnseen(P.name(), E);
      return;
    }
    Mention New{.Root = P.Root,
                .Name = P.name(),
                .Where = E->getBeginLoc(),
                .IsPlainArray = IsArray && !IsInCallee && !isa<CXXThisExpr>(E)};
    const std::string Text = Root + P.Members;
    if (P.isThroughVariable() && !mayLoadThrough(P))
      New.Addresses = {Root};
    else
      New.Addresses = addressesOf(
          P, E, IsArray ? Text : "__builtin_addressof(" + Text + ")");
    if (P.isThroughVariable())
      for (std::string &Address : New.Addresses)
        Address = llvm::formatv("({0} ? (const void *){1} : 0)", Root, Address);
    New.IsUnopened = Unopened.contains(E);
    All.push_back(std::move(New));
  }

  /// An object that is used as a whole leads to all that it points at. Its
  /// members may be private, so they are read by their offsets.
  std::vector<std::string> addressesOf(const Path &P, const clang::Expr *E,
                                       const std::string &Address) const {
    QualType Object = E->getType();
    if (Object->isPointerType() && P.Members.empty() && mayLoadThrough(P))
      Object = Object->getPointeeType();
    std::vector<std::int64_t> Offsets;
    if (Object->isRecordType() && !Unopened.contains(E))
      addPointerOffsets(Object, 0, Context, Offsets);
    Offsets.resize(std::min(Offsets.size(), MostInnerPointers));
    std::vector<std::string> Addresses = {Address};
    for (const std::int64_t Offset : Offsets)
      Addresses.push_back(llvm::formatv(
          "acccc_pointer_in((const void *){0}, {1})", Address, Offset));
    return Addresses;
  }

  Node At;
  const lowering::FunctionIndex *Names;
  const DirectiveIndex &Directives;
  const ASTContext &Context;
  bool IsInCallee = false;
  /// What At itself declares.
  llvm::DenseSet<const Decl *> Inner;
  llvm::DenseMap<const Decl *, int> UsesButReads;
  llvm::DenseSet<Node> Skipped;
  /// Objects whose pointers the code does not follow.
  llvm::DenseSet<Node> Unopened;
  llvm::DenseSet<const FunctionDecl *> Followed;
  llvm::DenseMap<const FunctionDecl *, bool> Shallow;
};

} // namespace

bool Mention::isNamedBy(const clang::Expr *Base) const {
  while (const auto *Row =
             dyn_cast<ArraySubscriptExpr>(Base->IgnoreParenImpCasts()))
    Base = Row->getBase();
  const std::optional<Path> Named = pathOf(Base);
  return Named && Named->Root == Root && Named->name() == Name;
}

bool touchesMemory(Node S, const DirectiveIndex &Directives) {
  bool Touches = false;
  syntax::forEachDescendant(S, Directives, [&](Node Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(Part);
    Touches |= dereferences(Part) || isa<CallExpr, MemberExpr>(Part) ||
               (Name && (Name->getType()->isRecordType() ||
                         Directives.HeldScalars.contains(
                             Name->getDecl()->getCanonicalDecl()) ||
                         Name->getDecl()->getType()->isReferenceType()));
  });
  return Touches;
}

std::vector<Mention> mentionsIn(ArrayRef<Node> Parts, Node At,
                                const lowering::FunctionIndex *Names,
                                const DirectiveIndex &Directives,
                                const ASTContext &Context) {
  Finder Search(At, Names, Directives, Context);
  for (const Node Part : Parts)
    Search.walk(Part);
  return std::move(Search.All);
}

} // namespace acccc
