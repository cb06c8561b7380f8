// Inlining of functions, constructors and destructors.

#include "Frontend/Lower/Builder.h"
#include "Frontend/Routines/Directives.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr size_t MostNestedCalls = 64;

bool isTrivialAssignment(const clang::FunctionDecl *F) {
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(F);
  return Method &&
         (Method->isCopyAssignmentOperator() ||
          Method->isMoveAssignmentOperator()) &&
         Method->isTrivial();
}

} // namespace

Place Builder::holding(const Expr &V) {
  const Var Held = newTemporary("t", V->Ty);
  emit(assign(Held, V));
  return {.Scalar = Held};
}

const clang::FunctionDecl *Builder::calleeOf(const clang::CallExpr *Call) {
  return Call->getDirectCallee() ? syntax::calleeOf(Call)
                                 : functionBehind(Call->getCallee());
}

/// Follows at most Steps variables that never change. Null if they lead to no
/// function of their own type.
const clang::FunctionDecl *Builder::functionBehind(const clang::Expr *Pointer,
                                                   unsigned Steps) {
  Pointer = syntax::unwrapped(Pointer->IgnoreParenImpCasts());
  if (const auto *Unary = dyn_cast<clang::UnaryOperator>(Pointer))
    return functionBehind(Unary->getSubExpr(), Steps);
  const auto *Name = dyn_cast<clang::DeclRefExpr>(Pointer);
  if (!Name || Steps == 0)
    return nullptr;
  const auto *V = dyn_cast<clang::VarDecl>(Name->getDecl());
  if (!V)
    return dyn_cast<clang::FunctionDecl>(Name->getDecl());
  const clang::QualType Ty = V->getType();
  const FunctionIndex &Index = *frame().Index;
  const bool IsFixed = Ty.getCVRQualifiers() == clang::Qualifiers::Const ||
                       (Index.isUnchanging(V) && !Index.isAddressTaken(V));
  if (!Ty->isFunctionPointerType() || !IsFixed || V->isWeak())
    return nullptr;
  const clang::FunctionDecl *F = nullptr;
  if (isa<clang::ParmVarDecl>(V))
    F = frame().Targets[V];
  else if (V->getAnyInitializer() &&
           (V->hasLocalStorage() || !Context.getLangOpts().CPlusPlus ||
            V->hasConstantInitialization()))
    F = functionBehind(V->getAnyInitializer(), Steps - 1);
  return F && Context.hasSameFunctionTypeIgnoringExceptionSpec(
                  F->getType(), Ty->getPointeeType())
             ? F
             : nullptr;
}

Expr Builder::callValue(const clang::CallExpr *Call, Type Ty) {
  if (const clang::FunctionDecl *F = calleeOf(Call))
    if (Expr Known = builtinValue(Call, F))
      return Known;
  const size_t Mark = Current->size();
  Expr Returned = fetch(callResult(Call), Ty);
  // A constant is better known now, as it may show a branch to be dead.
  const auto Effects = llvm::drop_begin(*Current, Mark);
  if (llvm::hasSingleElement(Effects) && Current->back().Kind == Stmt::Assign &&
      isRead(Returned, Current->back().Target) &&
      Current->back().value()->Kind == Op::Integer)
    return Current->back().value();
  return Returned;
}

Place Builder::callResult(const clang::CallExpr *Call, const Place &Into) {
  if (const std::optional<Place> Returned = taskCall(Call, Into))
    return *Returned;
  const clang::FunctionDecl *F = calleeOf(Call);
  if (failed())
    return {};
  if (!F || (!Task && Facts.Directives.TaskCalls.contains(Call))) {
    refuseCall(Call, Call->getDirectCallee());
    return {};
  }
  if (const std::optional<Place> Returned = routineCall(Call, F, Into))
    return *Returned;
  if (const RoutineDirective *Routine = routineOf(F, Facts.Directives);
      Routine && Routine->Bound && Opts.offloads() && !Task &&
      !Site.IsAutomatic)
    F = Routine->Bound;
  if (isTrivialAssignment(F))
    return assignTrivially(Call);
  if (const std::optional<Place> Known = builtinCall(Call, F))
    return *Known;
  if (failed())
    return {};
  const clang::FunctionDecl *Definition = syntax::definitionOf(F);
  const bool IsRecursive =
      llvm::any_of(llvm::drop_begin(Frames), [&](const Frame &Open) {
        return Open.Function == Definition;
      });
  if (!IsRecursive && canInline(Definition, syntax::argumentsOf(Call).size())) {
    const size_t Mark = Current->size();
    const size_t Due = Lifetimes.back().Destructions.size();
    bool HasEntered = false;
    Place Returned = inlineCall(Call, Definition, Into, HasEntered);
    if (!failed() || !HasEntered)
      return Returned;
    Current->resize(Mark);
    Lifetimes.back().Destructions.resize(Due);
  }
  // In a recursion, the outermost call is the one to keep.
  const Expr Address =
      !IsRecursive && Facts.isPure(F) ? functionAddress(F) : nullptr;
  if (!Address) {
    refuseCall(Call, F);
    return {};
  }
  Failure.reset();
  std::vector<Expr> Operands = valuesOf(syntax::argumentsOf(Call));
  Operands.insert(Operands.begin(), Address);
  return holding(call(Op::PureCall, typeOf(Call->getType()),
                      F->getNameAsString(), std::move(Operands)));
}

