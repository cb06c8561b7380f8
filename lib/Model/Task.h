#ifndef ACCCC_MODEL_TASK_H
#define ACCCC_MODEL_TASK_H

#include "Model/Stmt.h"

namespace acccc {

/// What one item of a dependence clause allows.
struct Claim {
  bool Reads = false;
  bool Writes = false;
  /// Only the task's children may use it.
  bool IsWeak = false;
  bool IsReduction = false;
  /// It is `*p` or `a[i]`, which may stand for the block that starts there.
  bool IsElement = false;
  /// The variable that the item starts from.
  std::string Root;
  /// The body starts by loading each byte of the item with this reference,
  /// unless the model cannot express the item.
  std::shared_ptr<const Reference> Source;
};

using References = std::set<std::shared_ptr<const Reference>>;

/// A task's body, as far as the model expresses it. Its outer variables have
/// their values from the task's creation; whatever it shares is memory.
struct TaskModel {
  Block Body;
  /// A store here stands for code that is left out, and its reference says
  /// what that is. A load from here gives a value of which nothing is known.
  Var Unknown = nullptr;
  /// Takes values only so that they are not dropped.
  Var Sink = nullptr;
  /// Some code that is left out may jump.
  bool HasHiddenJumps = false;
  /// The body is one of several iterations that the task runs.
  bool IsRepeated = false;

  std::vector<Claim> Claims;
  /// The loads by which the creator evaluates the claims.
  References OfCreator;
  References OfChildren;
  /// What stands for the clauses of children: the task may not touch it at all.
  References OfChildClauses;
  /// Accesses to what a library keeps to itself, for which there are no words.
  References OfLibrary;
  /// Accesses under `critical` or `atomic`.
  References Protected;

  /// Objects that no other task can change: copies and constants.
  VarSet Unshared;
  /// For an array or a pointer, the bytes that a step of each subscript takes,
  /// outermost first.
  std::map<Var, std::vector<Expr>, VarOrder> Steps;
  /// The same for the pointer that a shared variable holds.
  std::map<Var, std::vector<Expr>, VarOrder> HeldSteps;
};

} // namespace acccc

#endif
