#include "Frontend/Tasks/Loops/Chunks.h"

#include "Frontend/Tasks/AccessCalls.h"
#include "Frontend/Tasks/Loops/Iterations.h"
#include "Frontend/Tasks/Loops/Variables.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

/// The last arguments of acccc_divide.
std::string divisionOf(const TaskSite &Site) {
  const Directive &D = Site.syntax();
  const auto Sized = [&](StringRef Manner, const Clause *C) -> std::string {
    const OperandId Size =
        C && !C->Values.empty() ? C->Values.front().Id : std::nullopt;
    return formatv("acccc_by_{0}, (long){1}", Manner,
                   Size ? D.codeOfOperand(*Size) : "0");
  };
  if (Site.Nest.IsOneChunk)
    return "acccc_by_count, 1";
  if (const Clause *Count = D.find(ClauseKind::NumTasks))
    return Sized("count", Count);
  const Clause *Schedule = D.find(ClauseKind::Schedule);
  if (!Schedule)
    return Sized("grain", D.find(ClauseKind::GrainSize));
  const StringRef Kind = Schedule->Words.front();
  if (Kind == "static")
    return Sized("grain", Schedule);
  if (Kind == "runtime")
    return Sized("environment", Schedule);
  return Sized(Kind == "guided" ? "remainder" : "small_grain", Schedule);
}

/// The dependences of `task for` hold for the loop as a whole.
bool isOneTask(const Directive &D) { return D.Spec->Name == "task for"; }

bool hasTemporaryRange(const CountedLoop &Loop) {
  const auto *Range = dyn_cast<CXXForRangeStmt>(Loop.Loop);
  return Range &&
         isa<MaterializeTemporaryExpr, ExprWithCleanups>(Range->getRangeInit());
}

bool waitsForChunks(const TaskSite &Site) {
  const Directive &D = Site.syntax();
  const bool IsAsked = (D.is(part::For) || D.Family == Sentinel::Omp) &&
                       !D.find(ClauseKind::NoWait) && !isOneTask(D);
  return IsAsked || llvm::any_of(Site.Nest.Loops, hasTemporaryRange);
}

class ChunkPrinter {
public:
  ChunkPrinter(TaskInstances Instances, TaskUnit &Unit)
      : Instances(Instances), First(*Instances.front()), Unit(Unit),
        Iterations(Instances, Unit) {}

  TaskText print() const {
    TaskExtras Extras{.FirstPrivate = Iterations.state()};
    Extras.Repeat = [&](const TaskSite &Site, const TaskAccess *Access,
                        const std::string &Calls) {
      return repeated(Calls, Access && movesEvenly(Site, *Access));
    };
    const TaskText Last = lastValues(Extras);
    const TaskText Task = chunkTask(Extras);
    const TaskText Counting = Iterations.counting();
    const TaskText Run = Iterations.run();
    const std::string Fence = isOneTask(First.syntax()) ? fence() : "";
    // A hint that the user gave the loop must still find one.
    const char *Start = First.Nest.HasHint
                            ? "for (int acccc_once = 0; !acccc_once++;) { "
                            : "{ ";
    return {
        Start + siteDeclaration(First, Unit) + Counting.Before + Last.Before +
            Fence +
            formatv("acccc_chunks acccc_all = acccc_divide(&acccc_site, {0}, "
                    "{1}); while (acccc_next_chunk(&acccc_all)) {{ unsigned "
                    "long acccc_low = acccc_all.acccc_low, acccc_high = "
                    "acccc_all.acccc_high; ",
                    Iterations.total(), divisionOf(First))
                .str() +
            Task.Before + Run.Before,
        Run.After + Last.After + Task.After + " } " + Fence +
            (waitsForChunks(First) ? "acccc_taskwait(); " : "") +
            Counting.After + "}"};
  }

private:
  /// Makes Calls for each iteration of the chunk.
  std::string repeated(const std::string &Calls, bool MovesEvenly) const {
    const TaskText Run =
        Iterations.run(MovesEvenly ? "acccc_gather_row(&acccc_runs);" : "");
    std::string Text = formatv("{{ acccc_gathering acccc_runs = {{{0}}; {1}",
                               NewTask, Run.Before);
    for (const CountedLoop &Inner :
         llvm::drop_begin(First.Nest.Loops, First.Nest.Collapsed))
      Text += Unit.Editor.textOf(Inner.Header);
    Text += "{ " + Calls + "} ";
    if (MovesEvenly)
      Text += "if (acccc_gather_ahead(&acccc_runs, acccc_at + 1 - acccc_row, "
              "acccc_end - acccc_at - 1)) { acccc_at = acccc_end; break; } ";
    return Text + Run.After + " acccc_gather_flush(&acccc_runs); } ";
  }

