#ifndef ACCCC_PLAN_FALLBACK_H
#define ACCCC_PLAN_FALLBACK_H

#include "Plan/Planning.h"

namespace acccc {

/// Runs Checked, and then Slow if that leaves to Fail.
Block orElse(Block Checked, unsigned Fail, Block Slow, Planning &P);

/// A fallback is mostly dead code, and so is kept quick to compile.
Block keptPlain(Block B);
/// In a routine of its own, since the back end is slow on long functions.
Block plainFallback(Stmt Loop);

} // namespace acccc

#endif
