#ifndef ACCCC_RUNTIME_TASKS_DOMAIN_H
#define ACCCC_RUNTIME_TASKS_DOMAIN_H

#include "tasks/Exclusion.h"
#include "tasks/Pieces.h"

namespace acccc::runtime::tasks {

/// A live task, and bytes that it holds.
struct Holder {
  Ref Who;
  std::uintptr_t Low;
  std::uintptr_t High;
};
using Holders = std::vector<Holder>;

/// For the children of one task, who last accessed each byte. Only the thread
/// that creates them changes it, so it has no lock; a task that completes
/// leaves its name behind, to be swept out later.
class Domain {
public:
  /// Records the Index-th access of Who, and adds to Out what that must follow.
  void enter(Ref Who, const Access &What, std::size_t Index, Holders &Out);
  /// Does the same in the common case of one row that is a piece already or
  /// touches none, and calls Follow for tasks that may have completed or be
  /// Who. Otherwise it gives false.
  template <class Follower>
  bool enterQuickly(Ref Who, const Access &What, std::size_t Index,
                    Follower Follow) {
    if (What.Rows != 1)
      return false;
    Position &Near = LastPlaces[Index % LastPlaces.size()];
    Piece *P = Known.guess(What.Low, What.Low + What.RowBytes, Near);
    if (!P && !(P = exactPiece(What, Near)))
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
  void forget(const Access &What);
  /// From now on, tasks that join Who at these bytes wait for Gate in place of
  /// the other tasks that Who waits for.
  void replaceEarlier(const Holder &Gate, Ref Who);

  /// Empties it, and says whether it is small enough to keep for another task.
  bool reset();

  /// The creator must be the first to call it.
  Exclusion &exclusion() {
    if (!Commutative)
      Commutative = std::make_unique<Exclusion>();
    return *Commutative;
  }

private:
  using Position = Pieces::Position;
  class Entry;

  Piece *exactPiece(const Access &What, Position &Near);
  Position cutAt(Position At, std::uintptr_t Address);
  /// Calls Visit for pieces that cover the bytes exactly, new ones too.
  template <class Visitor>
  void forEachPiece(std::uintptr_t Low, std::uintptr_t High, Position &Near,
                    Visitor Visit);
  void dropGroups(const Piece &P);
  void sweep();

  static constexpr std::size_t FewPieces = 4096;

  Pieces Known;
  Groups Lists;
  /// Tasks from one loop access neighbours, clause by clause.
  std::array<Position, 8> LastPlaces;
  std::size_t SweepAt = FewPieces;
  std::unique_ptr<Exclusion> Commutative;
};

} // namespace acccc::runtime::tasks

#endif
