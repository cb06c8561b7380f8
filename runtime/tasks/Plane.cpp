#include "tasks/Plane.h"

namespace acccc::runtime::tasks {

/// Gives the upper part.
Plane::Place Plane::cutAt(Place At, std::size_t Row) {
  const auto Upper = Bands.emplace_hint(At, Row, At->second);
  At->second.Top = Row;
  return Upper;
}

std::size_t Plane::enter(const Box &Part, Entry &New) {
  std::size_t Added = 0;
  auto At = Bands.upper_bound(Part.Top);
  if (At != Bands.end() && At->second.Top < Part.Top)
    Added += cutAt(At, Part.Top)->second.Columns.size();
  for (std::size_t Row = Part.Top; Row < Part.Bottom; Row = At++->first) {
    const std::size_t Known = At == Bands.end() ? SIZE_MAX : At->second.Top;
    if (Known > Row) {
      At = Bands.emplace_hint(At, std::min(Known, Part.Bottom),
                              Band{Row, Line(*Lists), {}});
    } else if (At->first > Part.Bottom) {
      At = cutAt(At, Part.Bottom);
      Added += At->second.Columns.size();
    }
    auto &[Top, Columns, Near] = At->second;
    const std::size_t Before = Columns.size();
    Columns.change(Part.Left, Part.Right, Near, New);
    Added += std::max(Columns.size(), Before) - Before;
  }
  return Added;
}

std::size_t Plane::enter(const Access &What, Entry &New) {
  const std::size_t Top = What.Low / Stride;
  const std::size_t Left = What.Low % Stride;
  const std::size_t Right = Left + What.RowBytes;
  std::size_t Added =
      enter(Box{Top, Top + What.Rows, Left, std::min(Right, Stride)}, New);
  // The user's matrix need not start where a row of this one does.
  if (Right > Stride)
    Added += enter(Box{Top + 1, Top + 1 + What.Rows, 0, Right - Stride}, New);
  return Added;
}

void Plane::look(const Box &Part, const Query &Asked) const {
  for (auto At = Bands.upper_bound(Part.Top);
       At != Bands.end() && At->second.Top < Part.Bottom; ++At) {
    const std::size_t First = std::max(Part.Top, At->second.Top);
    const std::size_t Last = std::min(Part.Bottom, At->first) - 1;
    At->second.Columns.look(
        {Part.Left, Part.Right - Part.Left, 0, 1, 0},
        [&](const Piece &P, std::size_t Left, std::size_t Right) {
          Asked.collect(P, First * Stride + Left, Last * Stride + Right);
        });
  }
}

void Plane::look(const Access &What, const Query &Asked) const {
  const auto Next = Bands.upper_bound(What.Low / Stride);
  if (Next == Bands.end() || Next->second.Top * Stride >= What.high())
    return;
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    // At most three boxes: the end of a row, whole rows, and the start of one.
    while (Low < High) {
      const std::size_t Top = Low / Stride;
      const std::size_t Left = Low % Stride;
      const std::size_t Bytes = std::min(High - Low, Stride - Left);
      const std::size_t Rows = Bytes == Stride ? (High - Low) / Stride : 1;
      look(Box{Top, Top + Rows, Left, Left + Bytes}, Asked);
      Low += Rows * Bytes;
    }
  });
}

std::size_t Plane::sweep() {
  std::size_t Left = 0;
  for (auto At = Bands.begin(); At != Bands.end();) {
    Line &Columns = At->second.Columns;
    Columns.sweep();
    Left += Columns.size();
    At = Columns.size() == 0 ? Bands.erase(At) : std::next(At);
  }
  return Left;
}

} // namespace acccc::runtime::tasks