Place Builder::assignTrivially(const clang::CallExpr *Call) {
  const clang::Expr *Value = syntax::argumentsOf(Call).front();
  const bool IsOperator = isa<clang::CXXOperatorCallExpr>(Call);
  const Place Early =
      IsOperator ? Place() : objectArgument(syntax::objectOf(Call));
  const Place From = frozen(place(Value));
  Place To = IsOperator ? objectArgument(syntax::objectOf(Call)) : Early;
  copy(To, &From, Value->getType());
  return To;
}

Place Builder::objectArgument(const clang::Expr *Object) {
  if (!Object->getType()->isPointerType())
    return frozen(place(Object));
  return {.Address = freeze(value(Object)), .Source = describe(Object)};
}

bool Builder::canInline(const clang::FunctionDecl *F, size_t ArgumentCount) {
  if (!F || F->isVariadic() || F->getNumParams() != ArgumentCount ||
      Frames.size() > MostNestedCalls ||
      !isa<clang::CompoundStmt>(F->getBody()))
    return false;
  // The adjusted type of such a parameter has lost the extent.
  for (const clang::ParmVarDecl *Parameter : F->parameters())
    if (const auto *Array =
            Context.getAsVariableArrayType(Parameter->getOriginalType());
        Array && Array->getSizeExpr() &&
        Array->getSizeExpr()->HasSideEffects(Context))
      return false;
  const auto *Method = dyn_cast<clang::CXXMethodDecl>(F);
  if (!Method || !Method->getParent()->isLambda())
    return true;
  // The call that replaces a region in a lambda may change the order of its
  // implicit captures, and so the closure's layout in the second compile.
  const clang::CXXRecordDecl *Closure = Method->getParent();
  const bool MayChange =
      Closure->getLambdaCaptureDefault() != clang::LCD_None &&
      !LocalClosures.contains(Closure) && mayHoldRegion(F->getBody());
  return !MayChange && !Method->isLambdaStaticInvoker() &&
         !isa<clang::CXXConversionDecl>(Method) &&
         !Method->isExplicitObjectMemberFunction();
}

bool Builder::mayHoldRegion(const clang::Stmt *Body) {
  bool Found = false;
  syntax::forEachDescendant(Body, Facts.Directives, [&](const clang::Stmt *S) {
    const auto *Lambda = dyn_cast<clang::LambdaExpr>(S);
    const AttachedDirective *Marker = Facts.Directives.findAny(S);
    Found = Found || (Marker && !Marker->Atomic) ||
            Facts.Directives.TaskMarkers.contains(S) ||
            (Opts.AutoRegions && syntax::isLoop(S)) ||
            (Lambda && mayHoldRegion(Lambda->getBody()));
  });
  return Found;
}

/// Leaves the argument in a variable of its own, or at a frozen address.
Place Builder::argument(const clang::ParmVarDecl *Parameter,
                        const clang::Expr *E) {
  const clang::QualType Ty = Parameter->getType();
  if (Ty->isReferenceType())
    return frozen(place(E));
  if (!isScalar(Ty))
    return temporary(E);
  const Expr V = value(E);
  Place Passed{.Scalar =
                   newTemporary(Parameter->getNameAsString(), typeOf(Ty))};
  put(Passed, V);
  return Passed;
}

