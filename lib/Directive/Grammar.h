#ifndef ACCCC_DIRECTIVE_GRAMMAR_H
#define ACCCC_DIRECTIVE_GRAMMAR_H

#include "Model/Loop.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace acccc {

/// A set of the parts that directives are made of. A combined directive has
/// two, and takes the clauses of both.
using Parts = std::uint64_t;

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
/// These tell apart the directives that are Parallel, or Setting.
constexpr Parts Serial = 1ULL << 32U;
constexpr Parts Init = 1ULL << 33U;
constexpr Parts Shutdown = 1ULL << 34U;
constexpr Parts Set = 1ULL << 35U;

constexpr Parts Compute = Kernels | Parallel;
/// Those that apply to the statement that follows.
constexpr Parts Construct = Compute | Loop | Data | HostData | Atomic;
/// Those that change what is on a device, at one point and for good.
constexpr Parts Executable = EnterData | ExitData | Update | Wait;
/// Those that say nothing without a clause.
constexpr Parts NeedsClause =
    EnterData | ExitData | Update | Declare | HostData;

// The rest belong to OmpSs and OmpSs-2.
constexpr Parts Task = 1ULL << 15U;
constexpr Parts TaskLoop = 1ULL << 16U;
/// `for`, whose chunks become tasks.
constexpr Parts For = 1ULL << 17U;
constexpr Parts TaskIter = 1ULL << 18U;
constexpr Parts Critical = 1ULL << 19U;
constexpr Parts TaskAtomic = 1ULL << 20U;
/// OpenMP's `parallel` and `sections`, whose statement one thread runs.
constexpr Parts Team = 1ULL << 21U;
/// A statement with a `taskwait` at its end.
constexpr Parts Group = 1ULL << 22U;
constexpr Parts TaskWait = 1ULL << 23U;
constexpr Parts Release = 1ULL << 24U;
constexpr Parts Register = 1ULL << 25U;
constexpr Parts Flush = 1ULL << 26U;
/// Its clauses join those of the `task` that follows.
constexpr Parts Target = 1ULL << 27U;
constexpr Parts Assert = 1ULL << 28U;
constexpr Parts DeclareReduction = 1ULL << 29U;
/// Holds already, as `master` does where one thread runs the program.
constexpr Parts Satisfied = 1ULL << 30U;
/// OpenMP has it, OmpSs does not, and a program is right without it.
constexpr Parts Foreign = 1ULL << 31U;

constexpr Parts MakesTasks = Task | TaskLoop | For;
/// Those that apply to the statement that follows.
constexpr Parts TaskConstruct =
    MakesTasks | TaskIter | Critical | TaskAtomic | Team | Group;
/// Those that are a statement themselves.
constexpr Parts TaskStatement = TaskWait | Release | Register | Flush;
} // namespace part

/// The word after `#pragma`.
enum class Sentinel : std::uint8_t { Acc, Omp, Oss };

struct DirectiveSpec {
  /// Words with a space between them.
  llvm::StringLiteral Name;
  Parts Is;
  Dialect Spelling = Dialect::OpenACC;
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
  Detach,
  UseDevice,
  Link,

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
  NumWorkers,
  Self,
  DeviceNum,
  DefaultAsync,
  Routine,
  Bind,
  NoHost,
  /// Changes nothing in the generated code.
  DeviceHint,

  // The dependences of a task, with Reduction.
  In,
  Out,
  InOut,
  Concurrent,
  Commutative,
  // What a task needs on its device.
  TaskCopyIn,
  TaskCopyOut,
  TaskCopyInOut,
  CopyDeps,
  NoCopyDeps,
  Registered,
  // Data sharing, with Private and Default.
  Shared,
  FirstPrivate,
  LastPrivate,

  Priority,
  Label,
  Final,
  Cost,
  OnReady,
  NoFlush,
  NoWait,
  Device,
  Implements,
  NdRange,
  Grid,
  SharedMemory,
  Schedule,
  GrainSize,
  NumTasks,
  /// What a directive's own parentheses hold, as in `critical(name)`.
  Subject,
  AtomicForm,
  MemoryOrder,
  /// Asks for what holds anyway, as `tied` does.
  TaskHint,
  /// OpenMP has it, and here it gets a warning.
  Ignored,
};

constexpr bool ordersTasks(ClauseKind Kind) {
  return Kind == ClauseKind::Reduction ||
         (Kind >= ClauseKind::In && Kind <= ClauseKind::Commutative);
}

constexpr bool holdsData(ClauseKind Kind) {
  return Kind <= ClauseKind::DevicePointer;
}
constexpr bool namesData(ClauseKind Kind) { return Kind <= ClauseKind::Link; }
constexpr bool updatesData(ClauseKind Kind) {
  return Kind == ClauseKind::UpdateDevice || Kind == ClauseKind::UpdateHost;
}

/// With a space between them.
constexpr llvm::StringLiteral ReductionOperators = "+ - * max min & | ^ && ||";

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
  /// The items of a task: lvalues, shapes, sections and multidependences.
  TaskItems,
  /// An operator or a declared name, a colon, and the items of a task.
  TaskReduction,
  /// `in: items`. The parser gives the clause the row that the label names.
  Depend,
  /// Expressions of any type.
  Expressions,
  /// A kind, which loses its modifiers and prefix, and perhaps a chunk size.
  Schedule,
  /// Any tokens.
  Text,
};

struct ClauseSpec {
  enum Flag : std::uint8_t {
    /// The parentheses may be left out.
    Optional = 1U << 0U,
    /// A directive has it at most once for each device type.
    Once = 1U << 1U,
    /// The PGI Accelerator model lacks it.
    OpenACCOnly = 1U << 2U,
    /// Only the task's children touch the data.
    Weak = 1U << 3U,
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
/// Both generations of OmpSs share these two.
llvm::ArrayRef<DirectiveSpec> taskDirectiveTable();
llvm::ArrayRef<ClauseSpec> taskClauseTable();

} // namespace acccc

#endif
