#include "Plan/Vectors/Prefetch.h"

#include "Plan/Cost.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {

Stmt prefetch(const MemoryUse &Use, const Expr &Bytes) {
  return effect("__builtin_prefetch", {advance(Use.Address, Bytes, 1)});
}

std::set<std::string> prefetchColumns(Block &Body, const LaneGroup &Group,
                                      const Divergence &Parting,
                                      const Machine &Target) {
  constexpr std::int64_t LinesAhead = 64;
  std::set<std::string> Names;
  Strides Forms;
  rewriteStmts(Body, [&](Stmt Loop) {
    if (Loop.Kind != Stmt::For || hasLoop(Loop.Body))
      return only(std::move(Loop));
    std::set<std::string> Fetched;
    for (const MemoryUse &Use : memoryUsesOf(Loop.Body)) {
      if (!Use.IsSure || !Use.Source || mayTrap(Use.Address) ||
          Forms.along(Use.Address, Group.Counter, Parting.Varying) !=
              Polynomial(Wide(Use.Ty.Bytes) * Group.Step))
        continue;
      const std::optional<Polynomial> Row =
          Forms.along(Use.Address, Loop.Target, assignedIn(Loop));
      if (!Row)
        continue;
      // The processor follows short strides, and keeps a small array anyway.
      constexpr Wide LongStride = 2048;
      if (magnitude(Row->asConstant().value_or(LongStride)) < LongStride ||
          !Fetched.insert(Use.Source->Name).second)
        continue;
      const std::int64_t Rows = std::max<std::int64_t>(
          LinesAhead * Target.LineBytes / (Group.size() * Use.Ty.Bytes), 2);
      Loop.Body.push_back(
          prefetch(Use, Forms.valueOf(*Row * (Wide(Rows) * Loop.Step))));
    }
    Names.merge(Fetched);
    return only(std::move(Loop));
  });
  return Names;
}

} // namespace acccc
