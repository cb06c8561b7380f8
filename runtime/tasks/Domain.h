#ifndef ACCCC_RUNTIME_TASKS_DOMAIN_H
#define ACCCC_RUNTIME_TASKS_DOMAIN_H

#include "tasks/Exclusion.h"
#include "tasks/Plane.h"

namespace acccc::runtime::tasks {

/// For the children of one task, who last accessed each byte. Only the thread
/// that creates them changes it, so it has no lock; a task that completes
/// leaves its name behind, to be swept out later.
///
/// An access is recorded in one place, a Plane for its stride or else the flat
/// Line, and is compared with all of them.
class Domain {
public:
  /// Records the Index-th access of Who, and adds to Out what that must follow.
  /// Gives how many of those, from the first, came from the flat line.
  std::size_t enter(Ref Who, const Access &What, std::size_t Index,
                    Holders &Out);
  /// Does the same in the common case of one row that is a piece already or
  /// touches none, and calls Follow for tasks that may have completed or be
  /// Who. Otherwise it gives false.
  template <class Follower>
  bool enterQuickly(Ref Who, const Access &What, std::size_t Index,
                    Follower Follow) {
    if (What.Rows != 1 || !Planes.empty() || Flat.size() >= SweepAt)
      return false;
    Piece *P = Flat.exactly(What.Low, What.Low + What.RowBytes, near(Index));
    if (!P)
      return false;
    if (!What.isShared()) {
      for (const Group *Each = P->Latest; Each; Each = Each->Rest)
        Follow(Each->Member);
      Lists.drop(std::exchange(P->Earlier, nullptr));
      P->Latest = Lists.replace(P->Latest, Who);
      P->Kind = acccc_inout;
      return true;
    }
    const Group *Before = P->Kind == What.Kind ? P->Earlier : P->Latest;
    if (Before && Before->Rest)
      return false;
    if (Before)
      Follow(Before->Member);
    if (std::exchange(P->Kind, What.Kind) != What.Kind)
      Lists.drop(std::exchange(P->Earlier, std::exchange(P->Latest, nullptr)));
    P->Latest = Lists.join(P->Latest, Who);
    return true;
  }
  /// Adds to Out whoever last accessed these bytes.
  void findLatest(const Access &What, Holders &Out) const;

  /// Makes every later access to these bytes follow this task too.
  void addHolder(const Holder &New);
  /// Undoes addHolder.
  void forget(const Access &What);
  /// From now on, tasks that join Who at these bytes of the flat line wait for
  /// Gate in place of the other tasks that Who waits for.
  void replaceEarlier(const Holder &Gate, Ref Who);

  /// Empties it once all its tasks have completed, and says whether it is small
  /// enough to keep for others.
  bool reset();

  /// The creator must be the first to call it.
  Exclusion &exclusion() {
    if (!Commutative)
      Commutative = std::make_unique<Exclusion>();
    return *Commutative;
  }

private:
  static constexpr std::size_t FewPieces = 4096;

  Line::Position &near(std::size_t Index) {
    return LastPlaces[Index % LastPlaces.size()];
  }
  Plane *planeFor(const Access &What);
  void lookAtFlat(const Access &What, const Query &Asked) const;
  void sweep();

  Groups Lists;
  Line Flat{Lists};
  std::vector<Plane> Planes;
  std::size_t InPlanes = 0;
  /// Tasks from one loop access neighbours, clause by clause.
  std::array<Line::Position, 8> LastPlaces;
  std::size_t SweepAt = FewPieces;
  std::unique_ptr<Exclusion> Commutative;
};

} // namespace acccc::runtime::tasks

#endif
