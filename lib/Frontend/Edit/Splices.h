#ifndef ACCCC_FRONTEND_EDIT_SPLICES_H
#define ACCCC_FRONTEND_EDIT_SPLICES_H

#include "Frontend/Edit/Text.h"
#include "Frontend/Edit/Transcript.h"

namespace acccc {

/// The text that goes around one token.
struct Insertion {
  std::string Before;
  std::string After;
  /// The token itself is left out; a pragma is disarmed.
  bool Removes = false;
  std::string Replacement;
};

/// By position in Transcript::Tokens.
using Insertions = std::map<std::size_t, Insertion>;

/// Turns insertions at tokens into splices in files. Where the token comes from
/// a macro, the whole invocation gives way to the tokens that it expanded to.
///
/// If the next compile GainsOpenMP, the splices also disarm each `omp` pragma
/// that this parse ignored.
SplicesByFile makeSplices(const clang::Preprocessor &PP, const Transcript &Log,
                          Insertions Wanted, bool GainsOpenMP);

} // namespace acccc

#endif
