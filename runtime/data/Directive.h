#ifndef ACCCC_RUNTIME_DATA_DIRECTIVE_H
#define ACCCC_RUNTIME_DATA_DIRECTIVE_H

#include "data/Context.h"

namespace acccc::runtime {

struct DataClause {
  /// One of directives.h's actions, and what may be added to it.
  int Action;
  bool Finalizes;
  bool IsIfPresent;
  Address Base;
  const char *Name;
  Rows FirstPlane = {};
  std::size_t Planes = 1;
  std::size_t PlaneStride = 0;
  /// It has no section yet, but means the held memory that Base leads to.
  bool IsAsHeld = false;
  /// Those of acccc_zero, acccc_always_in and acccc_always_out that it has.
  int Modifiers = 0;
  /// It gets a copy even of memory that the host shares with the device.
  bool IsSeparate = false;
  std::size_t ElementBytes = 0;
  /// So many of its last bytes may not exist, and so many are left out.
  std::size_t Doubted = 0;
  std::size_t LeftOut = 0;
  /// The copy that it refers to, once that is known.
  HeldPointer Kept = nullptr;

  Range hull() const {
    return {FirstPlane.Low,
            FirstPlane.hull().High + ((Planes - 1) * PlaneStride) - LeftOut};
  }
  Range body() const { return {FirstPlane.Low, hull().High - Doubted}; }
  void addSectionTo(IntervalSet &Bytes) const;
};

/// One run of a directive's data clauses.
class DataDirective {
public:
  DataDirective(Context &On, int Kind, Queue Lane, const Site &Where);

  void add(DataClause Next) {
    Clauses.push_back(std::move(Next));
    IsLastIgnored = false;
  }
  /// Notes a clause that names no bytes.
  void ignore() { IsLastIgnored = true; }
  void doubtTail(std::size_t Bytes);
  void noteElements(std::size_t Bytes);
  const std::vector<DataClause> &clauses() const { return Clauses; }
  void start();
  void close();

private:
  bool isStructured() const;
  Label labelOf(const DataClause &C) const { return {C.Name, From.Where}; }
  void expandAsHeld();
  void settleTails();
  HeldPointer find(const DataClause &C) const;
  void create(std::span<DataClause *const> Group, Range Hull);
  void createMissing();
  void clear(Held &Kept, const IntervalSet &Bytes);
  void attachAll();
  void detachAll();
  void moveSection(const DataClause &C, Held &Kept, Copy::Direction Way);
  void enter();
  void leave();
  void update();
  void move(Held &Kept, Copy::Direction Way, IntervalSet Bytes,
            const Label &What);
  void moveTail(Held &Kept, Copy::Direction Way, const Label &What);
  void finish();

  Context &On;
  const int Kind;
  const Origin From;
  std::vector<DataClause> Clauses;
  /// The copies that it has made.
  std::set<const Held *> Fresh;
  bool IsLastIgnored = true;
  Point LastMove;
};

} // namespace acccc::runtime

#endif
