#ifndef ACCCC_PLAN_TILES_PANELS_H
#define ACCCC_PLAN_TILES_PANELS_H

#include "Plan/Tiles/Span.h"

namespace acccc {

/// A counter, and the first and last of its values in a tile.
struct Stretch {
  Symbol Counter;
  Polynomial Low;
  Polynomial High;
};

/// The values of an operand of a product, copied so that a register tile finds
/// them side by side. They lie in strips of Width across and Depth along Sum.
class Panel {
public:
  struct Shape {
    Stretch Across;
    Stretch Sum;
    std::int64_t Width;
    std::int64_t Depth;
    std::int64_t Strips;
    /// Vectors are loaded from it, so a strip's values lie together.
    bool HasLanes;
  };
  Panel(Expr Operand, Shape Form, const Statement &S, Tiler &T);

  /// Evaluates the operand where Needed holds, and puts zeros elsewhere.
  Block fill(const Facts &Needed);
  /// The value at Offset in the strip from Start, for Sum's counter.
  Expr at(const Polynomial &Start, const Polynomial &Offset,
          unsigned Lanes) const;
  const Expr &operand() const { return Operand; }

private:
  Expr addressOf(const Polynomial &Start, const Polynomial &Offset) const;

  Expr Operand;
  Shape Form;
  Tiler &T;
  /// The operand's own memory is contiguous along Sum.
  bool RunsAlongSum = false;
  Var Address;
};

} // namespace acccc

#endif
