#ifndef ACCCC_RUNTIME_COMPARE_SHADOW_H
#define ACCCC_RUNTIME_COMPARE_SHADOW_H

#include "compare/Iterations.h"
#include "compare/View.h"

#include <deque>
#include <unordered_map>

namespace acccc::runtime::compare {

/// A page as the sequential run has left it so far. What is known of it is kept
/// for cells, which are as large as its accesses allow, and only once needed.
struct ShadowPage {
  Address Start = 0;
  /// The program's own memory, until the page is written or if none is held.
  std::byte *Values = nullptr;
  /// It holds the fragment's own arrays, which nothing compares.
  bool IsScratch = false;
  /// It is device memory, of which only Fetched is in Values.
  bool IsForeign = false;
  /// Some of its bytes may not have the sequential program's value.
  bool IsSuspect = false;
  /// The logarithm of a cell's bytes.
  unsigned Shift = 3;
  /// For a cell that was stored to: the Element's number, from 1.
  std::vector<std::uint32_t> Writers;
  /// See acccc_pack_bound.
  std::vector<std::uint32_t> Bounds;
  std::vector<Stamp> Written, Read;
  std::vector<HeldPart> Held;
  IntervalSet Undefined, Fetched;
  std::vector<std::byte> Own;

  Range bytes() const { return {Start, Start + PageBytes}; }
  std::byte *at(Address At) const { return Values + (At - Start); }
  std::size_t cellOf(Address At) const { return (At - Start) >> Shift; }
  /// Makes the cells small enough for Piece to be whole ones. Gives whether
  /// they have changed.
  bool fit(Range Piece) {
    const bool IsCoarse = ((Piece.Low | Piece.High) & ((1U << Shift) - 1)) != 0;
    if (IsCoarse)
      split(std::countr_zero(Piece.Low | Piece.High));
    return IsCoarse;
  }
  /// Gives one of the vectors above, with an entry for each cell.
  std::vector<std::uint32_t> &need(std::vector<std::uint32_t> &Plane) const {
    if (Plane.empty())
      Plane.resize(PageBytes >> Shift);
    return Plane;
  }
  double boundOf(std::size_t Cell) const {
    return Bounds.empty() ? 0 : acccc_unpack_bound(Bounds[Cell]);
  }
  const HeldPart *heldAt(Address At) const;

private:
  void split(unsigned Finer);
};

/// The memory of one sequential run. It takes as much room as the pages that
/// the run touches, and the program's own memory stays as it is.
class Shadow {
public:
  /// IsFollowed says that the ledger knows of the copies in this memory.
  Shadow(const View &Real, bool IsFollowed)
      : Real(Real), IsFollowed(IsFollowed) {}

  ShadowPage &page(Address At) {
    ShadowPage *&Known = Recent[slotOf(At)];
    if (!Known || Known->Start != pageOf(At))
      Known = &find(At);
    return *Known;
  }
  /// Makes Piece of a foreign page valid.
  void fetch(ShadowPage &P, Range Piece) const;
  void prepareToWrite(ShadowPage &P);
  void read(Range Bytes, std::byte *To);

  /// Memory for the fragment's own use, with no past.
  Address storage(std::size_t Number, std::size_t Bytes);
  void clearStamps();

  /// In the order of their first stores.
  const std::vector<ShadowPage *> &written() const { return Written; }

private:
  static constexpr std::size_t Slots = 4096;
  /// Rows of a power of two must not all meet in a few slots.
  static std::size_t slotOf(Address At) {
    return ((At / PageBytes) ^ (At / PageBytes / Slots)) % Slots;
  }
  ShadowPage &find(Address At);

  const View &Real;
  const bool IsFollowed;
  std::array<ShadowPage *, Slots> Recent = {};
  std::unordered_map<Address, ShadowPage> Pages;
  std::vector<ShadowPage *> Written;
  std::vector<Range> Arrays;
  /// An array that grows keeps its old block, so that no page changes hands.
  std::deque<std::vector<std::byte>> Blocks;
};

} // namespace acccc::runtime::compare

#endif
