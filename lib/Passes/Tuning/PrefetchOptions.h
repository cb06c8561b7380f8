#ifndef ACCCC_PASSES_TUNING_PREFETCHOPTIONS_H
#define ACCCC_PASSES_TUNING_PREFETCHOPTIONS_H

#include <optional>

namespace acccc {

/// -opt-prefetch and -opt-prefetch-distance.
struct PrefetchOptions {
  /// Empty if no flag gives it.
  std::optional<unsigned> Level;
  bool HasDistances = false;
  /// Vector iterations ahead, into the second cache and into the first.
  unsigned Far = 64;
  unsigned Near = 8;
};

} // namespace acccc

#endif
