#ifndef ACCCC_ANALYSIS_TASKS_TASKFACTS_H
#define ACCCC_ANALYSIS_TASKS_TASKFACTS_H

#include "Analysis/Tasks/Box.h"
#include "Model/Task.h"

namespace acccc {

/// An access of a task's body to memory that other tasks may reach.
struct Contact {
  const Access *Of;
  std::optional<Box> Bytes;
};

/// A load whose value is the same when the task is created.
struct ForeseenLoad {
  Var Name;
  /// Its Order among the accesses.
  size_t Load;
  /// The creator may make it if all of these are at least zero.
  std::set<Polynomial> When;
};

/// What a task reads and writes, in terms of values at its creation.
class TaskFacts {
public:
  enum Purpose : std::uint8_t {
    /// The facts only have to be believed.
    Checking,
    /// The creator has to evaluate them, which must not trap.
    Inferring,
  };

  TaskFacts(const TaskModel &Task, Purpose Use, VariablePool &Variables);
  TaskFacts(const TaskFacts &) = delete;
  TaskFacts &operator=(const TaskFacts &) = delete;

  /// The base and offset that Base is loaded from, if it is loaded.
  const std::pair<Symbol, Polynomial> *holderOf(Symbol Base) const;
  /// The outer variable that the way to Base starts from, or null.
  Var rootOf(Symbol Base) const;
  /// The size of the object that starts at Base; 0 if unknown.
  Wide objectBytes(Symbol Base) const;
  /// Whether no other task can change the memory at Base.
  bool isUnshared(Symbol Base) const;

  /// Whether types and objects let the two reach the same memory.
  bool mayReach(const Access &A, const Access &B) const;

  const TaskModel &Task;
  Nest N;
  /// All of these are in the order of the text.
  std::vector<Contact> Touches;
  std::vector<ForeseenLoad> Foreseen;
  /// The code that the model leaves out.
  std::vector<const Access *> Gaps;
  /// For each claim, its bytes. Of is null if they are not known.
  std::vector<Contact> Claimed;

private:
  void describe();
  Var foresee(const Access &Load, Nest &Partial);
  void sortAccesses();
  bool withdrawCounts();
  bool withdrawLoads();

  Purpose Use;
  VariablePool &Variables;
  Block Code;
  std::set<const LoopSource *> Uncounted;
  /// Loads, by Order, that a store of the task may come before.
  std::set<size_t> Unforeseen;
  bool MayForesee = true;
  std::map<std::tuple<Symbol, Polynomial, Type>, std::vector<size_t>> ByAddress;
};

} // namespace acccc

#endif
