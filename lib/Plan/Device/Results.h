#ifndef ACCCC_PLAN_DEVICE_RESULTS_H
#define ACCCC_PLAN_DEVICE_RESULTS_H

#include "Plan/Device/Offloading.h"
#include "Plan/Device/Threads.h"

namespace acccc {

/// Variables of which each thread has a part, and the way to join two parts.
/// Parts are joined in a fixed tree, so each run gives the same bits.
class Results {
public:
  explicit Results(Threads &Team) : Team(Team) {}

  void addReduction(const Reduction &R);
  /// These make Body note Position, the iteration's place in the sequential
  /// order. If Best takes NaNs, the threads must get their iterations in runs,
  /// in the order of their ranks.
  void addSelection(const Selection &Best, Var Position, Block &Body);
  void addLastValue(Var V, Var Position, Block &Body);

  bool isEmpty() const { return Parts.empty(); }
  const VarSet &parts() const { return Parts; }

  std::int64_t partBytes() const;
  /// Takes in the part at Address, which comes later in the order.
  Block foldFrom(const Expr &Address) const;
  /// Gives every thread of a block the whole of that block's parts.
  Block foldInBlock();
  /// The end of a kernel: leaves the whole at the start of Board.
  Block foldInGrid(Var Board, Var Ticket);
  /// The size of that board.
  Expr boardBytes(const Expr &Blocks) const;
  /// On the host: waits for the whole, and takes it in.
  Block collect(Var Board, const Offloading &O) const;

  /// Runs once, ahead of all the threads.
  Block Before;
  /// Gives a thread an empty part.
  Block Clear;

private:
  /// Another thread's value of V.
  Expr theirs(Var V);

  Var addPosition(Var V, Var Position, Block &Body);

  Threads &Team;
  VarSet Parts;
  std::map<Var, Var, VarOrder> Theirs;
  /// Takes in the part of a thread of higher rank, and on the host the whole.
  Block Fold;
  Block Finish;
};

} // namespace acccc

#endif
