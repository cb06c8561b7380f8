#include "tasks/Line.h"

namespace acccc::runtime::tasks {

bool Query::collect(const Piece &At, std::uintptr_t Low,
                    std::uintptr_t High) const {
  const bool Joins = Kind != acccc_inout && Kind == At.Kind;
  bool IsLive = false;
  for (const Group *Each = Joins ? At.Earlier : At.Latest; Each;
       Each = Each->Rest) {
    if (!Each->Member.isLive())
      continue;
    IsLive = true;
    if (Each->Member != Except)
      Out.push_back({Each->Member, Low, High});
  }
  return IsLive;
}

void Entry::operator()(Piece &P) {
  const bool IsAlone = Asked.Kind == acccc_inout;
  const bool Waits = Asked.collect(P, P.Low, P.High);
  if (IsAlone || P.Kind != Asked.Kind)
    Lists.drop(std::exchange(P.Earlier, std::exchange(P.Latest, nullptr)));
  if (IsAlone || !Waits)
    Lists.drop(std::exchange(P.Earlier, nullptr));
  P.Kind = Asked.Kind;
  if (!After || P.Latest != Before) {
    Lists.drop(std::exchange(Before, Groups::share(P.Latest)));
    Lists.drop(
        std::exchange(After, Lists.join(Groups::share(Before), Asked.Except)));
  }
  Lists.drop(std::exchange(P.Latest, Groups::share(After)));
}

Line::Line(const Line &Other) : Lists(Other.Lists), Known(Other.Known) {
  look({0, UINTPTR_MAX, 0, 1, 0}, [](const Piece &P, auto, auto) {
    Groups::share(P.Latest);
    Groups::share(P.Earlier);
  });
}

Piece *Line::searchExactly(std::uintptr_t Low, std::uintptr_t High,
                           Position &Near) {
  Near = Known.seek(Low, Near);
  if (Known[Near].Low >= High)
    Near = Known.insert(Near, {Low, High});
  Piece &Found = Known[Near];
  return Found.Low == Low && Found.High == High ? &Found : nullptr;
}

/// Gives the place of the upper part.
Line::Position Line::cutAt(Position At, std::uintptr_t Address) {
  Piece Lower = Known[At];
  Lower.High = Address;
  Groups::share(Lower.Latest);
  Groups::share(Lower.Earlier);
  Known[At].Low = Address;
  return Known.after(Known.insert(At, Lower));
}

/// Joins a piece to the one that it touches on its left, if they are alike.
Line::Position Line::mergeLeft(Position At) {
  const Piece Right = Known[At];
  const Position Before = Known.seek(Right.Low - 1, {At.Run, At.Index - 1});
  if (const Piece &Left = Known[Before]; Left.Latest != Right.Latest ||
                                         Left.Earlier != Right.Earlier ||
                                         Left.Kind != Right.Kind)
    return At;
  dropGroups(Right);
  Known.erase(At);
  Known.setHigh(Before, Right.High);
  return Before;
}

void Line::dropGroups(const Piece &P) {
  Lists.drop(P.Latest);
  Lists.drop(P.Earlier);
}

void Line::sweep() {
  Known.eraseIf([&](const Piece &P) {
    if (anyIsLive(P.Latest))
      return false;
    dropGroups(P);
    return true;
  });
}

} // namespace acccc::runtime::tasks
