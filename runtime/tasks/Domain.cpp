#include "tasks/Domain.h"

namespace acccc::runtime::tasks {

/// A weak access stays flat, since its task must learn the exact bytes that
/// each predecessor holds.
Plane *Domain::planeFor(const Access &What) {
  constexpr std::size_t MostPlanes = 8;
  constexpr std::uint32_t LeastRows = 3;
  if (What.Rows < LeastRows || What.isWeak())
    return nullptr;
  for (Plane &Each : Planes)
    if (Each.stride() == What.Stride)
      return &Each;
  return Planes.size() < MostPlanes ? &Planes.emplace_back(What.Stride, Lists)
                                    : nullptr;
}

void Domain::lookAtFlat(const Access &What, const Query &Asked) const {
  Flat.look(What, [&](const Piece &P, std::uintptr_t Low, std::uintptr_t High) {
    Asked.collect(P, Low, High);
  });
}

std::size_t Domain::enter(Ref Who, const Access &What, std::size_t Index,
                          Holders &Out) {
  if (Flat.size() + InPlanes >= SweepAt)
    sweep();
  const Query Asked = {What.isShared() ? What.Kind & ~acccc_weak
                                       : std::uint32_t(acccc_inout),
                       Who, Out};
  Entry New(Lists, Asked);
  Plane *Own = planeFor(What);
  if (Own)
    lookAtFlat(What, Asked);
  else
    What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
      Flat.change(Low, High, near(Index), New);
    });
  const std::size_t FromFlat = Out.size();
  for (Plane &Each : Planes)
    if (&Each == Own)
      InPlanes += Each.enter(What, New);
    else
      Each.look(What, Asked);
  return FromFlat;
}

void Domain::findLatest(const Access &What, Holders &Out) const {
  const Query Asked = {acccc_inout, {}, Out};
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    lookAtFlat({Low, High - Low, 0, 1, 0}, Asked);
  });
  for (const Plane &Each : Planes)
    Each.look(What, Asked);
}

void Domain::addHolder(const Holder &New) {
  Flat.change(New.Low, New.High, near(0),
              [&](Piece &P) { P.Latest = Lists.join(P.Latest, New.Who); });
}

void Domain::forget(const Access &What) {
  What.forEachRow([&](std::uintptr_t Low, std::uintptr_t High) {
    Flat.change(Low, High, near(0), [&](Piece &P) {
      Lists.drop(std::exchange(P.Latest, nullptr));
    });
  });
}

void Domain::replaceEarlier(const Holder &Gate, Ref Who) {
  Flat.change(Gate.Low, Gate.High, near(0), [&](Piece &P) {
    Group *Short = Lists.join(nullptr, Gate.Who);
    for (const Group *Each = P.Earlier; Each; Each = Each->Rest)
      if (Each->Member == Who)
        Short = Lists.join(Short, Who);
    Lists.drop(std::exchange(P.Earlier, Short));
  });
}

void Domain::sweep() {
  Flat.sweep();
  InPlanes = 0;
  for (auto At = Planes.begin(); At != Planes.end();) {
    const std::size_t Left = At->sweep();
    InPlanes += Left;
    At = Left == 0 ? Planes.erase(At) : std::next(At);
  }
  SweepAt = std::max(FewPieces, 2 * (Flat.size() + InPlanes));
}

bool Domain::reset() {
  constexpr std::size_t MostGroupsKept = 1024;
  if (Lists.capacity() > MostGroupsKept)
    return false;
  sweep();
  // What a weak access left open may still be live.
  return Flat.size() + InPlanes == 0;
}

} // namespace acccc::runtime::tasks
