#ifndef ACCCC_FRONTEND_PRAGMA_DATASCOPES_H
#define ACCCC_FRONTEND_PRAGMA_DATASCOPES_H

#include "Frontend/Pragma/Survey.h"

namespace acccc {

/// Follows the survey of one body: which data directives are open, and whether
/// anything there rules out holding data on a device.
class DataScopes {
public:
  using Node = const clang::Stmt *;

  /// A data construct or a declarative stays open until closeFrom().
  void add(Node Marker, const Directive &D);
  /// Outermost first.
  const std::vector<Node> &open() const { return Open; }
  void closeFrom(size_t Depth);
  /// How the innermost open directive reads its sections.
  Directive::Reading readingOr(Directive::Reading Otherwise) const {
    return Readings.empty() ? Otherwise : Readings.back();
  }

  /// A construct that was meant for a device, and is ignored.
  void addHostConstruct(Node Marker) { HostConstructs.push_back(Marker); }
  /// Call it for every statement.
  void noteJumps(Node S, bool InRegion);

  void finish(const clang::ASTContext &Context, const PragmaReader &Reader,
              DirectiveIndex &Index, SurveyedFunction &Out) const;

private:
  /// A jump that would bypass the opening or closing of a scope, or null.
  Node findWildJump() const;

  std::vector<Node> Open;
  std::vector<Directive::Reading> Readings;
  std::vector<Node> Directives;
  std::vector<Node> HostConstructs;
  /// What is open at each label, and at each jump to one.
  llvm::DenseMap<Node, std::vector<Node>> Labels;
  std::vector<std::pair<Node, std::vector<Node>>> Jumps;
  Node ComputedJump = nullptr;
};

/// The reading of sections that all constructs of the unit agree on, or else
/// lengths.
Directive::Reading usualReading(const PragmaReader &Reader);

/// Rules out holding data if some directive cannot be followed as it is meant.
void checkForUnsupportedData(const clang::ASTContext &Context,
                             const PragmaReader &Reader, DirectiveIndex &Index);

} // namespace acccc

#endif
