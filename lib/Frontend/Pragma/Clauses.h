#ifndef ACCCC_FRONTEND_PRAGMA_CLAUSES_H
#define ACCCC_FRONTEND_PRAGMA_CLAUSES_H

#include "Frontend/AttachedDirective.h"
#include "Frontend/Diagnoser.h"
#include "Frontend/Options.h"
#include "Frontend/Pragma/Reader.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace acccc {

/// What a directive's clauses say, in one instantiation.
struct ClauseMeaning {
  AttachedDirective Attached;
  /// The entries of a `tile` clause, for the outermost loop first.
  std::vector<std::int64_t> Tiles;
  /// The arrays in `cache`.
  std::vector<ClauseItem> Cached;
  /// What a region's `if` clause comes to, as an expression with no macros.
  std::string Condition;
  /// One for each clause that does nothing on the target.
  Remarks Notes;
};

/// Checks the types and constants in M's clauses, and interprets them. What
/// depends on a template's parameters is left for the instantiations. Usual is
/// the reading of sections for a directive that has none of its own.
ClauseMeaning interpretClauses(const Marker &M, Directive::Reading Usual,
                               const clang::ASTContext &Context,
                               const Options &Opts, Diagnoser &Diags);

} // namespace acccc

#endif
