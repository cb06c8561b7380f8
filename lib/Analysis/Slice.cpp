#include "Analysis/Slice.h"

#include "Analysis/Liveness.h"

namespace acccc {
namespace {

Block copyWithProbes(const Block &B, Probe Insert) {
  Block Result;
  for (const Stmt &S : B) {
    Stmt Copy{.Kind = S.Kind,
              .Where = S.Where,
              .Target = S.Target,
              .Operands = S.Operands,
              .Body = copyWithProbes(S.Body, Insert),
              .Other = copyWithProbes(S.Other, Insert),
              .Label = S.Label,
              .Step = S.Step};
    Block Added = Insert(S, Copy);
    append(S.Kind == Stmt::While ? Copy.Other : Result, std::move(Added));
    if (Copy.Kind != Stmt::Store && Copy.Kind != Stmt::Assume)
      Result.push_back(std::move(Copy));
  }
  return Result;
}

} // namespace

Block slice(const Block &B, Probe Insert, const VarSet &Results,
            VariablePool &Variables) {
  Block Sliced = copyWithProbes(B, Insert);
  rewriteStmts(Sliced, [](Stmt S) {
    const bool IsUnused =
        S.Kind == Stmt::Storage && !readIn(S.Body).contains(S.Target);
    return IsUnused ? std::move(S.Body) : only(std::move(S));
  });
  removeDeadCode(Sliced, Results);
  const VarSet Incoming = liveBefore(Sliced, Results);
  Block Result;
  for (const auto &[V, Copy] :
       renameVariables(Sliced, without(assignedIn(Sliced), Results), Variables))
    if (Incoming.contains(V))
      Result.push_back(assign(Copy->Name, read(V)));
  append(Result, std::move(Sliced));
  return Result;
}

Expr reaches(const Expr &E, llvm::function_ref<bool(const Expr &)> Test) {
  if (Test(E))
    return boolean(true);
  std::vector<Expr> Each;
  for (const Expr &Operand : E->Operands)
    Each.push_back(reaches(Operand, Test));
  if (E->Kind == Op::And || E->Kind == Op::Or || E->Kind == Op::Select) {
    const Expr &First = E->Operands[0];
    Each[1] = binary(Op::And, E->Kind == Op::Or ? unary(Op::Not, First) : First,
                     Each[1]);
    if (E->Kind == Op::Select)
      Each[2] = binary(Op::And, unary(Op::Not, First), Each[2]);
    if (E->Kind == Op::Select && same(Each[1], First) &&
        same(Each[2], unary(Op::Not, First)))
      return boolean(true);
  }
  Expr Any = boolean(false);
  for (const Expr &Condition : Each)
    Any = binary(Op::Or, Any, Condition);
  return Any;
}

Substitution renameVariables(Block &B, const VarSet &Vars,
                             VariablePool &Variables) {
  Substitution Copies;
  for (const Var V : Vars)
    Copies[V] = read(Variables.add(V->Name, V->Ty));
  rewriteStmts(B, [&](Stmt S) {
    for (Expr &E : S.Operands)
      E = substitute(E, Copies);
    if (S.Target && Vars.contains(S.Target))
      S.Target = Copies[S.Target]->Name;
    return only(std::move(S));
  });
  return Copies;
}

Expr rootOf(Expr Address) {
  while (Address->Kind == Op::Advance || Address->Kind == Op::Field)
    Address = Expr(Address->Operands[0]);
  return Address;
}

Expr withRoot(const Expr &Address, const Expr &Root) {
  if (Address->Kind != Op::Advance && Address->Kind != Op::Field)
    return Root;
  std::vector<Expr> Operands = Address->Operands;
  Operands[0] = withRoot(Operands[0], Root);
  return withOperands(Address, std::move(Operands));
}

} // namespace acccc
