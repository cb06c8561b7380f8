#ifndef ACCCC_PLAN_TILES_PRODUCTS_PANELS_H
#define ACCCC_PLAN_TILES_PRODUCTS_PANELS_H

#include "Plan/Tiles/Products/Kernel.h"
#include "Plan/Tiles/Products/Lines.h"

namespace acccc {

/// Operand's own memory, if it is a load with even strides that a kernel can
/// follow.
std::optional<Walk> arrayOf(const Expr &Operand, const Stretch &Across,
                            const Stretch &Sum, bool HasLanes, const Tiler &T);

/// The values of an operand in one tile, as a kernel needs them. They are
/// copied to strips of a register tile's side, unless the array itself serves.
class Panel {
public:
  /// Across has the lanes of a whole tile if HasLanes, and else the rows of a
  /// block or a strip. The program evaluates Operand where Needed hold.
  struct Extent {
    Stretch Across;
    Stretch Sum;
    Facts Needed;
    bool HasLanes;
    /// How many register tiles will use each value. Null if the array is known
    /// to serve.
    Expr Uses;
  };
  Panel(const Formula::Operand &Of, Extent Where, const Product &Shape,
        Tiler &T);

  /// Makes it ready. A copy has zeros where the operand is not needed.
  Block fill();
  /// The strip that starts at First, from the step Step on.
  Walk from(const Polynomial &First, const Polynomial &Step) const;

private:
  Expr servesAsItIs(const Walk &Own) const;
  Block copyAcross();
  Block copyAlongSum(const Stretch &Rows, const Expr &To);
  Block copyTransposed();
  Stretch stripAt(Symbol First, std::int64_t Side) const;
  Expr bytes(std::int64_t Count) const {
    return index(Wide(Count) * Operand->Ty.Bytes);
  }

  const Expr Operand;
  const Extent Part;
  const Product &Shape;
  Tiler &T;
  const bool RunsAlongSum;
  /// The copy is one strip, in which each row's steps lie together.
  const bool IsInRows = RunsAlongSum && !Part.HasLanes;
  /// The side of a strip.
  const std::int64_t Width = Part.HasLanes ? Shape.width() : Shape.Rows;
  /// The steps that a strip has room for. The spare ones keep strips out of
  /// each other's sets in the cache.
  const std::int64_t Pitch =
      Shape.Depth + (T.P.Target.LineBytes / Operand->Ty.Bytes);
  const std::optional<Walk> Array;
  Var Copy = nullptr;
  /// Whichever is used; and the bytes for each row or lane before a strip.
  Walk Chosen;
  Expr ToStrip;
};

} // namespace acccc

#endif
