#ifndef ACCCC_RUNTIME_TASKS_PLANE_H
#define ACCCC_RUNTIME_TASKS_PLANE_H

#include "tasks/Line.h"

#include <map>

namespace acccc::runtime::tasks {

/// Who last accessed the rectangles of one stride. It sees all memory as one
/// matrix with rows of that length, and rows that are alike share one Line. So
/// a tile costs the same whatever its height.
class Plane {
public:
  Plane(std::size_t Stride, Groups &Lists) : Stride(Stride), Lists(&Lists) {}

  std::size_t stride() const { return Stride; }

  /// Gives how many pieces it added, at most.
  std::size_t enter(const Access &What, Entry &New);
  /// For any access. The bytes that it reports may include others of that row.
  void look(const Access &What, const Query &Asked) const;
  /// Gives how many pieces are left.
  std::size_t sweep();

private:
  /// All bounds exclude their ends.
  struct Box {
    std::size_t Top, Bottom, Left, Right;
  };
  /// Some rows, up to the one that is its key in Bands.
  struct Band {
    std::size_t Top;
    Line Columns;
    Line::Position Near;
  };
  using Place = std::map<std::size_t, Band>::iterator;

  Place cutAt(Place At, std::size_t Row);
  std::size_t enter(const Box &Part, Entry &New);
  void look(const Box &Part, const Query &Asked) const;

  std::size_t Stride;
  Groups *Lists;
  std::map<std::size_t, Band> Bands;
};

} // namespace acccc::runtime::tasks

#endif