  /// The last chunk hands its copies of the `lastprivate` variables back.
  TaskText lastValues(TaskExtras &Extras) const {
    TaskText Text;
    for (const unsigned Id : lastPrivates(First)) {
      const std::string Name = First.syntax().codeOfOperand(Id);
      const std::string Target =
          Extras.FirstPrivate.emplace_back("acccc_last" + std::to_string(Id));
      Text.Before +=
          formatv("__auto_type {0} = __builtin_addressof{1}; ", Target, Name);
      const std::string Copy =
          forEachInstance(Instances, Unit, [&](const TaskSite &Site) {
            return formatv(Site.Operands[Id]->getType()->isArrayType()
                               ? "__builtin_memcpy({0}, {1}, sizeof {1});"
                               : "*{0} = {1};",
                           Target, Name)
                .str();
          });
      Text.After +=
          formatv(" if (acccc_high == {0}) {{ {1} }", Iterations.total(), Copy);
    }
    return Text;
  }

  static bool isWrittenByAll(const TaskAccess &Access) {
    return !Access.IsRepeated &&
           llvm::is_contained(
               {ClauseKind::Out, ClauseKind::InOut, ClauseKind::Commutative},
               Access.kind());
  }

  /// The chunks of one task write its data together.
  TaskText chunkTask(TaskExtras &Extras) const {
    if (!isOneTask(First.syntax()))
      return taskText(Instances, Unit, Extras);
    const Clause Together{
        .Spec = llvm::find_if(taskClauseTable(), [](const ClauseSpec &Row) {
          return Row.Kind == ClauseKind::Concurrent;
        })};
    std::deque<TaskSite> Chunks;
    std::vector<const TaskSite *> All;
    for (const TaskSite *Site : Instances) {
      All.push_back(&Chunks.emplace_back(*Site));
      for (TaskAccess &Access : Chunks.back().Accesses)
        if (isWrittenByAll(Access) && !Access.isWeak())
          Access.From = &Together;
    }
    return taskText(All, Unit, Extras);
  }

  /// An empty task, which keeps other `concurrent` ones away from those chunks.
  std::string fence() const {
    const std::string Calls =
        forEachInstance(Instances, Unit, [](const TaskSite &Site) {
          std::string Text;
          for (const TaskAccess &Access : Site.Accesses)
            if (isWrittenByAll(Access))
              Text += accessCall(Site, Access);
          return Text;
        });
    return formatv("{{ acccc_task *{0} = acccc_task_open(&acccc_site, 0, 0); "
                   "{1}acccc_task_capture_next({0}); _Pragma(\"omp task\") {{} "
                   "acccc_task_submit({0}); } ",
                   NewTask, Calls);
  }

  TaskInstances Instances;
  const TaskSite &First;
  TaskUnit &Unit;
  IterationPrinter Iterations;
};

} // namespace

void writeChunks(TaskInstances Instances, TaskUnit &Unit) {
  const TaskSite &Site = *Instances.front();
  const CountedNest &Nest = Site.Nest;
  Unit.Editor.useTasks("acccc/chunks.h");
  const TaskText Text = ChunkPrinter(Instances, Unit).print();
  const CountedLoop &Outer = Nest.Loops.front();
  Unit.Editor.replace(Outer.Header, Text.Before);
  for (const CountedLoop &Inner :
       ArrayRef(Nest.Loops).slice(1, Nest.Collapsed - 1))
    Unit.Editor.replace(Inner.Header, "");
  const bool EndsWithBody = Outer.Loop->getEndLoc() == Site.Body->getEndLoc();
  Unit.Editor.surround(Outer.Header.getBegin(),
                       Unit.Editor.throughSemicolon(
                           EndsWithBody ? Site.End : Outer.Loop->getEndLoc()),
                       "", Text.After);
}

} // namespace acccc
