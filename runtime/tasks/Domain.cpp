#include "tasks/Domain.h"

namespace acccc::runtime::tasks {
namespace {

/// Gives whether any member is live, be it only Except.
bool collect(const Group *List, const Piece &At, Ref Except, Holders &Out) {
  bool IsLive = false;
  for (; List; List = List->Rest) {
    if (!List->Member.isLive())
      continue;
    IsLive = true;
    if (List->Member != Except)
      Out.push_back({List->Member, At.Low, At.High});
  }
  return IsLive;
}

bool continues(const Piece &Left, const Piece &Right) {
  return Left.High == Right.Low && Left.Latest == Right.Latest &&
         Left.Earlier == Right.Earlier && Left.Kind == Right.Kind;
}

} // namespace

/// One access on its way through the pieces that it covers. Pieces that shared
/// a group before share one afterwards, so they can merge.
class Domain::Entry {
public:
  Entry(Groups &Lists, Ref Who, std::uint32_t Kind, Holders &Out)
      : Lists(Lists), Who(Who), Kind(Kind), Out(Out) {}
  Entry(const Entry &) = delete;
  Entry &operator=(const Entry &) = delete;
  ~Entry() {
    Lists.drop(Before);
    Lists.drop(After);
  }

  void record(Piece &P) {
    if (Kind == acccc_inout) {
      collect(P.Latest, P, Who, Out);
      Lists.drop(std::exchange(P.Earlier, nullptr));
      Lists.drop(std::exchange(P.Latest, nullptr));
    } else {
      if (P.Kind != Kind)
        Lists.drop(std::exchange(P.Earlier, std::exchange(P.Latest, nullptr)));
      if (!collect(P.Earlier, P, Who, Out))
        Lists.drop(std::exchange(P.Earlier, nullptr));
    }
    P.Kind = Kind;
    if (!After || P.Latest != Before) {
      Lists.drop(std::exchange(Before, Groups::share(P.Latest)));
      Lists.drop(std::exchange(After, Lists.join(Groups::share(Before), Who)));
    }
    Lists.drop(std::exchange(P.Latest, Groups::share(After)));
  }

private:
  Groups &Lists;
  Ref Who;
  std::uint32_t Kind;
  Holders &Out;
  Group *Before = nullptr;
  Group *After = nullptr;
};

Piece *Domain::exactPiece(const Access &What, Position &Near) {
  const std::uintptr_t High = What.Low + What.RowBytes;
  Near = Known.seek(What.Low, Near);
  if (Known[Near].Low == What.Low && Known[Near].High == High)
    return &Known[Near];
  if (Known[Near].Low < High || Known.size() >= SweepAt)
    return nullptr;
  Near = Known.insert(Near, {What.Low, High});
  return &Known[Near];
}

/// Gives the place of the upper part.
Domain::Position Domain::cutAt(Position At, std::uintptr_t Address) {
  Piece Lower = Known[At];
  Lower.High = Address;
  Groups::share(Lower.Latest);
  Groups::share(Lower.Earlier);
  Known[At].Low = Address;
  return Known.after(Known.insert(At, Lower));
}

template <class Visitor>
void Domain::forEachPiece(std::uintptr_t Low, std::uintptr_t High,
                          Position &Near, Visitor Visit) {
  Position At = Near = Known.seek(Low, Near);
  if (Known[At].Low < Low)
    At = cutAt(At, Low);
  for (std::uintptr_t Next = Low;; At = Known.after(At)) {
    if (Known[At].Low > Next)
      At = Known.insert(At, {Next, std::min(High, Known[At].Low)});
    else if (Known[At].High > High)
      At = Known.seek(Next, cutAt(At, High));
    Visit(Known[At]);
    if (Next != Low) {
      const Position Left = Known.seek(Next - 1, {At.Run, At.Index - 1});
      if (const Piece Right = Known[At]; continues(Known[Left], Right)) {
        dropGroups(Right);
        Known.erase(At);
        Known.setHigh(At = Left, Right.High);
      }
    }
    Next = Known[At].High;
    if (Next == High)
      return;
  }
}

void Domain::enter(Ref Who, const Access &What, std::size_t Index,
                   Holders &Out) {
  if (Known.size() >= SweepAt)
    sweep();
  Entry New(Lists, Who,
            What.isShared() ? What.Kind & ~acccc_weak
                            : std::uint32_t(acccc_inout),
            Out);
  Position &Near = LastPlaces[Index % LastPlaces.size()];
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    forEachPiece(Low, High, Near, [&](Piece &P) { New.record(P); });
  });
}

void Domain::findLatest(const Access &What, Holders &Out) const {
  Position At;
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    for (At = Known.seek(Low, At); Known[At].Low < High; At = Known.after(At))
      collect(Known[At].Latest,
              {std::max(Low, Known[At].Low), std::min(High, Known[At].High)},
              {}, Out);
  });
}

void Domain::addHolder(const Holder &New) {
  forEachPiece(New.Low, New.High, LastPlaces[0],
               [&](Piece &P) { P.Latest = Lists.join(P.Latest, New.Who); });
}

void Domain::forget(const Access &What) {
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    forEachPiece(Low, High, LastPlaces[0], [&](Piece &P) {
      dropGroups(P);
      P = {P.Low, P.High};
    });
  });
}

void Domain::replaceEarlier(const Holder &Gate, Ref Who) {
  forEachPiece(Gate.Low, Gate.High, LastPlaces[0], [&](Piece &P) {
    Group *Short = Lists.join(nullptr, Gate.Who);
    for (const Group *Each = P.Earlier; Each; Each = Each->Rest)
      if (Each->Member == Who)
        Short = Lists.join(Short, Who);
    Lists.drop(std::exchange(P.Earlier, Short));
  });
}

void Domain::dropGroups(const Piece &P) {
  Lists.drop(P.Latest);
  Lists.drop(P.Earlier);
}

void Domain::sweep() {
  Known.eraseIf([&](const Piece &P) {
    if (anyIsLive(P.Latest))
      return false;
    dropGroups(P);
    return true;
  });
  SweepAt = std::max(FewPieces, 2 * Known.size());
}

bool Domain::reset() {
  constexpr std::size_t MostGroupsKept = 1024;
  if (Lists.capacity() > MostGroupsKept)
    return false;
  Known.eraseIf([&](const Piece &P) {
    dropGroups(P);
    return true;
  });
  SweepAt = FewPieces;
  return true;
}

} // namespace acccc::runtime::tasks
