// Statements other than loops, and declarations.

#include "Frontend/Lower/Atomic.h"
#include "Frontend/Lower/Builder.h"
#include "Frontend/Notation/TwoForms.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace acccc::lowering {
namespace {

using llvm::dyn_cast;
using llvm::isa;

std::string descriptionOf(const clang::Stmt *S) {
  if (isa<clang::AsmStmt>(S))
    return "inline assembly";
  if (isa<clang::CXXTryStmt>(S))
    return "a try block";
  if (isa<clang::SwitchCase>(S))
    return "a case label in a nested statement";
  if (isa<clang::LabelStmt>(S))
    return "a label that is reached from elsewhere";
  return "a statement that cannot be analysed";
}

/// The statements of a switch from one set of labels to the next.
struct Arm {
  llvm::SmallVector<const clang::SwitchCase *, 2> Labels;
  llvm::SmallVector<const clang::Stmt *, 4> Statements;
};

/// The first arm has no label, and is never run.
std::vector<Arm> armsOf(const clang::Stmt *Body) {
  const auto *Compound = dyn_cast<clang::CompoundStmt>(Body);
  llvm::SmallVector<const clang::Stmt *> Children{Body};
  if (Compound)
    Children.assign(Compound->body_begin(), Compound->body_end());
  std::vector<Arm> Arms(1);
  for (const clang::Stmt *S : Children) {
    if (isa<clang::SwitchCase>(S))
      Arms.emplace_back();
    while (const auto *Label = dyn_cast<clang::SwitchCase>(S)) {
      Arms.back().Labels.push_back(Label);
      S = Label->getSubStmt();
    }
    Arms.back().Statements.push_back(S);
  }
  return Arms;
}

bool endsInJump(const Block &B) {
  return !B.empty() &&
         (B.back().Kind == Stmt::Leave ||
          (B.back().Kind == Stmt::Storage && endsInJump(B.back().Body)));
}

} // namespace

void Builder::statement(const clang::Stmt *S, const AttachedDirective *Loop) {
  if (!S || !admit(S) || taskStatement(S, Loop))
    return;
  if (const Directive *Syntax = Facts.Directives.TaskMarkers.lookup(S))
    return refuse(S, "the directive '" + Syntax->Spec->Name.str() + "'");
  if (staysInText(S)) {
    const llvm::SaveAndRestore Move(
        Here, spanOf(Context, Facts.Directives.findAny(S)->Where));
    return refuse(nullptr, "a directive that moves data");
  }
  const AttachedDirective *Marker = Facts.Directives.find(S);
  if (Marker && Marker->IsForFirstGang && !isInlining()) {
    const Var Gang =
        bind({.Name = "gang", .Ty = IndexType}, {.Text = GangCounter.str()});
    Block Shared = collectBranch([&] { statement(Marker->Body, Marker); });
    return emit(
        ifThen(binary(Op::Equal, read(Gang), index(0)), std::move(Shared)));
  }
  if (Marker && (!Marker->Atomic || Task))
    return statement(Marker->Body, Marker->IsLoop ? Marker : Loop);
  const llvm::SaveAndRestore Enter(Statement, Marker ? Marker->Body : S);
  const llvm::SaveAndRestore Move(Here, spanAt(Statement));
  if (Marker)
    return withLifetime(true, [&] { atomicStatement(*Marker->Atomic); });
  if (releaseScratch(S))
    return;
  if (const auto *E = dyn_cast<clang::Expr>(S))
    return withLifetime(true, [&] { discard(E); });
  switch (S->getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    return;
  case clang::Stmt::CompoundStmtClass: {
    const auto *Compound = llvm::cast<clang::CompoundStmt>(S);
    return withLifetime(
        false, [&] { sequence({Compound->body_begin(), Compound->size()}); });
  }
  case clang::Stmt::AttributedStmtClass:
    return statement(llvm::cast<clang::AttributedStmt>(S)->getSubStmt(), Loop);
  case clang::Stmt::DeclStmtClass:
    for (const clang::Decl *D : llvm::cast<clang::DeclStmt>(S)->decls())
      declaration(D);
    return;
  case clang::Stmt::IfStmtClass:
    return withLifetime(false,
                        [&] { ifStatement(llvm::cast<clang::IfStmt>(S)); });
  case clang::Stmt::SwitchStmtClass:
    return withLifetime(
        false, [&] { switchStatement(llvm::cast<clang::SwitchStmt>(S)); });
  case clang::Stmt::ForStmtClass:
  case clang::Stmt::WhileStmtClass:
  case clang::Stmt::DoStmtClass:
  case clang::Stmt::CXXForRangeStmtClass:
    return withLifetime(false, [&] { loopStatement(S, Loop); });
  case clang::Stmt::ReturnStmtClass:
    return returnStatement(llvm::cast<clang::ReturnStmt>(S));
  case clang::Stmt::BreakStmtClass:
  case clang::Stmt::ContinueStmtClass:
  case clang::Stmt::GotoStmtClass:
  case clang::Stmt::IndirectGotoStmtClass:
    return jumpStatement(S);
  default:
    refuse(S, descriptionOf(S));
  }
}

