#ifndef ACCCC_PLAN_DEVICE_GROUPS_GROUP_H
#define ACCCC_PLAN_DEVICE_GROUPS_GROUP_H

#include "Plan/Device/Groups/Halos.h"
#include "Plan/Device/Groups/Product.h"

namespace acccc {

/// Loop nests that do better as one rescheduled kernel than as a plain kernel
/// each: a product, or several nests that share data.
struct Group {
  std::unique_ptr<AffineNest> Described;
  Spread Nests;
  /// The arrays that need not be sent to the device.
  std::set<Symbol> SelfMade;
  /// The arrays that need not be there at all.
  std::vector<Temporary> Temporaries;
  Halos Producers;
  std::optional<TiledProduct> Tiles;
  /// Host code that sets the bounds of the grid's loops.
  Block Bounds;
  Grid Outer;
};

/// What would make a group worth its while.
enum class Aim : std::uint8_t {
  /// Tiles, or fusion.
  Reuse,
  /// More loops on the grid than their own analyses allow.
  Width,
};

/// Whether S is a nest that leaves its schedule to the compiler.
bool mayJoinGroup(const Stmt &S);

/// Gives null unless all of Nests can be one kernel, by their dependences, and
/// should be. Dying are the arrays that matter to nothing else.
std::unique_ptr<Group> findGroup(const Block &Nests, const VarSet &Dying,
                                 Aim Wanted, const Surroundings &Around,
                                 Planning &P);

} // namespace acccc

#endif
