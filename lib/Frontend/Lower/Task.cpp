// The body of a task. Unlike a fragment it is never run from the model, which
// may therefore have gaps.

#include "Frontend/Lower/Task.h"

#include "Frontend/Lower/Builder.h"
#include "Frontend/Lower/Limits.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace acccc {

using llvm::dyn_cast;
using llvm::isa;

bool TaskSource::owns(const clang::ValueDecl *D) const {
  if (Site->Body ? Site->Nest.counts(D) : isa<clang::ParmVarDecl>(D))
    if (!D->getType()->isReferenceType() && !isa<clang::BindingDecl>(D))
      return true;
  for (const TaskCapture &Capture : Site->Captures)
    if (inDefinition(Capture.Variable)->getCanonicalDecl() ==
        D->getCanonicalDecl())
      return Capture.Is != TaskCapture::Shared;
  // What only a type or a clause names: an extent, or a bound.
  const auto *V = dyn_cast<clang::VarDecl>(D);
  return V && V->hasLocalStorage() && V->getType()->isScalarType() &&
         llvm::none_of(Site->Accesses, [&](const TaskAccess &Item) {
           return Item.Root == D && Item.Indirections == 0;
         });
}

const clang::ValueDecl *
TaskSource::inDefinition(const clang::ValueDecl *D) const {
  const auto *Parameter = dyn_cast<clang::ParmVarDecl>(D);
  return Parameter && !Site->Body &&
                 Parameter->getFunctionScopeIndex() < Function->getNumParams()
             ? Function->getParamDecl(Parameter->getFunctionScopeIndex())
             : D;
}

LoweredTask lowerTask(const TaskSource &Source, const TaskDirectory &Tasks,
                      lowering::SourceFacts &Facts, const Options &Opts) {
  const RegionSite Site{.Function = Source.Function, .Root = Source.Body};
  lowering::TaskLowering State{.Source = Source, .Tasks = Tasks};
  lowering::Builder(Facts, Opts, Site, Source.Body).buildTask(State);
  return std::move(State.Out);
}

