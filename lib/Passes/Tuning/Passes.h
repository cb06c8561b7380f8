#ifndef ACCCC_PASSES_TUNING_PASSES_H
#define ACCCC_PASSES_TUNING_PASSES_H

#include "Model/Control.h"
#include "Passes/Tuning/PrefetchOptions.h"

#include <map>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace acccc {

/// What became of one request of a tuning pragma.
struct ControlOutcome {
  enum Fate : std::uint8_t { Moot, Declined, Followed };
  Fate Result = Moot;
  std::string Text;
};
/// By site, and by whether the loop is a generated one or the user's own.
using ControlOutcomes = std::map<std::pair<unsigned, bool>, ControlOutcome>;

/// Carries out the tuning pragmas and -opt-prefetch around LLVM's vectoriser.
/// So they hold for any loop, in a region or not, and prefetches and streaming
/// stores do not keep a loop scalar.
struct TuningPasses {
  /// Its level is set.
  PrefetchOptions Prefetch;
  ControlOutcomes *Outcomes = nullptr;

  void operator()(llvm::PassBuilder &Builder) const;
};

} // namespace acccc

#endif
