#ifndef ACCCC_RUNTIME_TASKS_PIECES_H
#define ACCCC_RUNTIME_TASKS_PIECES_H

#include "tasks/Groups.h"

namespace acccc::runtime::tasks {

/// Bytes that have all been accessed in the same way by the same tasks.
struct Piece {
  std::uintptr_t Low;
  std::uintptr_t High;
  /// The last tasks to access them. They do not wait for each other.
  Group *Latest = nullptr;
  /// What those wait for, as must any that joins them.
  Group *Earlier = nullptr;
  /// acccc_inout for all that exclude each other.
  std::uint32_t Kind = acccc_inout;
};

/// Disjoint pieces in the order of their addresses. They lie in short sorted
/// runs, so that a search from near its answer reads one or two cache lines and
/// an insertion allocates nothing. An empty piece at the highest address ends
/// every search.
class Pieces {
public:
  struct Position {
    std::uint32_t Run = 0;
    std::uint32_t Index = 0;
  };

  Pieces() : Runs(1, {{UINTPTR_MAX, UINTPTR_MAX}}), Ends{UINTPTR_MAX} {}

  /// The first piece that ends after Address. Near may be any position.
  Position seek(std::uintptr_t Address, Position Near) const {
    if (Near.Run >= Ends.size() || Address >= Ends[Near.Run] ||
        (Near.Run > 0 && Address < Ends[Near.Run - 1]))
      Near = {firstAbove(Ends, Address, [](std::uintptr_t End) { return End; }),
              0};
    const std::vector<Piece> &Run = Runs[Near.Run];
    for (const std::uint32_t Index : {Near.Index + 1, Near.Index})
      if (Index < Run.size() && Address < Run[Index].High &&
          (Index == 0 || Run[Index - 1].High <= Address))
        return {Near.Run, Index};
    return {Near.Run,
            firstAbove(Run, Address, [](const Piece &P) { return P.High; })};
  }

  /// The piece with just these bounds, if it is at Near or next to that.
  Piece *guess(std::uintptr_t Low, std::uintptr_t High, Position &Near) {
    if (Near.Run >= Runs.size())
      return nullptr;
    std::vector<Piece> &Run = Runs[Near.Run];
    for (const std::uint32_t Index : {Near.Index + 1, Near.Index})
      if (Index < Run.size() && Run[Index].Low == Low &&
          Run[Index].High == High) {
        Near.Index = Index;
        return &Run[Index];
      }
    return nullptr;
  }

  /// Change a piece's High through setHigh only.
  Piece &operator[](Position At) { return Runs[At.Run][At.Index]; }
  const Piece &operator[](Position At) const { return Runs[At.Run][At.Index]; }
  Position after(Position At) const {
    return At.Index + 1 < Runs[At.Run].size() ? Position{At.Run, At.Index + 1}
                                              : Position{At.Run + 1, 0};
  }
  std::size_t size() const { return Count; }

  void setHigh(Position At, std::uintptr_t High) {
    (*this)[At].High = High;
    Ends[At.Run] = Runs[At.Run].back().High;
  }
  /// Gives the place of New, which goes ahead of the piece at Before.
  Position insert(Position Before, const Piece &New);
  /// Gives the place of the next piece. Earlier positions stay valid.
  Position erase(Position At);

  template <class Predicate> void eraseIf(Predicate IsGone) {
    for (std::vector<Piece> &Run : Runs)
      Count -= std::erase_if(
          Run, [&](const Piece &P) { return P.Low < P.High && IsGone(P); });
    dropEmptyRuns();
  }

private:
  /// A binary search with no branch to mispredict. There must be an answer.
  template <class Element, class Key>
  static std::uint32_t firstAbove(const std::vector<Element> &Sorted,
                                  std::uintptr_t Address, Key KeyOf) {
    std::size_t First = 0;
    for (std::size_t Left = Sorted.size(); Left > 1; Left -= Left / 2)
      First += std::size_t(KeyOf(Sorted[First + Left / 2 - 1]) <= Address) *
               (Left / 2);
    return First;
  }

  void dropEmptyRuns();

  std::vector<std::vector<Piece>> Runs;
  /// The High of each run's last piece.
  std::vector<std::uintptr_t> Ends;
  std::size_t Count = 0;
};

} // namespace acccc::runtime::tasks

#endif
