#include "Model/Simplify/Steps.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

template <class Tree> bool jumpsTo(const Tree &Root, unsigned Label) {
  return anyStmt(Root, [&](const Stmt &S) {
    return S.Kind == Stmt::Leave && S.Label == Label;
  });
}

/// Such a loop is owed a verdict even if it never runs.
bool hasUserLoop(const Block &B) {
  return anyStmt(B, [](const Stmt &S) { return S.Loop && !S.Loop->IsInlined; });
}

bool alwaysLeaves(const Block &B) {
  if (B.empty())
    return false;
  const Stmt &Last = B.back();
  if (Last.Kind == Stmt::If)
    return alwaysLeaves(Last.Body) && alwaysLeaves(Last.Other);
  return Last.Kind == Stmt::Leave ||
         (Last.Kind == Stmt::Storage && alwaysLeaves(Last.Body));
}

Block takeFrom(Block &B, Block::iterator First) {
  Block Tail(std::make_move_iterator(First), std::make_move_iterator(B.end()));
  B.erase(First, B.end());
  return Tail;
}

/// Removes what jumps to Label it can from B, whose end is that label's place.
void removeJumps(Block &B, unsigned Label) {
  for (auto At = B.begin(); At != B.end(); ++At) {
    if (!jumpsTo(*At, Label))
      continue;
    if (At->Kind == Stmt::If && alwaysLeaves(At->Body))
      append(At->Other, takeFrom(B, At + 1));
    else if (At->Kind == Stmt::If && alwaysLeaves(At->Other))
      append(At->Body, takeFrom(B, At + 1));
  }
  if (B.empty() || B.back().isLoop())
    return;
  Stmt &Last = B.back();
  if (Last.Kind == Stmt::Leave && Last.Label == Label) {
    B.pop_back();
    return;
  }
  removeJumps(Last.Body, Label);
  removeJumps(Last.Other, Label);
}

class Straightener {
public:
  explicit Straightener(Simplification &State) : State(State) {}

  void run(Block &B) {
    Block Result;
    Result.reserve(B.size());
    for (auto At = B.begin(); At != B.end(); ++At) {
      run(At->Body);
      run(At->Other);
      if (At->Kind == Stmt::Scope)
        addScope(std::move(*At), Result);
      else if (At->Kind == Stmt::If)
        addBranch(std::move(*At), Result);
      else
        Result.push_back(std::move(*At));
      if (At + 1 != B.end() && alwaysLeaves(Result))
        if (Block Dead = takeFrom(B, At + 1); hasUserLoop(Dead))
          append(Result, std::move(Dead));
    }
    B = std::move(Result);
  }

private:
  /// Keeps in the scope only what lies from its first remaining jump onwards.
  void addScope(Stmt S, Block &To) {
    removeJumps(S.Body, S.Label);
    Block Rest = takeFrom(S.Body, llvm::find_if(S.Body, [&](const Stmt &Inner) {
                            return jumpsTo(Inner, S.Label);
                          }));
    State.Changed |= Rest.empty() || !S.Body.empty();
    append(To, std::move(S.Body));
    if (!Rest.empty())
      To.push_back(scope(S.Label, std::move(Rest)));
  }

  void addBranch(Stmt S, Block &To) {
    if (S.Body.empty()) {
      std::swap(S.Body, S.Other);
      S.Operands = {unary(Op::Not, S.condition())};
    }
    const bool IsTrue = isInteger(S.condition(), 1);
    if (S.Body.empty() || (S.condition()->Kind == Op::Integer &&
                           !hasUserLoop(IsTrue ? S.Other : S.Body))) {
      append(To, std::move(IsTrue ? S.Body : S.Other));
      State.Changed = true;
    } else if (choosesValue(S)) {
      addChoice(S, To);
      State.Changed = true;
    } else {
      To.push_back(std::move(S));
    }
  }

  bool choosesValue(const Stmt &S) const {
    const auto SetsTarget = [&](const Block &Arm) {
      return Arm.size() == 1 && Arm[0].Kind == Stmt::Assign &&
             Arm[0].Target == S.Body[0].Target;
    };
    return SetsTarget(S.Body) && State.isTemporary(S.Body[0].Target) &&
           (SetsTarget(S.Other) ||
            (S.Other.empty() && S.Body[0].Target->Ty.isAddress()));
  }

  void addChoice(const Stmt &S, Block &To) {
    const Var Target = S.Body[0].Target;
    Expr Condition = S.condition();
    if (Target->Ty.isAddress() && State.AddressesOnly) {
      const Var Choice = State.newTemporary("choice", BoolType);
      To.push_back(assign(Choice, Condition, S.Where));
      Condition = read(Choice);
    }
    const Expr Otherwise = S.Other.empty() ? read(Target) : S.Other[0].value();
    To.push_back(assign(
        Target, chooseValue(Condition, S.Body[0].value(), Otherwise), S.Where));
  }

  Simplification &State;
};

} // namespace

Expr chooseValue(const Expr &Condition, const Expr &X, const Expr &Y) {
  if (X->Ty != BoolType)
    return select(Condition, X, Y);
  if (Y->Kind == Op::Integer)
    return Y->Value ? binary(Op::Or, unary(Op::Not, Condition), X)
                    : binary(Op::And, Condition, X);
  if (X->Kind == Op::Integer)
    return X->Value ? binary(Op::Or, Condition, Y)
                    : binary(Op::And, unary(Op::Not, Condition), Y);
  return select(Condition, X, Y);
}

void straightenControl(Block &B, Simplification &State) {
  Straightener(State).run(B);
}

} // namespace acccc
