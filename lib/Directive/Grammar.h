#ifndef ACCCC_DIRECTIVE_GRAMMAR_H
#define ACCCC_DIRECTIVE_GRAMMAR_H

#include "Model/Loop.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace acccc {

/// A set of the parts that directives are made of. A combined directive has
/// two, and takes the clauses of both.
using Parts = std::uint16_t;

namespace part {
constexpr Parts Kernels = 1U << 0U;
/// `parallel` and `serial`, where the user and not the compiler decides.
constexpr Parts Parallel = 1U << 1U;
constexpr Parts Loop = 1U << 2U;
constexpr Parts Data = 1U << 3U;
constexpr Parts EnterData = 1U << 4U;
constexpr Parts ExitData = 1U << 5U;
constexpr Parts Update = 1U << 6U;
constexpr Parts Declare = 1U << 7U;
constexpr Parts Cache = 1U << 8U;
constexpr Parts Wait = 1U << 9U;
constexpr Parts HostData = 1U << 10U;
constexpr Parts Atomic = 1U << 11U;
constexpr Parts Routine = 1U << 12U;
constexpr Parts Setting = 1U << 13U;
constexpr Parts Compare = 1U << 14U;

constexpr Parts Compute = Kernels | Parallel;
/// Those that apply to the statement that follows.
constexpr Parts Construct = Compute | Loop | Data | HostData | Atomic;
/// Those that change what is on a device, at one point and for good.
constexpr Parts Executable = EnterData | ExitData | Update | Wait;
/// Those that say nothing without a clause.
constexpr Parts NeedsClause =
    EnterData | ExitData | Update | Declare | HostData;
} // namespace part

struct DirectiveSpec {
  /// Words with a space between them.
  llvm::StringLiteral Name;
  Parts Is;
  Dialect Spelling;
  /// The name is also its first clause, as in `cache(a)`.
  bool NameIsClause = false;
};

enum class ClauseKind : std::uint8_t {
  // These hold memory on a device, or rely on its being there.
  Copy,
  CopyIn,
  CopyOut,
  Create,
  Present,
  DevicePointer,
  // These name memory too, but do not say that it is on a device.
  NoCreate,
  Delete,
  UpdateDevice,
  UpdateHost,
  Attach,
  /// Names memory that needs nothing done, on any target.
  Unmoved,

  Async,
  Wait,
  Default,
  Finalize,
  IfPresent,
  Private,
  Reduction,
  If,
  Host,
  Parallel,
  Gang,
  Worker,
  Vector,
  Seq,
  Auto,
  Independent,
  Unroll,
  Kernel,
  Collapse,
  Tile,
  DeviceType,
  Cache,
  NumGangs,
  VectorLength,
  /// Changes nothing in the generated code.
  DeviceHint,
};

constexpr bool holdsData(ClauseKind Kind) {
  return Kind <= ClauseKind::DevicePointer;
}
constexpr bool namesData(ClauseKind Kind) {
  return Kind <= ClauseKind::Unmoved;
}
constexpr bool updatesData(ClauseKind Kind) {
  return Kind == ClauseKind::UpdateDevice || Kind == ClauseKind::UpdateHost;
}

/// What stands in a clause's parentheses.
enum class Arguments : std::uint8_t {
  None,
  /// Variables and array sections.
  Sections,
  /// An operator, a colon, and sections.
  Reduction,
  Condition,
  Integer,
  Integers,
  /// An integer that the planner can use if it is a constant.
  Width,
  /// A positive constant.
  Count,
  /// Each a Width or `*`.
  Sizes,
  /// Words that are no variables.
  Names,
};

struct ClauseSpec {
  enum Flag : std::uint8_t {
    /// The parentheses may be left out.
    Optional = 1U << 0U,
    /// A directive has it at most once for each device type.
    Once = 1U << 1U,
    /// The PGI Accelerator model lacks it.
    OpenACCOnly = 1U << 2U,
  };

  llvm::StringLiteral Name;
  ClauseKind Kind;
  Arguments Takes;
  Parts On;
  std::uint8_t Flags = 0;
  /// The labels, such as `readonly:`, that may precede an argument. For Names,
  /// the names allowed; empty allows all.
  llvm::StringLiteral Words = "";

  bool has(Flag F) const { return (Flags & F) != 0; }
};

llvm::ArrayRef<DirectiveSpec> directiveTable();
/// A name may have several rows, for different directives.
llvm::ArrayRef<ClauseSpec> clauseTable();

} // namespace acccc

#endif
