#include "Frontend/Advice/Steps.h"

#include "Frontend/Advice/Lengths.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace acccc::advice {
namespace {

/// Whether a value of this type can lead to other memory of the user's.
bool leadsOn(QualType Ty, const Advising &Unit) {
  Ty = Unit.Context.getBaseElementType(Ty.getNonReferenceType());
  if (Ty->isPointerType()) {
    const RecordDecl *Handle = Ty->getPointeeType()->getAsRecordDecl();
    return !Handle || !Unit.isLibrary(Handle) ||
           isa<ClassTemplateSpecializationDecl>(Handle);
  }
  const RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record)
    return false;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  return (Class && Class->hasDefinition() &&
          llvm::any_of(Class->bases(),
                       [&](const CXXBaseSpecifier &Base) {
                         return leadsOn(Base.getType(), Unit);
                       })) ||
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           return Field->getType()->isReferenceType() ||
                  leadsOn(Field->getType(), Unit);
         });
}

/// Whether only the values of elements come of Use.
bool onlyReads(const clang::Expr *Use, const lowering::FunctionIndex &Tree) {
  for (const clang::Expr *E = Use; E;
       E = dyn_cast_or_null<clang::Expr>(Tree.parentOf(E))) {
    const QualType Ty = E->getType();
    if (E->isPRValue() ? Ty->isArithmeticType() ||
                             (Ty->isPointerType() &&
                              Ty->getPointeeType().isConstQualified())
                       : Ty.isConstQualified() && !Ty->isPointerType())
      return !isa<CallExpr>(E) && !syntax::targetOf(E);
    if (syntax::targetOf(E) ||
        (isa<CallExpr>(E) &&
         (!isa<CXXOperatorCallExpr>(E) ||
          cast<CXXOperatorCallExpr>(E)->getOperator() != OO_Subscript)))
      return false;
  }
  return false;
}

class StepWalk {
public:
  StepWalk(Node Loop, const Outline &Text)
      : Loop(Loop), Text(Text), Unit(Text.Unit), Function(Text.Function) {}

  Step run() {
    walk(Loop);
    // No update can stand in the middle of a call.
    for (const Step::HostUse &Use : Result.OnHost)
      if (LaunchingStatements.contains(Use.Statement))
        stop(Use.Statement, "a call that uses " + Use.Array->getNameAsString() +
                                " on the host between its kernels");
    return std::move(Result);
  }

private:
  bool isInCallee() const { return Depth != 0; }

  void stop(Node At, std::string Why) {
    if (Result.Obstacle)
      return;
    Result.Obstacle = At;
    Result.Why = std::move(Why);
  }

  /// Whether a library that gets such a value may run code of the user's.
  bool hasUserCode(QualType Ty) const {
    const clang::Type *Core =
        Ty.getNonReferenceType()->getPointeeOrArrayElementType();
    const CXXRecordDecl *Class = Core->getAsCXXRecordDecl();
    const auto *Made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
    return Core->isFunctionType() || (Class && !Unit.isLibrary(Class)) ||
           (Made && (Made->getName() == "function" ||
                     llvm::any_of(Made->getTemplateArgs().asArray(),
                                  [&](const TemplateArgument &Each) {
                                    return Each.getKind() ==
                                               TemplateArgument::Type &&
                                           hasUserCode(Each.getAsType());
                                  })));
  }

