#ifndef ACCCC_FRONTEND_ATTACHEDDIRECTIVE_H
#define ACCCC_FRONTEND_ATTACHEDDIRECTIVE_H

#include "Model/Loop.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Expr;
class Stmt;
} // namespace clang

namespace acccc {

/// A variable or array section in a clause, type-checked where it stands.
struct ClauseItem {
  struct Dimension {
    /// Null when it is left out: zero, and the declared extent.
    const clang::Expr *Start = nullptr;
    const clang::Expr *Limit = nullptr;
    /// Limit is the last index, not a length.
    bool IsInclusive = false;
  };
  std::string Name;
  const clang::Expr *Base = nullptr;
  std::vector<Dimension> Dimensions;
  /// In a reduction clause: `+`, `max` and so on.
  std::string Operator;
};

/// A directive that is checked and tied to its statement, in one instantiation.
struct AttachedDirective {
  clang::SourceLocation Where;
  Dialect Spelling = Dialect::Legacy;
  bool IsRegion = false;
  bool IsLoop = false;
  /// The statement that follows; itself a marker if another directive does.
  const clang::Stmt *Body = nullptr;
  LoopSchedule Schedule;
  /// From `vector_length` and `num_gangs`; 0 unless they are constants.
  std::int64_t VectorLength = 0;
  std::int64_t Gangs = 0;
  std::vector<ClauseItem> Data;
  std::vector<ClauseItem> Private;
  std::vector<ClauseItem> Reductions;
};

/// The directives of a translation unit. The first parse sees a directive as a
/// marker, `if (0 && ...) ; else Body`, which the second compile does not
/// have. So a walk of the tree goes from a marker straight to its Body.
struct DirectiveIndex {
  llvm::DenseMap<const clang::Stmt *, AttachedDirective> ByMarker;
  /// Loops that a `collapse` or `tile` clause further out covers.
  llvm::DenseMap<const clang::Stmt *, LoopSchedule> Covered;
  /// For a loop, what a `cache` clause on it, or directive in it, names.
  llvm::DenseMap<const clang::Stmt *, std::vector<const clang::Expr *>> Cached;

  const AttachedDirective *find(const clang::Stmt *Marker) const {
    const auto Found = ByMarker.find(Marker);
    return Found == ByMarker.end() ? nullptr : &Found->second;
  }
};

} // namespace acccc

#endif
