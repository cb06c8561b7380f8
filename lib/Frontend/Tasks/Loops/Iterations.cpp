#include "Frontend/Tasks/Loops/Iterations.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

/// The counter of a level, after so many steps.
std::string counterAfter(unsigned Level, const std::string &Steps) {
  return formatv("(__typeof__(acccc_first{0}))(acccc_first{0} + (long)(({1}) * "
                 "(unsigned long)acccc_step{0}))",
                 Level, Steps);
}

/// The number of elements from the start of a level to its bound.
std::string distanceOf(const CountedLoop &Loop, unsigned Level) {
  const std::string First = "acccc_first" + llvm::utostr(Level);
  const std::string Bound = "acccc_bound" + llvm::utostr(Level);
  const auto Between = [&](const std::string &From,
                           const std::string &To) -> std::string {
    if (!Loop.Bound || !Loop.Counter->getType()
                            .getNonReferenceType()
                            ->isIntegralOrEnumerationType())
      return formatv("(unsigned long)({1} - {0})", From, To);
    const std::string Common =
        Loop.Bound->getType()->isIntegerType()
            ? formatv("__typeof__({0} + {1})", From, To).str()
            : "long";
    return formatv(
        "acccc_distance((long)({2}){0}, (long)({2}){1}, sizeof({2}))", From, To,
        Common);
  };
  return formatv("acccc_step{0} > 0 ? {1} : {2}", Level, Between(First, Bound),
                 Between(Bound, First));
}

int directionOf(StringRef Comparison) {
  return int(Comparison.starts_with("<")) - int(Comparison.starts_with(">"));
}

} // namespace

std::string IterationPrinter::textOf(const clang::Stmt *S) const {
  return Unit.Editor.textOf(S->getSourceRange());
}

std::string IterationPrinter::counterOf(unsigned Level) const {
  const CountedLoop &Loop = Nest.Loops[Level];
  return Loop.Bound ? Loop.Counter->getName().str()
                    : "acccc_place" + llvm::utostr(Level);
}

/// Declares a level's first value, bound and step.
std::string IterationPrinter::start(unsigned Level) const {
  const CountedLoop &Loop = Nest.Loops[Level];
  const auto Initially = [&](const clang::Stmt *Init) {
    return Init ? textOf(Init) + "; " : "";
  };
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(Loop.Loop))
    return formatv(
        "{1} auto &&acccc_range{0} = {2}; "
        "auto acccc_first{0} = acccc_ranges::beginOf(acccc_range{0}, 0); "
        "auto acccc_bound{0} = acccc_ranges::endOf(acccc_range{0}, 0); "
        "long acccc_step{0} = 1; ",
        Level, Initially(Range->getInit()),
        Unit.Editor.textOf(
            {Unit.Editor.next(Range->getColonLoc()).getLocation(),
             Unit.Editor.previous(Range->getRParenLoc()).getLocation()}));
  return formatv("{1} __auto_type acccc_first{0} = {2}; "
                 "__auto_type acccc_bound{0} = ((void)0, {3}); "
                 "long acccc_step{0} = {4}(long)({5}); ",
                 Level, Initially(cast<ForStmt>(Loop.Loop)->getInit()),
                 counterOf(Level), textOf(Loop.Bound),
                 Loop.Subtracts ? "-" : "",
                 Loop.Step ? textOf(Loop.Step) : "1");
}

/// The whole steps stay within the bound, so the user's own comparison can say
/// whether there is one more iteration. That serves `i < 2.5` too.
std::string IterationPrinter::countTrips(unsigned Level) const {
  const CountedLoop &Loop = Nest.Loops[Level];
  const StringRef Comparison = Loop.Bound ? Loop.Comparison : "!=";
  const std::string Trips = "acccc_trips" + llvm::utostr(Level);
  const std::string Distance =
      forEachInstance(Instances, Unit, [&](const TaskSite &Site) {
        return Trips + " = " + distanceOf(Site.Nest.Loops[Level], Level) + ";";
      });
  return formatv("unsigned long {1} = 0; "
                 "if (acccc_first{0} {2} acccc_bound{0}) {{ {3} "
                 "{1} = acccc_steps(&acccc_site, {1}, acccc_step{0}, {4}); "
                 "if ({5} {2} acccc_bound{0}) ++{1}; } ",
                 Level, Trips, Comparison, Distance, directionOf(Comparison),
                 counterAfter(Level, Trips));
}

