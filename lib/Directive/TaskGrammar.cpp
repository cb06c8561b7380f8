#include "Directive/Grammar.h"

namespace acccc {

using namespace part;

llvm::ArrayRef<DirectiveSpec> taskDirectiveTable() {
  constexpr auto OwnClause = [](llvm::StringLiteral Name, Parts Is) {
    return DirectiveSpec{.Name = Name, .Is = Is, .NameIsClause = true};
  };
  static constexpr auto Table = std::to_array<DirectiveSpec>({
      {"task", Task},
      {"target", Target},
      {"taskloop", TaskLoop},
      {"taskloop simd", TaskLoop},
      {"taskloop for", TaskLoop},
      {"task for", TaskLoop},
      {"for", For},
      {"for simd", For},
      {"parallel for", For},
      {"parallel for simd", For},
      {"taskiter", TaskIter},
      OwnClause("critical", Critical),
      {"atomic", TaskAtomic},
      {"taskwait", TaskWait},
      {"barrier", TaskWait},
      {"release", Release},
      OwnClause("register", Register),
      OwnClause("unregister", Register),
      OwnClause("assert", Assert),
      OwnClause("declare reduction", DeclareReduction),

      // OpenMP's, as they are in a team of one.
      {"parallel", Team | Group},
      {"parallel master", Team | Group},
      {"parallel sections", Team | Group},
      {"sections", Team | Group},
      {"single", Group},
      {"taskgroup", Group},
      {"section", Satisfied},
      {"master", Satisfied},
      {"masked", Satisfied},
      {"taskyield", Satisfied},
      OwnClause("flush", Flush),
      {"simd", Foreign},
      {"declare simd", Foreign},
      {"declare target", Foreign},
      {"end declare target", Foreign},
      {"declare variant", Foreign},
      {"begin declare variant", Foreign},
      {"end declare variant", Foreign},
      {"lint", Foreign},
  });
  return Table;
}

namespace {

using K = ClauseKind;
using A = Arguments;
using enum ClauseSpec::Flag;
constexpr Parts Ordered = MakesTasks | TaskIter | Release;
constexpr Parts Awaited = Ordered | TaskWait;
constexpr Parts Created = MakesTasks | TaskIter;
constexpr Parts Called = Task | Target;
constexpr Parts Placed = Called | TaskLoop;
constexpr Parts Chunked = TaskLoop | For;

constexpr auto Clauses = std::to_array<ClauseSpec>({
    // Dependences.
    {"in", K::In, A::TaskItems, Awaited},
    {"out", K::Out, A::TaskItems, Awaited},
    {"inout", K::InOut, A::TaskItems, Awaited},
    {"input", K::In, A::TaskItems, Awaited},
    {"output", K::Out, A::TaskItems, Awaited},
    {"on", K::InOut, A::TaskItems, TaskWait},
    {"concurrent", K::Concurrent, A::TaskItems, Ordered},
    {"inoutset", K::Concurrent, A::TaskItems, Ordered},
    {"commutative", K::Commutative, A::TaskItems, Ordered},
    {"mutexinoutset", K::Commutative, A::TaskItems, Ordered},
    {"reduction", K::Reduction, A::TaskReduction, Ordered},
    {"weakin", K::In, A::TaskItems, Ordered, Weak},
    {"weakout", K::Out, A::TaskItems, Ordered, Weak},
    {"weakinout", K::InOut, A::TaskItems, Ordered, Weak},
    {"weakconcurrent", K::Concurrent, A::TaskItems, Ordered, Weak},
    {"weakcommutative", K::Commutative, A::TaskItems, Ordered, Weak},
    {"weakreduction", K::Reduction, A::TaskReduction, Ordered, Weak},
    {"depend", K::InOut, A::Depend, Awaited},
    {"auto", K::Auto, A::None, Task | TaskLoop, Once},

    // Data sharing.
    {"shared", K::Shared, A::Expressions, Created},
    {"private", K::Private, A::Expressions, Created},
    {"firstprivate", K::FirstPrivate, A::Expressions, Created},
    {"lastprivate", K::LastPrivate, A::Expressions, Chunked},
    {"default", K::Default, A::Names, Created, Once,
     "shared none firstprivate private"},

    // When it runs.
    {"if", K::If, A::Condition, Created, Once},
    {"final", K::Final, A::Condition, Created, Once},
    {"priority", K::Priority, A::Integer, Created, Once},
    {"cost", K::Cost, A::Expressions, Created, Once},
    {"label", K::Label, A::Text, Created, Once},
    {"wait", K::Wait, A::None, Created, Once},
    {"onready", K::OnReady, A::Expressions, Task | TaskLoop, Once},
    {"tied", K::TaskHint, A::None, Created},
    {"untied", K::TaskHint, A::None, Created},
    {"mergeable", K::TaskHint, A::None, Created},
    {"noflush", K::NoFlush, A::None, TaskWait, Once},
    {"nowait", K::NoWait, A::None, For | Group, Once},

    // Where it runs.
    {"device", K::Device, A::Names, Placed, Once, "smp cuda"},
    {"copy_in", K::TaskCopyIn, A::TaskItems, Placed},
    {"copy_out", K::TaskCopyOut, A::TaskItems, Placed},
    {"copy_inout", K::TaskCopyInOut, A::TaskItems, Placed},
    {"copy_deps", K::CopyDeps, A::None, Placed},
    {"no_copy_deps", K::NoCopyDeps, A::None, Placed},
    {"implements", K::Implements, A::Names, Called, Once},
    {"ndrange", K::NdRange, A::Expressions, Called, Once},
    {"grid", K::Grid, A::Expressions, Called, Once},
    {"shmem", K::SharedMemory, A::Integer, Called, Once},
    {"register", K::Registered, A::TaskItems, Register, Once},
    {"unregister", K::Registered, A::TaskItems, Register, Once},

    // Loops.
    {"schedule", K::Schedule, A::Schedule, For, Once,
     "static dynamic guided runtime auto"},
    {"grainsize", K::GrainSize, A::Integer, TaskLoop, Once},
    {"chunksize", K::GrainSize, A::Integer, TaskLoop, Once},
    {"num_tasks", K::NumTasks, A::Integer, TaskLoop, Once},
    {"nogroup", K::NoWait, A::None, TaskLoop, Once},
    {"collapse", K::Collapse, A::Count, Chunked, Once},
    {"unroll", K::TaskHint, A::Integer, TaskIter, Once},
    {"update", K::TaskHint, A::None, TaskIter, Once},

    {"critical", K::Subject, A::Names, Critical, Optional | Once},
    {"assert", K::Subject, A::Names, Assert, Once},
    {"declare reduction", K::Subject, A::Text, DeclareReduction, Once},
    {"initializer", K::Subject, A::Text, DeclareReduction, Once},
    {"flush", K::Subject, A::Text, Flush, Optional | Once},
    {"read", K::AtomicForm, A::None, TaskAtomic, Once},
    {"write", K::AtomicForm, A::None, TaskAtomic, Once},
    {"update", K::AtomicForm, A::None, TaskAtomic, Once},
    {"capture", K::AtomicForm, A::None, TaskAtomic, Once},
    {"compare", K::AtomicForm, A::None, TaskAtomic, Once},
    {"seq_cst", K::MemoryOrder, A::None, TaskAtomic | Flush, Once},
    {"acq_rel", K::MemoryOrder, A::None, TaskAtomic | Flush, Once},
    {"acquire", K::MemoryOrder, A::None, TaskAtomic | Flush, Once},
    {"release", K::MemoryOrder, A::None, TaskAtomic | Flush, Once},
    {"relaxed", K::MemoryOrder, A::None, TaskAtomic, Once},

    // OpenMP's, which mean nothing where there is no team.
    {"num_threads", K::Ignored, A::Text, For | Team},
    {"proc_bind", K::Ignored, A::Text, For | Team},
    {"safelen", K::Ignored, A::Text, Chunked},
    {"simdlen", K::Ignored, A::Text, Chunked},
    {"aligned", K::Ignored, A::Text, Chunked},
    {"hint", K::Ignored, A::Text, Critical | TaskAtomic},
    {"if", K::Ignored, A::Text, Team},
    {"default", K::Ignored, A::Text, Team},
    {"shared", K::Ignored, A::Text, Team},
    {"reduction", K::Ignored, A::Text, Team},
    {"lastprivate", K::Ignored, A::Text, Team},
    {"private", K::Ignored, A::Text, Group},
    {"firstprivate", K::Ignored, A::Text, Group},
    {"copyprivate", K::Ignored, A::Text, Group},
});

} // namespace

llvm::ArrayRef<ClauseSpec> taskClauseTable() { return Clauses; }

} // namespace acccc