  /// Whether S runs code of the user's that no call in it shows.
  bool hidesCode(Node S) const {
    if (const auto *New = dyn_cast<CXXConstructExpr>(S))
      return hasUserCode(New->getType()) &&
             (!New->getConstructor()->isTrivial() ||
              New->getType().isDestructedType());
    if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S))
      return hasUserCode(Temporary->getType());
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    return isa<CXXDefaultInitExpr, LambdaExpr, StmtExpr, BlockExpr>(S) ||
           (Declarations &&
            llvm::any_of(Declarations->decls(), [&](const Decl *D) {
              const auto *V = dyn_cast<VarDecl>(D);
              return V && (V->hasAttr<CleanupAttr>() ||
                           (V->needsDestruction(Unit.Context) &&
                            hasUserCode(V->getType())));
            }));
  }

  /// The variable of the loop's function that V stands for. Null if it is no
  /// concern of the loop's.
  Declared resolve(Declared V) const {
    if (!V || Unit.isLibrary(V) ||
        (elementsOf(V).isNull() && !leadsOn(V->getType(), Unit)) ||
        (V->getType()->isPointerType() && !leadsOn(V->getType(), Unit)))
      return nullptr;
    if (Bound.contains(V))
      return Bound.lookup(V);
    return isInCallee() && Unit.Facts.indexOf(Function).declares(V)
               ? nullptr
               : V->getCanonicalDecl();
  }

  void walk(Node S) {
    if (const LoweredFragment *F = Unit.FragmentOf.lookup(S);
        Unit.Launching.contains(F))
      return onDevice(S);
    if (const AttachedDirective *A = Unit.Index.findAny(S)) {
      noteClauses(*A);
      if (A->Body)
        walk(A->Body);
    } else if (isa<clang::Expr, DeclStmt>(S)) {
      const llvm::SaveAndRestore Current(Statement,
                                         isInCallee() ? Statement : S);
      if (isInCallee() || !addSwap(S))
        onHost(S);
    } else if (isa<CompoundStmt, IfStmt, SwitchStmt, SwitchCase, NullStmt,
                   AttributedStmt, BreakStmt, ContinueStmt, DoStmt>(S) ||
               syntax::isLoop(S) || (isInCallee() && isa<ReturnStmt>(S))) {
      walkChildren(S);
    } else {
      stop(S, "a jump, or a statement that cannot be followed");
    }
    if (Unit.Index.TaskMarkers.contains(S))
      stop(S, "a task");
    HasJumped |= isa<BreakStmt, ContinueStmt, ReturnStmt>(S);
  }

  void walkChildren(Node S) {
    const auto *Choice = isInCallee() ? nullptr : dyn_cast<IfStmt>(S);
    const llvm::SaveAndRestore Tested(
        IsUnderTest, IsUnderTest || isa<IfStmt, SwitchStmt>(S));
    const size_t AllBefore = Result.OnHost.size();
    const unsigned EventsAtStart = Events;
    syntax::forEachChild(S, Unit.Index, [&](Node Child) {
      const size_t Before = Result.OnHost.size();
      const unsigned EventsBefore = Events;
      walk(Child);
      if (Choice && Events == EventsBefore &&
          (Child == Choice->getThen() || Child == Choice->getElse()))
        for (Step::HostUse &Use : llvm::drop_begin(Result.OnHost, Before))
          Use.Branch = Use.Branch ? Use.Branch : Child;
    });
    // An update inside a loop of the host's own would run for each element.
    if (syntax::isLoop(S) && Events == EventsAtStart)
      for (Step::HostUse &Use : llvm::drop_begin(Result.OnHost, AllBefore))
        Use.Branch = nullptr;
  }

  void noteClauses(const AttachedDirective &A) {
    if (!A.Source)
      return;
    const Directive &D = A.Source->Syntax;
    if (A.Body && (D.is(part::HostData) || D.find(ClauseKind::If) ||
                   D.find(ClauseKind::Self) || D.find(ClauseKind::Async)))
      stop(A.Body, "'host_data', 'if', 'self' or 'async' for the statement");
    else if (D.is(part::Setting))
      stop(Loop, "a choice of device in the loop");
    const Clause *Default = D.find(ClauseKind::Default);
    if (Default && llvm::is_contained(Default->Words, "present") && A.Body)
      forEachArray(A.Body, [&](Declared V, const DeclRefExpr *) {
        Result.Unmoved.insert(V);
      });
    for (const ClauseItem &Item :
         llvm::concat<const ClauseItem>(A.Data, A.Private, A.Own))
      if (const Declared V = resolve(syntax::variableOf(Item.Base));
          V && (Item.action() > ClauseKind::CopyOut || !A.Body))
        Result.Unmoved.insert(V);
  }

  void
  forEachArray(Node S,
               llvm::function_ref<void(Declared, const DeclRefExpr *)> Visit) {
    Unit.forEachIn(S, [&](Node Each) {
      if (const auto *Use = dyn_cast<DeclRefExpr>(Each))
        if (const Declared V = resolve(dyn_cast<VarDecl>(Use->getDecl())))
          Visit(V, Use);
    });
  }

  void onDevice(Node S) {
    ++Events;
    if (isInCallee())
      LaunchingStatements.insert(Statement);
    Unit.forEachIn(S, [&](Node Each) {
      if (const AttachedDirective *A = Unit.Index.findAny(Each))
        noteClauses(*A);
      else if (!isInCallee())
        addSwap(Each);
    });
    forEachArray(S, [&](Declared V, const DeclRefExpr *Use) {
      if (elementsOf(V).isNull() ||
          (Text.Tree.declares(V) && !Text.Tree.isInScope(V, Loop)) ||
          (Result.Swapped.contains(V) && !Result.Incoming.contains(V)))
        return;
      Step::DeviceUse &Known = Result.OnDevice[V];
      Known.IsWritten |= !onlyReads(Use, Unit.Facts.indexOf(Function));
      Known.IsInCallee |= isInCallee();
      Known.IsCertain |= !IsUnderTest && !HasJumped;
    });
  }

  /// Notes S if all it does is to give pointers each other's values.
  bool addSwap(Node S) {
    Declared To = nullptr;
    Declared From = nullptr;
    if (const auto *E = dyn_cast<clang::Expr>(S))
      S = syntax::unwrapped(E);
    const auto *Call = dyn_cast<CallExpr>(S);
    if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
      if (Declaration->isSingleDecl())
        To = dyn_cast<VarDecl>(Declaration->getSingleDecl());
      From = To ? syntax::variableOf(To->getInit()) : nullptr;
    } else if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
               Assignment && Assignment->getOpcode() == BO_Assign) {
      To = syntax::variableOf(Assignment->getLHS());
      From = syntax::variableOf(Assignment->getRHS());
    } else if (const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
               F && Unit.isLibrary(F) && F->getNameAsString() == "swap") {
      const clang::Expr *Object = syntax::objectOf(Call);
      To = syntax::variableOf(Object ? Object : Call->getArg(0));
      From = syntax::variableOf(syntax::argumentsOf(Call).back());
    }
    // Two arrays would exchange their elements.
    const auto IsHandle = [&](Declared V) {
      const QualType Ty = V->getType().getNonReferenceType();
      return Ty->isPointerType() ||
             (Call ? !Ty.isTriviallyCopyableType(Unit.Context) : V == From);
    };
    if (!resolve(To) || !resolve(From) || !IsHandle(To) || !IsHandle(From))
      return false;
    ++Events;
    for (const Declared V : {resolve(From), resolve(Call ? To : From)})
      if (!Result.Swapped.contains(V))
        Result.Incoming.insert(V);
    if (Result.OnDevice.contains(resolve(To)))
      Result.Incoming.insert(resolve(To));
    Result.Swapped.unionSets(resolve(To), resolve(From));
    return true;
  }

  void onHost(Node S) {
    if (const auto *Call = dyn_cast<CallExpr>(S))
      return call(Call);
    if (const auto *Use = dyn_cast<DeclRefExpr>(S)) {
      if (isa<FunctionDecl, BindingDecl>(Use->getDecl()) &&
          !Unit.isLibrary(Use->getDecl()))
        stop(S, "the use of " + Use->getDecl()->getNameAsString());
      if (const Declared V = resolve(dyn_cast<VarDecl>(Use->getDecl())))
        Result.OnHost.push_back(
            {V, !onlyReads(Use, Unit.Facts.indexOf(Function)), Statement});
    }
    const auto *Cast = dyn_cast<CastExpr>(S);
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      onHost(Default->getExpr());
    else if (Cast && Cast->getCastKind() == CK_IntegralToPointer)
      stop(S, "an address that is made from a number");
    else if (hidesCode(S))
      stop(S, "a constructor, destructor or closure");
    else if (isa<CXXThisExpr, CXXThrowExpr, CXXDeleteExpr>(S))
      stop(S, "'this', 'throw' or 'delete'");
    syntax::forEachChild(S, Unit.Index, [&](Node Child) { onHost(Child); });
  }

  void call(const CallExpr *Call) {
    const FunctionDecl *Callee = syntax::calleeOf(Call);
    const FunctionDecl *Body = Callee && !Unit.isLibrary(Callee)
                                   ? syntax::definitionOf(Callee)
                                   : nullptr;
    constexpr unsigned MostDepth = 4;
    constexpr unsigned MostCalls = 64;
    if (Body && (Depth == MostDepth || ++Calls > MostCalls))
      Body = nullptr;
    const std::string Name = Callee ? Callee->getNameAsString() : "a pointer";
    const auto MayCallBack = [&](const clang::Expr *Argument) {
      return Argument && hasUserCode(Argument->getType());
    };
    const bool IsKnown = Body || (Callee && Unit.Facts.isPure(Callee)) ||
                         (Callee && Unit.isLibrary(Callee) &&
                          llvm::none_of(Call->arguments(), MayCallBack) &&
                          !MayCallBack(syntax::objectOf(Call)));
    if (!IsKnown || Unit.Index.TaskCalls.contains(Call) ||
        StringRef(Name).starts_with("acc_") ||
        llvm::is_contained({"free", "realloc", "munmap", "longjmp"}, Name))
      stop(Call, "the call to " + Name);
    if (const clang::Expr *Object = syntax::objectOf(Call))
      onHost(Object);
    llvm::DenseMap<Declared, Declared> Parameters;
    for (const auto &[At, Argument] :
         llvm::enumerate(syntax::argumentsOf(Call))) {
      const Declared V = resolve(syntax::variableOf(Argument));
      if (V && Body && At < Body->getNumParams())
        Parameters[Body->getParamDecl(At)] = V;
      else
        onHost(Argument);
    }
    if (!Body)
      return;
    const llvm::SaveAndRestore Inside(Function, Body);
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    const llvm::SaveAndRestore Names(Bound, Parameters);
    const llvm::SaveAndRestore Jumps(HasJumped);
    walk(Body->getBody());
  }

  Node Loop;
  const Outline &Text;
  Advising &Unit;
  Step Result;

  const FunctionDecl *Function;
  unsigned Depth = 0;
  unsigned Calls = 0;
  llvm::DenseMap<Declared, Declared> Bound;
  Node Statement = nullptr;
  std::set<Node> LaunchingStatements;
  /// Counts the launches and the swaps.
  unsigned Events = 0;
  bool IsUnderTest = false;
  bool HasJumped = false;
};

} // namespace

Step studyStep(Node Loop, const Outline &Text) {
  return StepWalk(Loop, Text).run();
}

} // namespace acccc::advice
