#ifndef ACCCC_RUNTIME_TASKS_LINE_H
#define ACCCC_RUNTIME_TASKS_LINE_H

#include "tasks/Pieces.h"

namespace acccc::runtime::tasks {

/// A live task, and bytes that it holds.
struct Holder {
  Ref Who;
  std::uintptr_t Low;
  std::uintptr_t High;
};
using Holders = std::vector<Holder>;

/// Asks which live tasks an access of some kind must follow.
struct Query {
  /// As in a Piece.
  std::uint32_t Kind;
  Ref Except;
  Holders &Out;

  /// Reports them as holding these bytes, and gives whether any is live.
  bool collect(const Piece &At, std::uintptr_t Low, std::uintptr_t High) const;
};

/// One access on its way through the pieces that it covers. Pieces that shared
/// a group before share one afterwards, so they can merge.
class Entry {
public:
  Entry(Groups &Lists, const Query &Asked) : Lists(Lists), Asked(Asked) {}
  Entry(const Entry &) = delete;
  Entry &operator=(const Entry &) = delete;
  ~Entry() {
    Lists.drop(Before);
    Lists.drop(After);
  }

  void operator()(Piece &P);

private:
  Groups &Lists;
  const Query &Asked;
  Group *Before = nullptr;
  Group *After = nullptr;
};

/// Who last accessed each byte along one dimension.
class Line {
public:
  using Position = Pieces::Position;

  explicit Line(Groups &Lists) : Lists(Lists) {}
  Line(const Line &Other);
  Line &operator=(const Line &) = delete;

  /// Calls Visit for pieces that cover the bytes exactly, new ones too.
  template <class Visitor>
  void change(std::uintptr_t Low, std::uintptr_t High, Position &Near,
              Visitor &&Visit) {
    Position At = Near = Known.seek(Low, Near);
    if (Known[At].Low < Low)
      At = cutAt(At, Low);
    for (std::uintptr_t Next = Low;; At = Known.after(At)) {
      if (Known[At].Low > Next)
        At = Known.insert(At, {Next, std::min(High, Known[At].Low)});
      else if (Known[At].High > High)
        At = Known.seek(Next, cutAt(At, High));
      Visit(Known[At]);
      if (Next != Low)
        At = mergeLeft(At);
      Next = Known[At].High;
      if (Next == High)
        return;
    }
  }

  /// Calls Visit for the pieces that any row reaches, and the bytes that they
  /// share with the first such row.
  template <class Visitor> void look(const Access &What, Visitor Visit) const {
    const std::uintptr_t End = What.high();
    for (Position At = Known.seek(What.Low, {}); Known[At].Low < End;) {
      const Piece &P = Known[At];
      const std::uintptr_t Row = What.firstRowEndingAfter(P.Low);
      if (Row >= P.High) {
        At = Known.seek(Row, At);
        continue;
      }
      Visit(P, std::max(Row, P.Low), std::min(Row + What.RowBytes, P.High));
      At = Known.after(At);
    }
  }

  /// The piece with just these bounds, which is made if they touch no other.
  Piece *exactly(std::uintptr_t Low, std::uintptr_t High, Position &Near) {
    Piece *Guess = Known.guess(Low, High, Near);
    return Guess ? Guess : searchExactly(Low, High, Near);
  }

  std::size_t size() const { return Known.size(); }
  /// Drops the pieces that no live task holds.
  void sweep();

private:
  Piece *searchExactly(std::uintptr_t Low, std::uintptr_t High, Position &Near);
  Position cutAt(Position At, std::uintptr_t Address);
  Position mergeLeft(Position At);
  void dropGroups(const Piece &P);

  Groups &Lists;
  Pieces Known;
};

} // namespace acccc::runtime::tasks

#endif
