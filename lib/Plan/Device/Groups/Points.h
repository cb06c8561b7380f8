#ifndef ACCCC_PLAN_DEVICE_GROUPS_POINTS_H
#define ACCCC_PLAN_DEVICE_GROUPS_POINTS_H

#include "Plan/Device/Groups/TileShape.h"

namespace acccc {

/// The points of a block's box that one thread has, each with its variables.
///
/// A row or column has a place in the box, and a slot in shared memory. The two
/// differ so that a thread's slots are neighbours, for wide loads, while a
/// warp's places are, for the result in device memory.
class Points {
public:
  Points(const TileShape &Shape, const Spread &Nests, const Grid &G,
         VariablePool &Variables);

  /// Finds the box and the counters of the points, and notes the first trips.
  Block start(BoxCode &Box);

  /// Computes again all that depends on the thread's rank, in a way that nvcc
  /// cannot see through. Otherwise it would keep addresses and bounds for the
  /// edges in registers throughout the main loop, and spill.
  Block anew() const { return Lines; }
  Expr rank() const { return read(Rank); }

  Var counter(bool IsOfColumn) const { return Counters.at(IsOfColumn); }
  Expr counterAt(bool IsOfColumn, const Expr &Place) const;
  Expr placeOf(bool IsOfColumn, const Expr &Slot) const;
  Expr slotOf(bool IsOfColumn, const Expr &Place) const;

  /// Gives V a value for each of the thread's rows, or each of its columns.
  Block forEachLine(Var V, bool IsOfColumn,
                    llvm::function_ref<Expr(const Expr &Slot)> ValueAt);
  /// Gives each point its own copy of these variables.
  void separate(const VarSet &Vars);
  Block atEach(const Block &B);
  /// Row by row, each of the phases at all the row's points.
  Block atEach(llvm::ArrayRef<Block> Phases);

  /// B for the threads that have points.
  Block ifComputing(Block B) const;

  /// P where it is greatest in the box, or least, with the box's corner in
  /// place of the counters.
  Polynomial extreme(Polynomial P, bool IsGreatest) const;
  Expr atCorner(const Expr &E) const;

  const TileShape &Shape;
  const Spread &Nests;
  Threads Team;
  /// The variables of which a thread has just one.
  VarSet Common;

private:
  const TileShape::Side &side(bool IsOfColumn) const {
    return IsOfColumn ? Shape.Columns : Shape.Rows;
  }
  bool hasWholeWarps() const;
  Expr threadAlong(bool IsOfColumn) const;

  const Grid &G;
  VariablePool &Variables;
  Var Rank;
  Block Lines;
  /// These are for the rows, and then the columns. Corner has the counters at
  /// the box's first point, and Own the thread's first slot.
  std::array<Var, 2> Counters{};
  std::array<Var, 2> Corner{};
  std::array<Var, 2> Own{};
  /// The variables of each point, row by row.
  std::vector<Substitution> Names;
};

constexpr Type WordType{Type::Unsigned, 4};
/// A value of WordType that nvcc cannot trace back.
Expr opaque(const Expr &Word);

/// B with other variables, both where it reads and where it assigns them.
Block renamed(Block B, const Substitution &Names);

} // namespace acccc

#endif
