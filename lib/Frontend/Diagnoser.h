#ifndef ACCCC_FRONTEND_DIAGNOSER_H
#define ACCCC_FRONTEND_DIAGNOSER_H

#include "Feedback/Remark.h"

#include "clang/Basic/Diagnostic.h"

#include <set>

namespace acccc {

/// Gives Clang's diagnostics each message once, however many instantiations of
/// a template lead to it.
class Diagnoser {
public:
  explicit Diagnoser(clang::DiagnosticsEngine &Diags) : Diags(Diags) {}

  void error(clang::SourceLocation Where, const llvm::Twine &Message,
             const clang::FixItHint &Fix = {});
  /// Warnings belong to the group -Wopenacc. R's children become notes, and
  /// its fixes hints.
  void warn(const Remark &R, const clang::FixItHint &Fix = {});
  /// Those on the clauses of a task have a group of their own,
  /// -Wopenmp-clauses.
  void warnOfClause(const Remark &R, const clang::FixItHint &Fix);
  bool warnsOfClauses(clang::SourceLocation Where) const;
  void warnIgnored(clang::SourceLocation Where, llvm::StringRef What,
                   const llvm::Twine &Why);

  /// Warnings that -Werror makes errors do not count: the tree is sound.
  bool sawError() const { return Diags.hasUncompilableErrorOccurred(); }

  /// The warnings so far, with their fix-its.
  const Remarks &warnings() const { return Warned; }

private:
  void reportWarning(unsigned Id, const Remark &R, const clang::FixItHint &Fix);
  /// Gives false if it has been said before.
  bool report(unsigned Id, clang::SourceLocation Where,
              const std::string &Message,
              llvm::ArrayRef<clang::FixItHint> Fixes);

  clang::DiagnosticsEngine &Diags;
  std::set<std::pair<clang::SourceLocation, std::string>> Said;
  Remarks Warned;
};

} // namespace acccc

#endif