namespace lowering {
namespace {

/// Whether a call of F touches nothing that tasks could share. One that does
/// not return ends the program.
bool isHarmless(const clang::FunctionDecl *F) {
  constexpr llvm::StringRef Names[] = {"sleep", "usleep", "sched_yield"};
  const llvm::StringRef Name = F->getIdentifier() ? F->getName() : "";
  return F->isNoReturn() || F->hasAttr<clang::ConstAttr>() ||
         Name.starts_with("omp_get_") ||
         (F->isExternC() && llvm::is_contained(Names, Name));
}

bool isImmutable(const clang::ValueDecl *D) {
  clang::QualType Ty = D->getType();
  return !Ty->isReferenceType() && !isa<clang::BindingDecl>(D) &&
         Ty.isConstantStorage(D->getASTContext(), true, false);
}

} // namespace

void Builder::buildTask(TaskLowering &State) {
  Task = &State;
  TaskModel &Model = State.Out.Model;
  Model.Unknown = bind({.Name = "unknown", .Ty = AddressType}, {});
  Model.Sink = bind({.Name = "sink", .Ty = AddressType}, {});
  Last = First;
  Block Body = collect([&] {
    withLifetime(false, [&] {
      for (const TaskAccess &Item : State.Source.Site->Accesses)
        addClaim(Item);
      withExit(frame().Return, [&] {
        withExit(frame().Continue, [&] {
          subStatement(First);
          const std::string Excess = excessOf(*Current);
          if (failed() || Excess.empty())
            return;
          Current->clear();
          leaveGap(*attempt([&] { refuse(First, Excess); }));
          forgetAssigned(First);
        });
      });
      describeOuterVariables();
    });
  });
  Model.Body = finish(std::move(Body));
  State.Out.Names = std::move(Result);
}

bool Builder::taskOwns(const clang::ValueDecl *D) const {
  return Task->Source.owns(D);
}

const clang::ValueDecl *Builder::inTask(const clang::ValueDecl *D) const {
  return Task ? Task->Source.inDefinition(D) : D;
}

void Builder::describeOuterVariables() {
  TaskModel &Model = Task->Out.Model;
  // Extents may add to the places.
  for (const auto Places = OuterPlaces; const auto &[Key, P] : Places) {
    const auto *D = llvm::cast_or_null<clang::ValueDecl>(Key);
    Var V = P.Scalar ? P.Scalar : P.Address->Name;
    const bool IsCell = Added.Cells.contains(V);
    if (IsCell)
      V = Added.Cells[V];
    Task->Out.Declarations[V] = D;
    if (!D || isa<clang::FunctionDecl>(D))
      continue;
    const clang::QualType Ty = D->getType().getNonReferenceType();
    const bool IsMemory = !P.Scalar && !IsCell;
    if (IsMemory && (taskOwns(D) || isImmutable(D)))
      Model.Unshared.insert(V);
    if (Ty->isPointerType() || Ty->isArrayType())
      attempt([&] {
        (IsMemory && Ty->isPointerType() ? Model.HeldSteps : Model.Steps)[V] =
            stepsOf(Ty);
      });
  }
  for (const auto &[Spelling, P] : Texts)
    Model.Unshared.insert(P.Address->Name);
}

std::vector<Expr> Builder::stepsOf(clang::QualType Ty) {
  std::vector<Expr> Steps;
  if (Ty->isPointerType())
    Ty = Ty->getPointeeType();
  else
    Ty = Context.getAsArrayType(Ty)->getElementType();
  for (;; Ty = Context.getAsArrayType(Ty)->getElementType()) {
    const auto [Count, Bytes] = sizeOf(Ty);
    Steps.push_back(binary(Op::Mul, Count, index(Bytes)));
    if (!Ty->isArrayType())
      return Steps;
  }
}

std::optional<Obstacle> Builder::attempt(Action Fill) {
  const size_t Mark = Current->size();
  llvm::SmallVector<size_t> Due;
  for (const Lifetime &Open : Lifetimes)
    Due.push_back(Open.Destructions.size());
  Fill();
  if (failed()) {
    Current->resize(Mark);
    for (auto [Open, Count] : llvm::zip(Lifetimes, Due))
      Open.Destructions.resize(Count);
  }
  return std::exchange(Failure, {});
}

void Builder::noting(References &Out, Action Fill) {
  const size_t Mark = Current->size();
  Fill();
  for (const Stmt &Top : llvm::drop_begin(*Current, Mark))
    forEachStmt(Top, [&](const Stmt &S) {
      Out.insert(S.Source);
      for (const Expr &E : S.Operands)
        forEachNode(E, [&](const Expr &Node) { Out.insert(Node->Source); });
    });
}

Place Builder::unknownPlace() {
  return placeAt(read(Task->Out.Model.Unknown), "unknown");
}

void Builder::keep(const Expr &V) {
  put(placeAt(read(Task->Out.Model.Sink), "sink"), V);
}

void Builder::leaveGap(const Obstacle &Why) {
  const Remark &Culprit = Why.Culprits.front();
  emit(store(read(Task->Out.Model.Unknown), index(0),
             std::make_shared<const Reference>(
                 Reference{.Text = Culprit.Arguments.front(),
                           .Where = Culprit.Where,
                           .IsUntyped = true})));
}

/// Forgets the variables that S, which is left out, may change.
void Builder::forgetAssigned(const clang::Stmt *S) {
  syntax::forEachDescendant(S, Facts.Directives, [&](const clang::Stmt *Part) {
    Task->Out.Model.HasHiddenJumps |=
        isa<clang::ReturnStmt, clang::LoopControlStmt, clang::GotoStmt>(Part);
    const auto *Name = dyn_cast<clang::DeclRefExpr>(Part);
    const auto *Use = llvm::dyn_cast_or_null<clang::ImplicitCastExpr>(
        frame().Index->parentOf(Part));
    if (!Name || !isa<clang::VarDecl>(Name->getDecl()) ||
        (Use && Use->getCastKind() == clang::CK_LValueToRValue))
      return;
    attempt([&] {
      const Place P = place(Name);
      if (P.Scalar)
        put(P, fetch(unknownPlace(), P.Scalar->Ty));
      else
        keep(addressOf(P));
    });
  });
}

/// A library's function, or one that only computes a value, is better taken as
/// a whole.
bool Builder::mayLeaveGap() {
  return Task && !frame().UserCall &&
         (!isInlining() || !Facts.isPure(frame().Function));
}

bool Builder::taskStatement(const clang::Stmt *S,
                            const AttachedDirective *Loop) {
  if (!mayLeaveGap() || Task->Trying == S)
    return false;
  if (const Directive *Syntax = Facts.Directives.TaskMarkers.lookup(S)) {
    nestedDirective(S, *Syntax);
    return true;
  }
  const llvm::SaveAndRestore Enter(Task->Trying, S);
  const std::optional<Obstacle> Found = attempt([&] { statement(S, Loop); });
  if (!Found)
    return true;
  leaveGap(*Found);
  forgetAssigned(S);
  if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
    for (const clang::Decl *D : Declarations->decls())
      if (const auto *V = dyn_cast<clang::VarDecl>(D))
        forgetLocal(V);
  return true;
}

void Builder::forgetLocal(const clang::VarDecl *V) {
  const auto Found = frame().Locals.find(V);
  if (Found == frame().Locals.end())
    return;
  if (const Place &P = Found->second; P.Scalar)
    put(P, fetch(unknownPlace(), P.Scalar->Ty));
  else
    frame().Locals.erase(Found);
}

void Builder::nestedDirective(const clang::Stmt *Marker,
                              const Directive &Syntax) {
  LoweredTask &Out = Task->Out;
  const auto Body = [&] {
    subStatement(llvm::cast<clang::IfStmt>(Marker)->getElse());
  };
  Out.HasWait |= Syntax.is(part::TaskWait | part::Group | part::For);
  if (Syntax.is(part::Critical | part::TaskAtomic))
    return noting(Out.Model.Protected, Body);
  if (!Syntax.is(part::MakesTasks))
    return Body();
  Out.HasChildren = true;
  noting(Out.Model.OfChildren, [&] {
    if (const TaskSite *Child = Task->Tasks.ByMarker.lookup(Marker)) {
      for (const TaskCapture &Capture : Child->Captures)
        if (Capture.Is != TaskCapture::Shared)
          Out.CopiedByChildren.insert(Capture.Variable);
      if (Syntax.is(part::Task))
        addChildClauses(*Child);
    }
    Body();
  });
}

std::optional<Place> Builder::taskCall(const clang::CallExpr *Call,
                                       const Place &Into) {
  if (!mayLeaveGap() || Task->Trying == Call->getCallee() || failed())
    return std::nullopt;
  const clang::Stmt *Callee = Call->getCallee();
  const llvm::SaveAndRestore Enter(Task->Trying, Callee);
  Place Returned;
  const auto Lower = [&] {
    const std::optional<Obstacle> Found =
        attempt([&] { Returned = callResult(Call, Into); });
    if (Found)
      Returned = opaqueCall(Call, *Found, Into);
  };
  const TaskSite *Child = Task->Tasks.ByCall.lookup(Call);
  if (!Child) {
    Lower();
    return Returned;
  }
  Task->Out.HasChildren = true;
  noting(Task->Out.Model.OfChildren, [&] {
    attempt([&] { addClausesOfCall(Call, *Child); });
    Lower();
  });
  return Returned;
}

Place Builder::opaqueCall(const clang::CallExpr *Call, const Obstacle &Why,
                          const Place &Into) {
  llvm::SmallVector<const clang::Expr *> Passed(syntax::argumentsOf(Call));
  if (const clang::Expr *Object = syntax::objectOf(Call))
    Passed.push_back(Object);
  const clang::FunctionDecl *F = calleeOf(Call);
  bool IsGap = !F || !isHarmless(F);
  for (const clang::Expr *E : Passed)
    if (attempt([&] {
          keep(E->isPRValue() && isScalar(E->getType()) ? value(E)
                                                        : addressOf(place(E)));
        })) {
      IsGap |= !F || !F->isNoReturn();
      forgetAssigned(E);
    }
  if (IsGap)
    leaveGap(Why);
  if (Into.Address)
    keep(Into.Address);
  if (Call->isGLValue())
    return {.Address = freeze(fetch(unknownPlace(), AddressType))};
  if (Call->getType()->isVoidType() || !isScalar(Call->getType()))
    return Into;
  return holding(fetch(unknownPlace(), typeOf(Call->getType())));
}

} // namespace lowering
} // namespace acccc
