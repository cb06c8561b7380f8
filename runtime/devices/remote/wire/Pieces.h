#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PIECES_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PIECES_H

#include "data/Intervals.h"

namespace acccc::runtime::remote {

/// Rows that are not empty, cut into MPI messages: each is some short rows, or
/// a part of a long one. Both ends of a copy cut alike, whatever their strides.
class Pieces {
public:
  /// Large enough to hide the handshake that starts a message.
  static constexpr std::size_t MostBytes = 4 << 20;
  /// So many are under way at once.
  static constexpr std::size_t Window = 3;

  explicit Pieces(const Rows &Whole)
      : Whole(Whole), Width(std::min(Whole.Bytes, MostBytes)),
        Height(MostBytes / Width), Across((Whole.Bytes + Width - 1) / Width) {}

  std::size_t size() const {
    return (Whole.Count + Height - 1) / Height * Across;
  }
  Rows operator[](std::size_t Index) const {
    const std::size_t Row = Index / Across * Height;
    const std::size_t Column = Index % Across * Width;
    return {Whole.Low + (Row * Whole.Stride) + Column,
            std::min(Width, Whole.Bytes - Column), Whole.Stride,
            std::min(Height, Whole.Count - Row)};
  }

private:
  Rows Whole;
  std::size_t Width;
  std::size_t Height;
  std::size_t Across;
};

/// The same rows, with no gaps, in a buffer.
inline Rows packedAt(const void *Buffer, const Rows &Shape) {
  return {addressOf(Buffer), Shape.Bytes, Shape.Bytes, Shape.Count};
}

} // namespace acccc::runtime::remote

#endif
