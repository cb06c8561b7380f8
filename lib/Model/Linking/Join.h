#ifndef ACCCC_MODEL_LINKING_JOIN_H
#define ACCCC_MODEL_LINKING_JOIN_H

#include "Model/Linking/Archive.h"

namespace acccc {

/// A region with the routines of other files inlined.
struct JoinedRegion {
  Fragment Model;
  /// Its Getters and IsBound take in those of the routines.
  OpenEnds Ends;
  /// Those of Ends.Parameters that go by address.
  VarSet Results;
  /// If not empty, why the call at Culprit is not inlined. The model is then of
  /// no use.
  std::string Obstacle;
  SourceSpan Culprit;
};

/// The outer variables that a model which is still open may hand back.
VarSet resultsOfOpen(const Block &Body);

/// Routines are the models of the whole program.
JoinedRegion join(const StoredModel &Region,
                  llvm::ArrayRef<StoredModel> Routines);

} // namespace acccc

#endif