Place Builder::inlineCall(const clang::CallExpr *Call,
                          const clang::FunctionDecl *F, const Place &Into,
                          bool &HasEntered) {
  const Arguments Values = syntax::argumentsOf(Call);
  const auto *Operator = dyn_cast<clang::CXXOperatorCallExpr>(Call);
  const bool IsRightFirst = Operator && Operator->isAssignmentOp();
  const clang::Expr *Object = syntax::objectOf(Call);
  Frame Callee{.Function = F, .Result = Into};
  if (Object && !IsRightFirst)
    Callee.Self = objectArgument(Object);
  else if (const auto *Static = dyn_cast<clang::MemberExpr>(
               Call->getCallee()->IgnoreParenImpCasts()))
    discard(Static->getBase());
  std::vector<Place> Passed(Values.size());
  for (size_t N = 0; N < Values.size(); ++N) {
    const size_t At = IsRightFirst ? Values.size() - 1 - N : N;
    Passed[At] = argument(F->getParamDecl(At), Values[At]);
  }
  if (Object && IsRightFirst)
    Callee.Self = objectArgument(Object);

  const clang::QualType Ty = F->getReturnType();
  if (isScalar(Ty) && !Ty->isVoidType())
    Callee.Result = {.Scalar = newTemporary("result", typeOf(Ty))};
  Place Returned = Callee.Result;
  HasEntered = !failed();
  enter(std::move(Callee), Call, Values, std::move(Passed));
  if (!Ty->isReferenceType())
    return Returned;
  Frozen.insert(Returned.Scalar);
  return {.Address = read(Returned.Scalar)};
}

void Builder::enter(Frame Callee, const clang::Stmt *At, Arguments Values,
                    std::vector<Place> Passed) {
  if (failed())
    return;
  const clang::FunctionDecl *F = Callee.Function;
  Callee.Index = &Facts.indexOf(F);
  Callee.Call = At;
  if (frame().UserCall) {
    Callee.Subject = frame().Subject;
  } else {
    const auto *Written = dyn_cast<clang::Expr>(At);
    Callee.Subject = Written ? nameOf(Written) : "temporary";
  }
  if (Context.getSourceManager().isInSystemHeader(F->getLocation()))
    Callee.UserCall = frame().UserCall ? frame().UserCall : At;
  for (const auto [Parameter, E] : llvm::zip(F->parameters(), Values))
    if (Parameter->getType()->isFunctionPointerType())
      Callee.Targets[Parameter] = functionBehind(E);
    else if (!Parameter->getType()->isArithmeticType())
      Callee.Aliases[Parameter] = nameOf(E);
  if (!isInlining())
    InlinedNodes = 0;
  Frames.push_back(std::move(Callee));
  withLifetime(false, [&] {
    for (auto [Parameter, Value] : llvm::zip(F->parameters(), Passed)) {
      if (Value.Scalar && Parameter->getType()->isReferenceType())
        addressOf(Value);
      else if (Value.Scalar && frame().Index->isAddressTaken(Parameter))
        put(newLocal(Parameter), read(Value.Scalar));
      else
        frame().Locals[Parameter] = std::move(Value);
    }
    for (const clang::ParmVarDecl *Parameter : F->parameters())
      captureExtents(Parameter->getType());
    functionBody();
  });
  Frames.pop_back();
}

void Builder::functionBody() {
  const clang::FunctionDecl *F = frame().Function;
  if (const auto *Constructor = dyn_cast<clang::CXXConstructorDecl>(F))
    initializeMembers(Constructor);
  Block Body = collect(
      [&] { withExit(frame().Return, [&] { statement(F->getBody()); }); });
  const Var Returned = frame().Result.Scalar;
  if (Body.size() == 1 && Body[0].Kind == Stmt::Scope &&
      llvm::hasSingleElement(llvm::make_filter_range(
          Body[0].Body, [](const Stmt &S) { return leavesEarly(S); })) &&
      Body[0].Body.back().Kind == Stmt::Leave) {
    Block Straight = std::move(Body[0].Body);
    Straight.pop_back();
    Body = std::move(Straight);
  } else if (Returned) {
    // A path without a return must not seem to keep the last call's result.
    put(frame().Result, number(Returned->Ty, 0));
  }
  append(*Current, std::move(Body));
  if (const auto *Destructor = dyn_cast<clang::CXXDestructorDecl>(F))
    destroyMembers(Destructor->getParent());
}

