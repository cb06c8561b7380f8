#ifndef ACCCC_PLAN_TILES_DIAGONALLANES_H
#define ACCCC_PLAN_TILES_DIAGONALLANES_H

#include "Plan/Tiles/Tiler.h"
#include "Plan/Vectors/Strides.h"

namespace acccc {

/// At step w, lane r runs the iteration in row FirstRow + r and column
/// w - Lag * r. Row and Column are depths of loops.
struct Diagonal {
  size_t Row;
  size_t Column;
  Wide Lag;
  Symbol FirstRow;
};

/// Runs a statement along diagonals, with a lane for each row. A neighbour of
/// an element is then in a vector of an earlier or a later step, some lanes
/// further. So the last few diagonals stay in registers, and memory is read and
/// written a row at a time, through transposes.
class DiagonalLanes {
public:
  DiagonalLanes(const DependenceGraph::Part &Part, const Diagonal &Shape,
                Tiler &T);

  bool canWrite() const { return CanWrite; }
  std::int64_t count() const { return Lanes; }
  /// The registers hold so many diagonals before a step's own, and after it.
  Wide behind() const;
  Wide ahead() const;
  /// How many rows up (negative) and down it loads what the program may not.
  std::pair<Wide, Wide> guessedRows() const { return Guessed; }

  /// The steps from First to Last, of which there is one at least. Memory has
  /// what the steps before them store.
  Block write(const Expr &First, const Expr &Last);

private:
  /// The diagonals of one array, by their distance from the current step.
  struct Window {
    MemoryUse Centre;
    Expr RowBytes;
    Wide Oldest = 0;
    Wide Newest = 0;
    /// Some load finds what was there before the nest's own store.
    bool IsRead = false;
    std::map<Wide, Var> Registers;
    Var Incoming = nullptr;
    Var Outgoing = nullptr;
  };
  /// Where a load finds its values: in a diagonal, so many rows down.
  struct Place {
    size_t In;
    Wide Step = 0;
    Wide Rows = 0;
  };

  bool addWindow(const MemoryUse &Use);
  bool addLoad(const MemoryUse &Use, bool IsSure);
  std::optional<Place> placeIn(size_t Number, const MemoryUse &Use) const;

  Expr inLane(const Expr &E, Wide Lane, const Expr &Step) const;
  Expr gathered(const Expr &E, const Expr &Step) const;
  Expr loaded(const Expr &Load, const Expr &Step, Block &Once);
  Block transpose(const Window &W, const Expr &Step, const Expr &Count,
                  bool IsOut) const;
  Block oneStep(const Expr &Step, const Expr &Slot, Block &Once, Block &After);

  const Statement &S;
  const Diagonal &Shape;
  Tiler &T;
  Var RowName;
  Var ColumnName;
  Block Body;
  Strides Steps;
  std::vector<Window> Windows;
  std::map<const Reference *, Place> Places;
  std::pair<Wide, Wide> Guessed;
  std::int64_t Lanes = 0;
  bool CanWrite = false;
};

} // namespace acccc

#endif
