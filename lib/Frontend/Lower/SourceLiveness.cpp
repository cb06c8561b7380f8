#include "Frontend/Lower/SourceLiveness.h"

#include "clang/AST/StmtOpenMP.h"

namespace acccc::lowering {

using llvm::dyn_cast;
using llvm::isa;

namespace {

/// The counter of an OpenMP loop `for (i = start; ...)`, if no clause reads
/// the value that it had before.
const clang::VarDecl *privateCounterOf(const clang::Stmt *S,
                                       const DirectiveIndex &Directives) {
  const auto *Shared = dyn_cast<clang::OMPLoopDirective>(S);
  const auto *For =
      Shared ? dyn_cast<clang::ForStmt>(Shared->getRawStmt()) : nullptr;
  const auto *Start =
      For ? llvm::dyn_cast_or_null<clang::BinaryOperator>(For->getInit())
          : nullptr;
  const clang::VarDecl *Counter =
      Start ? syntax::variableOf(Start->getLHS()) : nullptr;
  if (!Counter)
    return nullptr;
  bool IsRead = false;
  const auto Note = [&](const clang::Stmt *Part) {
    const auto *Name = dyn_cast<clang::DeclRefExpr>(Part);
    IsRead |= Name && Name->getDecl() == Counter;
  };
  syntax::forEachChild(S, Directives, [&](const clang::Stmt *Operand) {
    if (Operand != Shared->getAssociatedStmt())
      syntax::forEachDescendant(Operand, Directives, Note);
  });
  return IsRead ? nullptr : Counter;
}

} // namespace

SourceLiveness::SourceLiveness(const clang::Stmt *Body,
                               const FunctionIndex &Index,
                               const DirectiveIndex &Directives)
    : Directives(Directives) {
  for (const clang::NamedDecl *D : Index.declarations())
    if (const auto *V = dyn_cast<clang::VarDecl>(D); V && Index.owns(V))
      Numbers.try_emplace(V, Numbers.size());
  const Set None(Numbers.size());
  while (std::exchange(HasGrown, false)) {
    Set Live = None;
    walk(Body, Live, {.Break = None, .Continue = None, .Throw = None});
  }
}

bool SourceLiveness::isIn(const Sets &Table, const clang::VarDecl *V,
                          const clang::Stmt *S) const {
  const auto Number = Numbers.find(V);
  const auto Live = Table.find(S);
  return Number == Numbers.end() || Live == Table.end() ||
         Live->second.test(Number->second);
}

SourceLiveness::Set SourceLiveness::arrivingAt(const clang::Stmt *S) const {
  Set Live = Entries.lookup(S);
  Live.resize(Numbers.size());
  return Live;
}

void SourceLiveness::noteEntry(const clang::Stmt *S, const Set &Live) {
  Set &Known = Entries[S];
  HasGrown |= Live.test(Known);
  Known |= Live;
}

void SourceLiveness::kill(const clang::Decl *D, Set &Live) const {
  if (const auto Found = Numbers.find(D); Found != Numbers.end())
    Live.reset(Found->second);
}

void SourceLiveness::walk(const clang::Stmt *S, Set &Live, const Exits &To) {
  if (!S)
    return;
  Live |= To.Throw;
  After[S] = Live;
  walkParts(S, Live, To);
  Live |= To.Throw;
  Before[S] = Live;
}

void SourceLiveness::walkParts(const clang::Stmt *S, Set &Live,
                               const Exits &To) {
  if (const AttachedDirective *Marker = Directives.find(S)) {
    walk(Marker->Body, Live, To);
    addClauseReads(S, *Marker, Live, To);
  } else if (const AttachedDirective *Alone = Directives.findAny(S)) {
    for (const clang::Expr *Operand : Alone->Operands)
      addReads(Operand, Live, To);
  } else if (const auto *E = dyn_cast<clang::Expr>(S)) {
    walkExpression(E, Live, To);
  } else if (const auto *Compound = dyn_cast<clang::CompoundStmt>(S)) {
    for (const clang::Stmt *Child : llvm::reverse(Compound->body()))
      walk(Child, Live, To);
  } else if (const auto *If = dyn_cast<clang::IfStmt>(S)) {
    Set Otherwise = Live;
    walk(If->getThen(), Live, To);
    walk(If->getElse(), Otherwise, To);
    Live |= Otherwise;
    walk(If->getCond(), Live, To);
    walk(If->getConditionVariableDeclStmt(), Live, To);
    walk(If->getInit(), Live, To);
  } else if (const auto *For = dyn_cast<clang::ForStmt>(S)) {
    walkLoop(S, {For->getConditionVariableDeclStmt(), For->getCond()},
             {For->getBody()}, For->getInc(), Live, To);
    walk(For->getInit(), Live, To);
  } else if (const auto *While = dyn_cast<clang::WhileStmt>(S)) {
    walkLoop(S, {While->getConditionVariableDeclStmt(), While->getCond()},
             {While->getBody()}, nullptr, Live, To);
  } else if (const auto *Do = dyn_cast<clang::DoStmt>(S)) {
    walkLoop(S, {Do->getCond()}, {Do->getBody()}, nullptr, Live, To);
    Live = Before[Do->getBody()];
  } else if (const auto *Range = dyn_cast<clang::CXXForRangeStmt>(S)) {
    walkLoop(S, {Range->getCond()}, {Range->getLoopVarStmt(), Range->getBody()},
             Range->getInc(), Live, To);
    addReads(Range->getRangeStmt(), Live, To);
    walk(Range->getInit(), Live, To);
  } else if (const auto *Switch = dyn_cast<clang::SwitchStmt>(S)) {
    walkSwitch(Switch, Live, To);
  } else if (const auto *Try = dyn_cast<clang::CXXTryStmt>(S)) {
    walkTry(Try, Live, To);
  } else if (isa<clang::LabelStmt, clang::SwitchCase, clang::AttributedStmt>(
                 S)) {
    const clang::Stmt *Inner = nullptr;
    for (const clang::Stmt *Child : S->children())
      Inner = Child;
    walk(Inner, Live, To);
    noteEntry(S, Live);
  } else if (const clang::VarDecl *Counter = privateCounterOf(S, Directives)) {
    const Set Later = Live;
    addReads(S, Live, To);
    kill(Counter, Live);
    Live |= Later;
  } else {
    if (isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt,
            clang::GotoStmt>(S))
      Live.reset();
    else if (const auto *Declarations = dyn_cast<clang::DeclStmt>(S))
      for (const clang::Decl *D : Declarations->decls())
        kill(D, Live);
    addReads(S, Live, To);
  }
}

void SourceLiveness::walkLoop(const clang::Stmt *Loop,
                              std::initializer_list<const clang::Stmt *> Head,
                              std::initializer_list<const clang::Stmt *> Body,
                              const clang::Stmt *Step, Set &Live,
                              const Exits &To) {
  Exits Inside{.Break = Live, .Throw = To.Throw};
  Live = arrivingAt(Loop);
  walk(Step, Live, To);
  Inside.Continue = Live;
  for (const clang::Stmt *Part : llvm::reverse(Body))
    walk(Part, Live, Inside);
  Live |= Inside.Break;
  for (const clang::Stmt *Part : llvm::reverse(Head))
    walk(Part, Live, To);
  noteEntry(Loop, Live);
}

void SourceLiveness::walkSwitch(const clang::SwitchStmt *Switch, Set &Live,
                                const Exits &To) {
  const Exits Inside{.Break = Live, .Continue = To.Continue, .Throw = To.Throw};
  walk(Switch->getBody(), Live, Inside);
  Live = Inside.Break;
  for (const clang::SwitchCase *Case = Switch->getSwitchCaseList(); Case;
       Case = Case->getNextSwitchCase())
    Live |= arrivingAt(Case);
  walk(Switch->getCond(), Live, To);
  walk(Switch->getConditionVariableDeclStmt(), Live, To);
  walk(Switch->getInit(), Live, To);
}

void SourceLiveness::walkTry(const clang::CXXTryStmt *Try, Set &Live,
                             const Exits &To) {
  Exits Inside = To;
  for (unsigned N = 0; N < Try->getNumHandlers(); ++N) {
    Set Handler = Live;
    walk(Try->getHandler(N)->getHandlerBlock(), Handler, To);
    Inside.Throw |= Handler;
  }
  walk(Try->getTryBlock(), Live, Inside);
}

void SourceLiveness::walkExpression(const clang::Expr *E, Set &Live,
                                    const Exits &To) {
  const auto *Binary =
      dyn_cast<clang::BinaryOperator>(E->IgnoreParenImpCasts());
  if (Binary && Binary->isCommaOp()) {
    walkExpression(Binary->getRHS(), Live, To);
    walkExpression(Binary->getLHS(), Live, To);
  } else if (Binary && Binary->getOpcode() == clang::BO_Assign &&
             syntax::variableOf(Binary->getLHS())) {
    kill(syntax::variableOf(Binary->getLHS()), Live);
    walkExpression(Binary->getRHS(), Live, To);
  } else {
    addReads(E, Live, To);
  }
}

/// Bounds, conditions and a data clause's pointers are read. What a clause
/// merely lists is not.
void SourceLiveness::addClauseReads(const clang::Stmt *Marker,
                                    const AttachedDirective &Directive,
                                    Set &Live, const Exits &To) const {
  Set Named(Numbers.size());
  addReads(llvm::cast<clang::IfStmt>(Marker)->getCond(), Named, To);
  for (const ClauseItem &Item :
       llvm::concat<const ClauseItem>(Directive.Data, Directive.Private))
    if (Item.Size == ClauseItem::None || !Item.Base->getType()->isPointerType())
      kill(syntax::variableOf(Item.Base), Named);
  Live |= Named;
}

/// Takes every name in S for a read, and every jump for a possible one.
void SourceLiveness::addReads(const clang::Stmt *S, Set &Live,
                              const Exits &To) const {
  syntax::forEachDescendant(S, Directives, [&](const clang::Stmt *Part) {
    if (const auto *Name = dyn_cast<clang::DeclRefExpr>(Part)) {
      if (const auto Found = Numbers.find(Name->getDecl());
          Found != Numbers.end())
        Live.set(Found->second);
    } else if (const auto *Jump = dyn_cast<clang::GotoStmt>(Part)) {
      Live |= arrivingAt(Jump->getLabel()->getStmt());
    } else if (const auto *Exit = dyn_cast<clang::LoopControlStmt>(Part);
               Exit && !Exit->hasLabelTarget()) {
      Live |= isa<clang::BreakStmt>(Exit) ? To.Break : To.Continue;
    } else if (isa<clang::LoopControlStmt, clang::IndirectGotoStmt,
                   clang::AddrLabelExpr>(Part)) {
      Live.set();
    } else if (const auto *Asm = dyn_cast<clang::GCCAsmStmt>(Part)) {
      for (const clang::AddrLabelExpr *Target : Asm->labels())
        Live |= arrivingAt(Target->getLabel()->getStmt());
    }
  });
}

} // namespace acccc::lowering
