#include "Model/Stmt.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>

namespace acccc {

Stmt assign(Var Target, Expr Value, SourceSpan Where) {
  assert(Target->Ty == Value->Ty && "conversions are explicit");
  return {.Kind = Stmt::Assign,
          .Where = std::move(Where),
          .Target = Target,
          .Operands = {std::move(Value)}};
}

Stmt store(Expr Address, Expr Value, std::shared_ptr<const Reference> Source,
           SourceSpan Where) {
  assert(Address->Ty.isAddress());
  return {.Kind = Stmt::Store,
          .Where = std::move(Where),
          .Operands = {std::move(Address), std::move(Value)},
          .Source = std::move(Source)};
}

Stmt ifThen(Expr Condition, Block Then, Block Else, SourceSpan Where) {
  assert(Condition->Ty == BoolType);
  return {.Kind = Stmt::If,
          .Where = std::move(Where),
          .Operands = {std::move(Condition)},
          .Body = std::move(Then),
          .Other = std::move(Else)};
}

Stmt whileLoop(Block Head, Expr Condition, Block Body,
               std::shared_ptr<const LoopSource> Loop) {
  assert(Condition->Ty == BoolType);
  return {.Kind = Stmt::While,
          .Where = Loop ? Loop->Where : SourceSpan(),
          .Operands = {std::move(Condition)},
          .Body = std::move(Body),
          .Other = std::move(Head),
          .Loop = std::move(Loop)};
}

Stmt forLoop(Var Counter, Expr Begin, Expr End, std::int64_t Step, Block Body,
             std::shared_ptr<const LoopSource> Loop) {
  assert(Counter->Ty == Begin->Ty && Counter->Ty == End->Ty && Step != 0);
  return {.Kind = Stmt::For,
          .Where = Loop ? Loop->Where : SourceSpan(),
          .Target = Counter,
          .Operands = {std::move(Begin), std::move(End)},
          .Body = std::move(Body),
          .Loop = std::move(Loop),
          .Step = Step};
}

Stmt scope(unsigned Label, Block Body) {
  return {.Kind = Stmt::Scope, .Body = std::move(Body), .Label = Label};
}

Stmt leave(unsigned Label, SourceSpan Where) {
  return {.Kind = Stmt::Leave, .Where = std::move(Where), .Label = Label};
}

Stmt storage(Var Address, Expr Bytes, Block Body, SourceSpan Where) {
  return {.Kind = Stmt::Storage,
          .Where = std::move(Where),
          .Target = Address,
          .Operands = {convert(IndexType, std::move(Bytes))},
          .Body = std::move(Body)};
}

Stmt assume(Expr Condition) {
  return {.Kind = Stmt::Assume, .Operands = {std::move(Condition)}};
}

Stmt effect(std::string Callee, std::vector<Expr> Operands) {
  return {.Kind = Stmt::Effect,
          .Operands = {call(Op::Runtime, VoidType, std::move(Callee),
                            std::move(Operands))}};
}

Block only(Stmt S) {
  Block B;
  B.push_back(std::move(S));
  return B;
}

void append(Block &To, Block From) {
  To.insert(To.end(), std::make_move_iterator(From.begin()),
            std::make_move_iterator(From.end()));
}

void forEachStmt(const Stmt &S, llvm::function_ref<void(const Stmt &)> Visit) {
  Visit(S);
  const bool HeadFirst = S.Kind == Stmt::While;
  forEachStmt(HeadFirst ? S.Other : S.Body, Visit);
  forEachStmt(HeadFirst ? S.Body : S.Other, Visit);
}

void forEachStmt(const Block &B, llvm::function_ref<void(const Stmt &)> Visit) {
  for (const Stmt &S : B)
    forEachStmt(S, Visit);
}

bool anyStmt(const Stmt &S, llvm::function_ref<bool(const Stmt &)> Test) {
  return Test(S) || anyStmt(S.Body, Test) || anyStmt(S.Other, Test);
}

bool anyStmt(const Block &B, llvm::function_ref<bool(const Stmt &)> Test) {
  return llvm::any_of(B, [&](const Stmt &S) { return anyStmt(S, Test); });
}

void forEachNode(const Block &B, llvm::function_ref<void(const Expr &)> Visit) {
  forEachStmt(B, [&](const Stmt &S) {
    for (const Expr &E : S.Operands)
      forEachNode(E, Visit);
  });
}

void rewriteStmts(Block &B, llvm::function_ref<Block(Stmt)> Replace) {
  Block Result;
  for (Stmt &S : B) {
    rewriteStmts(S.Other, Replace);
    rewriteStmts(S.Body, Replace);
    append(Result, Replace(std::move(S)));
  }
  B = std::move(Result);
}

void rewriteExprs(Block &B, llvm::function_ref<Expr(const Expr &)> Replace) {
  for (Stmt &S : B) {
    for (Expr &E : S.Operands)
      E = rewrite(E, Replace);
    rewriteExprs(S.Other, Replace);
    rewriteExprs(S.Body, Replace);
  }
}

void afterAssignments(Block &B, Var V, const Stmt &Added) {
  rewriteStmts(B, [&](Stmt S) {
    const bool Assigns = S.Target == V;
    Block Result = only(std::move(S));
    if (Assigns)
      Result.push_back(Added);
    return Result;
  });
}

void redirectAccesses(Block &B, Redirection Redirect) {
  const std::function<Expr(const Expr &)> Reload = [&](const Expr &E) -> Expr {
    if (E->Kind != Op::Load)
      return nullptr;
    return load(E->Ty,
                Redirect(rewrite(E->Operands[0], Reload), E->Ty,
                         E->Source.get(), /*IsStore=*/false),
                E->Source);
  };
  rewriteExprs(B, Reload);
  rewriteStmts(B, [&](Stmt S) {
    if (S.Kind == Stmt::Store)
      S.Operands.front() = Redirect(S.address(), S.value()->Ty, S.Source.get(),
                                    /*IsStore=*/true);
    return only(std::move(S));
  });
}

namespace {

template <class Tree> VarSet collectAssigned(const Tree &Root) {
  VarSet Result;
  forEachStmt(Root, [&](const Stmt &S) {
    if (S.Target)
      Result.insert(S.Target);
  });
  return Result;
}

template <class Tree> VarSet collectRead(const Tree &Root) {
  VarSet Result;
  forEachStmt(Root, [&](const Stmt &S) {
    for (const Expr &E : S.Operands)
      addReads(E, Result);
  });
  return Result;
}

} // namespace

VarSet assignedIn(const Stmt &S) { return collectAssigned(S); }
VarSet assignedIn(const Block &B) { return collectAssigned(B); }
VarSet readIn(const Stmt &S) { return collectRead(S); }
VarSet readIn(const Block &B) { return collectRead(B); }

bool hasLoop(const Block &B) {
  return anyStmt(B, [](const Stmt &S) { return S.isLoop(); });
}

unsigned depthOf(const Block &B) {
  unsigned Depth = 0;
  for (const Stmt &S : B)
    Depth = std::max(Depth,
                     S.isLoop() + std::max(depthOf(S.Body), depthOf(S.Other)));
  return Depth;
}

bool hasStore(const Stmt &S) {
  return anyStmt(S,
                 [](const Stmt &Inner) { return Inner.Kind == Stmt::Store; });
}

bool leavesEarly(const Stmt &S) {
  std::set<unsigned> Inside;
  return anyStmt(S, [&](const Stmt &Inner) {
    if (Inner.Kind == Stmt::Scope)
      Inside.insert(Inner.Label);
    return Inner.Kind == Stmt::Leave && !Inside.contains(Inner.Label);
  });
}

} // namespace acccc
