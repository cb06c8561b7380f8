#ifndef ACCCC_RUNTIME_COMPARE_LEDGER_H
#define ACCCC_RUNTIME_COMPARE_LEDGER_H

#include "compare/View.h"

// The ledger knows, for each byte that a directive has put on a device, which
// side has the value that the sequential program would have. A read of any
// other value is a missing `update`. It repairs nothing, and what it has
// forgotten it does not object to.
namespace acccc::runtime::compare {

bool followsCopies();
void startFollowingCopies();

/// Stops the program if the host's copy is stale. Kind is compare.h's.
void noteHostRead(Range Bytes, int Kind, const Site &Where);
void noteHostWrite(Range Bytes);
void forget(Range Bytes);
/// The block that starts here is given back to the allocator.
void noteFree(Address Start);

/// Whether a read of this page, with these values, could be a stale one.
bool mayBeStale(Address Page, const std::byte *Values);
/// What is missing, if these values are stale; else empty. The bytes lie in one
/// page, as they do for the next.
std::string judgeDeviceRead(Range Bytes, const std::byte *Values,
                            const HeldPart &Of);
void noteDeviceWrite(const Context &On, Range Bytes, const std::byte *Values,
                     const Element &Writer);
/// The values that the sequential program would have.
void readSequential(Range Bytes, std::byte *To);

// What the present table does. These do nothing unless copies are followed.

void startMove(const std::vector<Range> &Parts);
void endMove(const Context &On, const Held &Kept, Copy::Direction Way,
             const std::vector<Range> &Parts);
/// Moves the parts by calling Move, which gives the end of that work.
template <class Function>
Point follow(Context &On, const Held &Kept, Copy::Direction Way,
             const std::vector<Range> &Parts, Function Move) {
  if (!followsCopies())
    return Move();
  startMove(Parts);
  const Point End = Move();
  On.Work.wait(End);
  endMove(On, Kept, Way, Parts);
  return End;
}
void noteDrop(const Held &Old);
/// Code that no comparison sees may change all that the device holds. The
/// caller does not have the table's lock.
void forgetHeld(Context &On);

} // namespace acccc::runtime::compare

#endif
