#ifndef ACCCC_ANALYSIS_MEASURES_INTENSITY_H
#define ACCCC_ANALYSIS_MEASURES_INTENSITY_H

#include "Model/Stmt.h"

namespace acccc {

/// What an inner loop is taken to have, if the text does not say.
constexpr std::int64_t GuessedTrips = 1000;

/// The work and the traffic of one iteration of a loop, or of one tile.
struct LoopIntensity {
  std::shared_ptr<const LoopSource> Loop;
  double Operations = 0;
  /// Loaded, plus stored. Neighbouring references to an array share the box
  /// around them, and what no loop moves stays in a register.
  double Words = 0;
  /// Outermost first; empty for one iteration.
  std::vector<std::int64_t> Tile;
  bool IsGuess = false;
};

/// For each loop of Body. Sides has the loops that are cut into tiles.
std::vector<LoopIntensity>
measureIntensity(Block Body,
                 const std::map<const LoopSource *, std::int64_t> &Sides,
                 VariablePool &Variables);

} // namespace acccc

#endif