TaskText IterationPrinter::counting() const {
  TaskText Text;
  std::string Entered = "1";
  for (unsigned Level = 0; Level < Nest.Collapsed; ++Level) {
    const std::string Trips = "acccc_trips" + llvm::utostr(Level);
    Text.Before += "{ " + start(Level) + countTrips(Level);
    Text.After.insert(0, "} ");
    if (Nest.Loops[Level].CounterOutlives)
      Text.After.insert(0,
                        formatv("if ({0}) {1} = {2}; ", Entered,
                                counterOf(Level), counterAfter(Level, Trips)));
    Entered += " && " + Trips;
  }
  return Text;
}

std::string IterationPrinter::total() const {
  std::string Product = "acccc_trips0";
  for (unsigned Level = 1; Level < Nest.Collapsed; ++Level)
    Product += " * acccc_trips" + llvm::utostr(Level);
  return Product;
}

std::vector<std::string> IterationPrinter::state() const {
  std::vector<std::string> Names = {"acccc_low", "acccc_high"};
  for (unsigned Level = 0; Level < Nest.Collapsed; ++Level)
    for (const char *Name : {"acccc_first", "acccc_step", "acccc_trips"})
      Names.push_back(Name + llvm::utostr(Level));
  return Names;
}

std::string IterationPrinter::declareCounter(unsigned Level) const {
  std::string Steps = "acccc_at";
  for (unsigned Inner = Level + 1; Inner < Nest.Collapsed; ++Inner)
    Steps += " / acccc_trips" + llvm::utostr(Inner);
  if (Level != 0)
    Steps += " % acccc_trips" + llvm::utostr(Level);
  return formatv("__auto_type {0} = {1}; ", counterOf(Level),
                 counterAfter(Level, Steps));
}

/// The variable of a range-based loop; else nothing.
std::string IterationPrinter::declareElement(unsigned Level) const {
  const auto *Range = dyn_cast<CXXForRangeStmt>(Nest.Loops[Level].Loop);
  if (!Range)
    return "";
  const SourceRange Declaration(
      Range->getLoopVarStmt()->getBeginLoc(),
      Unit.Editor.previous(Range->getColonLoc()).getLocation());
  return Unit.Editor.textOf(Declaration) + " = *" + counterOf(Level) + "; ";
}

/// A step that is written as a number stays visible to the vectoriser.
std::string IterationPrinter::advance(unsigned Level) const {
  const CountedLoop &Loop = Nest.Loops[Level];
  if (!Loop.Bound)
    return "++" + counterOf(Level);
  if (!Loop.Step || isa<IntegerLiteral>(Loop.Step->IgnoreParenImpCasts()))
    return textOf(cast<ForStmt>(Loop.Loop)->getInc());
  return formatv("{0} += acccc_step{1}", counterOf(Level), Level);
}

TaskText IterationPrinter::run(StringRef RowStart) const {
  const unsigned Last = Nest.Collapsed - 1;
  std::string Text = formatv(
      "{{ unsigned long acccc_at = acccc_low; while (acccc_at < acccc_high) {{ "
      "const unsigned long acccc_row = acccc_at, acccc_next = acccc_at - "
      "acccc_at % acccc_trips{0} + acccc_trips{0}, acccc_end = acccc_next < "
      "acccc_high ? acccc_next : acccc_high; {1} ",
      Last, RowStart);
  for (unsigned Level = 0; Level < Last; ++Level)
    Text += declareCounter(Level) + declareElement(Level) + "{ ";
  Text += declareCounter(Last);
  Text +=
      formatv("for (; acccc_at < acccc_end; ++acccc_at, (void)({0})) {{ {1}",
              advance(Last), declareElement(Last));
  for (const CountedLoop &Inner : llvm::drop_begin(Nest.Loops, Nest.Collapsed))
    if (Inner.CounterOutlives)
      Text += formatv("__typeof__({0}) {0}; ", Inner.Counter->getName());
  return {Text, std::string(Last + 3, '}')};
}

} // namespace acccc