void Builder::subStatement(const clang::Stmt *S) {
  withLifetime(false, [&] { statement(S); });
}

/// A label ends a scope that starts with the sequence, so a goto is a Leave.
void Builder::sequence(llvm::ArrayRef<const clang::Stmt *> Statements) {
  for (const clang::Stmt *S : Statements)
    for (; const auto *Label = dyn_cast<clang::LabelStmt>(S);
         S = Label->getSubStmt())
      frame().Labels[Label->getDecl()] = {
          {Result.Model.Variables.newLabel(), Lifetimes.size()}, 0};
  const auto Start = std::ptrdiff_t(Current->size());
  for (const clang::Stmt *S : Statements) {
    for (; const auto *Label = dyn_cast<clang::LabelStmt>(S);
         S = Label->getSubStmt()) {
      const auto [Target, Jumps] = frame().Labels[Label->getDecl()];
      frame().Labels.erase(Label->getDecl());
      Block Skipped(std::make_move_iterator(Current->begin() + Start),
                    std::make_move_iterator(Current->end()));
      Current->resize(Start);
      if (Jumps != frame().Index->mentionsOf(Label->getDecl()) ||
          llvm::any_of(Skipped, [](const Stmt &Before) {
            return Before.Kind == Stmt::Storage && Before.Body.empty();
          }))
        refuse(Label, descriptionOf(Label));
      emitScope(Target.Label, std::move(Skipped));
    }
    statement(S);
  }
}

void Builder::emitScope(unsigned Label, Block Body) {
  if (UsedLabels.contains(Label))
    emit(scope(Label, std::move(Body)));
  else
    append(*Current, std::move(Body));
}

void Builder::withExit(Exit &Slot, Action Fill) {
  const llvm::SaveAndRestore Enter(
      Slot, Exit{Result.Model.Variables.newLabel(), Lifetimes.size()});
  Block Body = collect(Fill);
  emitScope(Slot.Label, std::move(Body));
}

void Builder::jump(const Exit &To, bool IsReturn) {
  unwind(To.Depth, IsReturn);
  UsedLabels.insert(To.Label);
  emit(leave(To.Label));
}

void Builder::jumpStatement(const clang::Stmt *S) {
  Exit To;
  std::string Word = "goto";
  if (const auto *Goto = dyn_cast<clang::GotoStmt>(S)) {
    if (const auto Found = frame().Labels.find(Goto->getLabel());
        Found != frame().Labels.end()) {
      To = Found->second.first;
      ++Found->second.second;
    }
  } else if (const auto *Control = dyn_cast<clang::LoopControlStmt>(S)) {
    const bool IsBreak = isa<clang::BreakStmt>(S);
    Word = IsBreak ? "break" : "continue";
    if (!Control->hasLabelTarget())
      To = IsBreak ? frame().Break : frame().Continue;
  }
  if (To.Label == 0)
    return refuse(RemarkKind::EarlyExit, "", S, Word);
  jump(To);
}

void Builder::returnStatement(const clang::ReturnStmt *Return) {
  if (!isInlining() && !Task)
    return refuse(RemarkKind::EarlyExit, "", Return, "return");
  const clang::VarDecl *Named = Return->getNRVOCandidate();
  const clang::QualType Ty = frame().Function->getReturnType();
  const clang::Expr *Value = Return->getRetValue();
  if (Value && !(Named && isBuiltInResult(Named)))
    withLifetime(true, [&] {
      if (Ty->isVoidType())
        discard(Value);
      else
        initializeMember(Place(frame().Result), Ty, Value);
    });
  if (Value && (Ty->isReferenceType() || Ty->isPointerType()))
    ReturnedNames[frame().Call] = nameOf(Value);
  jump(frame().Return, true);
}