void Builder::construct(const Place &To, const clang::CXXConstructExpr *E,
                        clang::QualType Ty) {
  const clang::CXXConstructorDecl *Constructor = E->getConstructor();
  if (Constructor->isTrivial() && Constructor->isDefaultConstructor()) {
    if (E->requiresZeroInitialization())
      copy(To, nullptr, Ty);
    return;
  }
  if (Ty->isArrayType()) {
    const auto *Array = Context.getAsConstantArrayType(Ty);
    if (!Array)
      return refuseCall(E, Constructor);
    const clang::QualType Element = Array->getElementType();
    return repeat(index(Array->getZExtSize()), [&](const Expr &At) {
      construct(elementOf(To, Element, At), E, Element);
    });
  }
  if (E->isElidable() && Context.getLangOpts().ElideConstructors)
    return initialize(To, E->getArg(0)->IgnoreImplicit());
  if (Constructor->isTrivial()) {
    const Place From = frozen(place(E->getArg(0)));
    return copy(To, &From, Ty);
  }
  const clang::FunctionDecl *F = syntax::definitionOf(Constructor);
  if (!canInline(F, E->getNumArgs()) || isPolymorphic(Constructor->getParent()))
    return refuseCall(E, Constructor);
  if (E->requiresZeroInitialization())
    copy(To, nullptr, Ty);
  const Arguments Values(E->getArgs(), E->getNumArgs());
  std::vector<Place> Passed;
  for (const auto [Parameter, Value] : llvm::zip(F->parameters(), Values))
    Passed.push_back(argument(Parameter, Value));
  if (failed())
    return;
  enter({.Function = F, .Self = frozen(To)}, E, Values, std::move(Passed));
  if (failed())
    refuseCall(E, Constructor);
}

void Builder::initializeMembers(const clang::CXXConstructorDecl *Constructor) {
  for (const clang::CXXCtorInitializer *Init : Constructor->inits()) {
    Place Part = frame().Self;
    clang::QualType Ty = Init->getInit()->getType();
    if (Init->isBaseInitializer()) {
      Part = baseOf(Part, Constructor->getParent(),
                    clang::QualType(Init->getBaseClass(), 0));
    } else if (Init->isIndirectMemberInitializer()) {
      for (const clang::NamedDecl *Step : Init->getIndirectMember()->chain())
        Part = memberOf(Part, llvm::cast<clang::FieldDecl>(Step));
    } else if (Init->isMemberInitializer()) {
      Part = memberOf(Part, Init->getMember());
    }
    if (Init->isAnyMemberInitializer())
      Ty = Init->getAnyMember()->getType();
    withLifetime(true, [&] { initializeMember(Part, Ty, Init->getInit()); });
  }
}

void Builder::destroy(const Place &Object, clang::QualType Ty) {
  if (failed() || !Ty.isDestructedType())
    return;
  if (const auto *Array = Context.getAsConstantArrayType(Ty)) {
    const clang::QualType Element = Array->getElementType();
    const Wide Count = Array->getZExtSize();
    return repeat(index(Count), [&](const Expr &At) {
      destroy(elementOf(Object, Element, binary(Op::Sub, index(Count - 1), At)),
              Element);
    });
  }
  const clang::CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Class->getDestructor())
    return refuse(Statement, "an object that needs destruction");
  const clang::FunctionDecl *F = syntax::definitionOf(Class->getDestructor());
  const bool IsInlined = canInline(F, 0) && !isPolymorphic(Class);
  if (IsInlined)
    enter({.Function = F, .Self = frozen(Object)}, Statement, {}, {});
  if (!IsInlined || failed())
    refuseCall(Statement, Class->getDestructor());
}

void Builder::destroyMembers(const clang::CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  const llvm::SmallVector<const clang::FieldDecl *> Fields(Class->fields());
  for (const clang::FieldDecl *Field : llvm::reverse(Fields))
    if (Field->getType().isDestructedType() &&
        !Field->isAnonymousStructOrUnion())
      destroy(memberOf(frame().Self, Field), Field->getType());
  for (const clang::CXXBaseSpecifier &Base : llvm::reverse(Class->bases()))
    destroy(baseOf(frame().Self, Class, Base.getType()), Base.getType());
}

} // namespace acccc::lowering
