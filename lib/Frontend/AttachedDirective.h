#ifndef ACCCC_FRONTEND_ATTACHEDDIRECTIVE_H
#define ACCCC_FRONTEND_ATTACHEDDIRECTIVE_H

#include "Directive/Directive.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Decl;
class Expr;
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace acccc {

struct AtomicStatement;
struct Pragma;

/// With a device as the target, the variable that holds a region's `if`.
constexpr llvm::StringLiteral RegionCondition = "acccc_chosen";

/// Counts the gangs of a construct that runs once for each.
constexpr llvm::StringLiteral GangCounter = "acccc_gang";

/// A variable or array section in a clause, type-checked where it stands.
struct ClauseItem {
  struct Dimension {
    /// Null when it is left out: zero, and the declared extent.
    const clang::Expr *Start = nullptr;
    const clang::Expr *Limit = nullptr;
    /// Limit is the last index, not a length.
    bool IsInclusive = false;
  };
  /// How much memory a data clause stands for.
  enum Extent : std::uint8_t {
    /// A scalar, or an object with no array in it.
    None,
    /// A pointer or container with no bounds to rely on.
    Unknown,
    Known,
  };

  std::string Name;
  const clang::Expr *Base = nullptr;
  std::vector<Dimension> Dimensions;
  /// In a reduction clause: `+`, `max` and so on.
  std::string Operator;
  const Clause *From = nullptr;
  const Item *Syntax = nullptr;
  Extent Size = None;

  ClauseKind action() const { return From->Spec->Kind; }
  /// Whether the clause has the memory on the device while its construct runs.
  bool isHeld() const {
    const bool NeedsBounds = action() != ClauseKind::Present &&
                             action() != ClauseKind::DevicePointer;
    return holdsData(action()) && Size >= (NeedsBounds ? Known : Unknown);
  }
};

/// A directive that is checked and tied to its statement, in one instantiation.
struct AttachedDirective {
  clang::SourceLocation Where;
  /// Null if the directive is ignored.
  const Pragma *Source = nullptr;
  std::vector<const clang::Expr *> Operands;
  Dialect Spelling = Dialect::Legacy;
  bool IsRegion = false;
  bool IsLoop = false;
  /// A `loop` outside any region: it counts where its function is called in
  /// one.
  bool IsOrphan = false;
  /// With a device as the target: it is a data construct or a declarative.
  bool Holds = false;
  /// Likewise: it moves data, or waits, with an effect that outlasts it.
  bool Moves = false;
  /// The second bound of its sections is the last index.
  bool HasLastIndices = false;
  /// The statement that follows; itself a marker if another directive does.
  const clang::Stmt *Body = nullptr;
  /// For `atomic`: the parts of that statement.
  std::shared_ptr<const AtomicStatement> Atomic;
  LoopSchedule Schedule;
  /// From `vector_length` and `num_gangs`; 0 unless they are constants.
  std::int64_t VectorLength = 0;
  std::int64_t Gangs = 0;
  std::vector<ClauseItem> Data;
  std::vector<ClauseItem> Private;
  std::vector<ClauseItem> Reductions;
  /// `private` and `firstprivate` on `parallel` or `serial` itself.
  std::vector<ClauseItem> Own;
  /// The variables of which such a construct changes only a copy.
  std::vector<const clang::VarDecl *> Copied;
  /// A construct's body runs once for each gang, and of those runs only the
  /// first enters a loop that gangs share.
  bool RunsPerGang = false;
  bool IsForFirstGang = false;
};

/// What a `routine` directive says of its function.
struct RoutineDirective {
  /// In rising order; the last three are `gang(dim:n)`.
  enum Level : std::uint8_t { Seq, Vector, Worker, Gang, Gang2, Gang3 };

  const Pragma *Source = nullptr;
  Level Uses = Seq;
  bool IsNoHost = false;
  /// What `bind` has a device call instead: a function that this unit declares,
  /// or else a symbol.
  const clang::FunctionDecl *Bound = nullptr;
  std::string BoundSymbol;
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
  /// What the tuning pragmas before a loop ask for.
  llvm::DenseMap<const clang::Stmt *, std::vector<LoopControl>> Controls;
  /// With a device as the target: the data directives that have no body, by
  /// their markers, and those outside functions.
  llvm::DenseMap<const clang::Stmt *, AttachedDirective> Standalone;
  std::vector<AttachedDirective> FileScope;
  /// The local scalars that a data clause may hold on a device. Regions reach
  /// them as memory.
  llvm::DenseSet<const clang::Decl *> HeldScalars;
  /// If not empty, why no directive of this unit may put data on a device.
  std::string WhyNothingIsHeld;
  /// See routineOf().
  llvm::DenseMap<const clang::FunctionDecl *, RoutineDirective> Routines;
  /// The markers of OmpSs directives. find() does not know them: each is an
  /// `if` that evaluates its clauses and that no fragment can express.
  llvm::DenseMap<const clang::Stmt *, const Directive *> TaskMarkers;
  /// The calls that create tasks, and so must not be inlined.
  llvm::DenseSet<const clang::Stmt *> TaskCalls;

  /// Like find(), for directives with or without a body.
  const AttachedDirective *findAny(const clang::Stmt *Marker) const {
    const auto Found = Standalone.find(Marker);
    return Found == Standalone.end() ? find(Marker) : &Found->second;
  }
  const AttachedDirective *find(const clang::Stmt *Marker) const {
    const auto Found = ByMarker.find(Marker);
    return Found == ByMarker.end() ? nullptr : &Found->second;
  }
};

} // namespace acccc

#endif