bool Builder::isBuiltInResult(const clang::VarDecl *V) const {
  return isInlining() && V->isNRVOVariable() && !isScalar(V->getType()) &&
         Context.getLangOpts().ElideConstructors;
}

Expr Builder::fullCondition(const clang::Expr *E) {
  Expr Test;
  withLifetime(true, [&] {
    Test = condition(E);
    if (!Lifetimes.back().Objects.empty())
      Test = freeze(Test);
  });
  return Test;
}

/// Whether S, which is never entered at its top, has no label to be entered by
/// and no loop that is owed a verdict.
bool Builder::canDrop(const clang::Stmt *S) const {
  bool IsNeeded = false;
  if (S)
    syntax::forEachDescendant(
        S, Facts.Directives, [&](const clang::Stmt *Part) {
          IsNeeded |= isa<clang::LabelStmt, clang::SwitchCase>(Part) ||
                      (!isInlining() && !Task && syntax::isLoop(Part));
        });
  return !IsNeeded;
}

/// The model would lose the vectors of a register tile made by hand. An
/// asserted loop can get its threads as written, and so keeps them.
void Builder::shortSection(const clang::IfStmt *Forms) {
  if (InAssertedLoop && Opts.Planning.Transform && !Opts.offloads() && !Task)
    syntax::forEachDescendant(
        Forms->getThen(), Facts.Directives, [&](const clang::Stmt *Part) {
          const auto *Name = dyn_cast<clang::DeclRefExpr>(Part);
          const auto *V =
              Name ? dyn_cast<clang::VarDecl>(Name->getDecl()) : nullptr;
          if (V && V->getType()->isConstantArrayType() &&
              frame().Locals.contains(V))
            refuse(Forms, "the register tile " + V->getNameAsString());
        });
  subStatement(loopFormOf(Forms));
}

void Builder::ifStatement(const clang::IfStmt *If) {
  if (loopFormOf(If))
    return shortSection(If);
  if (If->isConsteval())
    return subStatement(If->isNegatedConsteval() ? If->getThen()
                                                 : If->getElse());
  statement(If->getInit());
  statement(If->getConditionVariableDeclStmt());
  if (const auto Kept = If->getNondiscardedCase(Context))
    return subStatement(*Kept);
  const Expr Test = fullCondition(If->getCond());
  // Assertions and tracing keep what cannot be expressed behind a constant.
  if (Test->Kind == Op::Integer &&
      canDrop(Test->Value ? If->getElse() : If->getThen()))
    return subStatement(Test->Value ? If->getThen() : If->getElse());
  Block Then = collect([&] { subStatement(If->getThen()); });
  Block Else = collect([&] { subStatement(If->getElse()); });
  emit(ifThen(Test, std::move(Then), std::move(Else)));
}

Expr Builder::matches(const clang::CaseStmt *Case, const Expr &Selector) {
  const auto Bound = [&](const clang::Expr *E) {
    return modelOf(clang::APValue(E->EvaluateKnownConstInt(Context)),
                   Selector->Ty);
  };
  if (!Case->getRHS())
    return binary(Op::Equal, Selector, Bound(Case->getLHS()));
  return binary(Op::And,
                binary(Op::GreaterEqual, Selector, Bound(Case->getLHS())),
                binary(Op::LessEqual, Selector, Bound(Case->getRHS())));
}

/// Each arm is guarded by its own labels and by those that fall into it.
void Builder::switchStatement(const clang::SwitchStmt *Switch) {
  statement(Switch->getInit());
  statement(Switch->getConditionVariableDeclStmt());
  Expr Selector;
  withLifetime(true, [&] { Selector = freeze(value(Switch->getCond())); });
  Expr Unmatched = boolean(true);
  for (const clang::SwitchCase *Label = Switch->getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    if (const auto *Case = dyn_cast<clang::CaseStmt>(Label))
      Unmatched =
          binary(Op::And, unary(Op::Not, matches(Case, Selector)), Unmatched);
  withExit(frame().Break, [&] {
    withLifetime(false, [&] {
      Expr Runs = boolean(false);
      const std::vector<Arm> Arms = armsOf(Switch->getBody());
      for (const Arm &A : Arms) {
        for (const clang::SwitchCase *Label : A.Labels) {
          const auto *Case = dyn_cast<clang::CaseStmt>(Label);
          Runs =
              binary(Op::Or, Runs, Case ? matches(Case, Selector) : Unmatched);
        }
        Block Body = collectBranch([&] { sequence(A.Statements); });
        const Expr Test = Runs;
        if (endsInJump(Body))
          Runs = boolean(false);
        emit(ifThen(Test, std::move(Body)));
      }
    });
  });
}

void Builder::declaration(const clang::Decl *D) {
  if (const auto *V = dyn_cast<clang::VarDecl>(D))
    declareVariable(V);
  else if (const auto *Name = dyn_cast<clang::TypedefNameDecl>(D))
    captureExtents(Name->getUnderlyingType());
}

void Builder::declareVariable(const clang::VarDecl *V) {
  const clang::QualType Ty = V->getType();
  if (V->isStaticLocal() && (V->needsDestruction(Context) ||
                             (Context.getLangOpts().CPlusPlus && V->hasInit() &&
                              !V->hasConstantInitialization())))
    return refuse(Statement, "the static variable " + V->getNameAsString());
  if (!V->hasLocalStorage())
    return;
  if (V->hasAttr<clang::CleanupAttr>() || V->hasAttr<clang::AsmLabelAttr>() ||
      Ty.isVolatileQualified())
    return refuse(Statement, "the special variable " + V->getNameAsString());
  captureExtents(Ty);
  if (allocateScratch(V))
    return;
  const clang::Expr *Init = V->getInit();
  if (Init && (Ty->isReferenceType() || V->isImplicit() || frame().UserCall ||
               (Ty->isPointerType() && (isInlining() || Task))))
    frame().Aliases[V] = nameOf(Init);
  if (Ty->isReferenceType()) {
    withLifetime(true, [&] { bindReference(V, place(Init)); });
  } else {
    const Place Local = newLocal(V);
    if (V->isConstexpr() && V->evaluateValue())
      initializeConstant(Local, Ty, *V->evaluateValue());
    else if (Init)
      withLifetime(true, [&] { initialize(Local, Init); });
    else if (Local.Scalar) // So that nothing seems to come from the last time.
      put(Local, number(Local.Scalar->Ty, 0));
    destroyLater({Local, Ty, isBuiltInResult(V)}, false);
  }
  if (const auto *Whole = dyn_cast<clang::DecompositionDecl>(V))
    for (const clang::BindingDecl *Part : Whole->flat_bindings())
      if (Part->getHoldingVar())
        declareVariable(Part->getHoldingVar());
}

Place Builder::newLocal(const clang::VarDecl *V) {
  std::string Name = V->getNameAsString();
  if (V->isImplicit())
    Name = Name.starts_with("__begin") ? "cursor" : "limit";
  Place Local;
  if (isBuiltInResult(V)) {
    Local = frame().Result;
  } else if (!isScalar(V->getType())) {
    Local = allocate(Name, V->getType(), lifetimeFor(false));
  } else {
    Local.Scalar = isInlining() || V->isImplicit()
                       ? newTemporary(Name, typeOf(V->getType()))
                       : Result.Model.Variables.add(Name, typeOf(V->getType()));
    if (frame().Index->isAddressTaken(V) ||
        isAtomicTarget(V, *frame().Index, Facts.Directives))
      Local = cellFor(Local.Scalar, V->getType(), lifetimeFor(false));
  }
  return frame().Locals[V] = Local;
}

Place Builder::cellFor(Var Scalar, clang::QualType Ty, Lifetime &Owner) {
  Place Cell = allocate(Scalar->Name, Ty, Owner);
  Added.Cells[Cell.Address->Name] = Scalar;
  return Cell;
}

void Builder::bindReference(const clang::VarDecl *V, Place Target) {
  Target.Address = addressOf(Target);
  Target = frozen(std::move(Target));
  frame().Locals[V] = std::move(Target);
}

} // namespace acccc::lowering
