#include "Frontend/Tasks/Kernels/Launch.h"

#include "clang/AST/ASTContext.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

constexpr std::int64_t MaxDimensions = 3;

const Clause *shapeOf(const Directive &D) {
  const Clause *Threads = D.find(ClauseKind::NdRange);
  return Threads ? Threads : D.find(ClauseKind::Grid);
}

unsigned idOf(const Clause::Value &Value) { return Value.Id.value_or(0); }

QualType elementOf(const clang::Expr &E) {
  const QualType Type = E.getType();
  return Type->isPointerType() || Type->isArrayType()
             ? QualType(Type->getPointeeOrArrayElementType(), 0)
             : QualType();
}

/// `ndrange(d, globals, locals)`
bool takesArrays(const TaskSite &Site, const Clause &Shape) {
  return Shape.Values.size() == 3 &&
         !elementOf(*Site.Operands[idOf(Shape.Values[1])]).isNull();
}

bool isNumber(QualType Type) {
  return !Type.isNull() &&
         (Type->isIntegralOrEnumerationType() || Type->isRealFloatingType());
}

class LaunchChecker {
public:
  LaunchChecker(const TaskSite &Site, TaskUnit &Unit)
      : Site(Site), D(Site.syntax()), Unit(Unit),
        Function(Site.Statement ? nullptr : Site.Function) {}

  void run() {
    const Clause *Shape = shapeOf(D);
    if (!Shape)
      return checkNoLaunch();
    if (Function)
      assumeKernel(*Function, Unit.Semantics.getPreprocessor());
    if (!Function || !isKernel(*Function))
      return fail(*Shape, "needs a kernel: it must stand before a '__global__' "
                          "function that a '.cu' file defines");
    checkDevice(*Shape);
    checkShape(*Shape);
  }

private:
  void fail(const Clause &C, const Twine &Problem) const {
    Unit.Diags.error(Site.Source->Places[C.Tokens.Begin],
                     "clause '" + C.Spec->Name + "' " + Problem);
  }

  void fail(const Clause::Value &Value, const Twine &Problem) const {
    const TokenRange Tokens = D.Operands[idOf(Value)].Tokens;
    Unit.Diags.error(Site.Source->Places[Tokens.Begin],
                     "'" + D.textOf(Tokens) + "' " + Problem);
  }

  const clang::Expr &operand(const Clause::Value &Value) const {
    return *Site.Operands[idOf(Value)];
  }

  void checkNoLaunch() const {
    if (Function && isKernel(*Function))
      Unit.Diags.error(Site.Source->where(),
                       "kernel '" + Function->getName() +
                           "' needs an 'ndrange' clause to be a task");
    else if (const Clause *Shared = D.find(ClauseKind::SharedMemory))
      fail(*Shared, "needs an 'ndrange' clause");
  }

  void checkDevice(const Clause &Shape) const {
    const Clause *Device = D.find(ClauseKind::Device);
    if (!Device || !llvm::is_contained(Device->Words, "cuda"))
      fail(Shape, "needs 'device(cuda)'");
    else if (llvm::is_contained(Device->Words, "smp"))
      fail(*Device, "cannot have 'smp' for a kernel; give the host a function "
                    "of its own, with 'implements'");
  }

  void checkShape(const Clause &Shape) const {
    const bool HasArrays = takesArrays(Site, Shape);
    const Clause::Value &First = Shape.Values.front();
    const std::optional<llvm::APSInt> Count =
        operand(First).getIntegerConstantExpr(Unit.Context);
    const bool IsValid =
        Count ? *Count >= 1 && *Count <= MaxDimensions
              : HasArrays &&
                    operand(First).getType()->isIntegralOrEnumerationType();
    if (!IsValid)
      return fail(First, "must be the number of dimensions: a constant from 1 "
                         "to 3");
    if (Count && !HasArrays &&
        Shape.Values.size() != 1 + (2 * Count->getZExtValue()))
      return fail(Shape, "needs a global and a local size for each dimension");
    for (const Clause::Value &Size : llvm::drop_begin(Shape.Values))
      if (HasArrays)
        checkArray(Size, Count);
      else if (!isNumber(operand(Size).getType()))
        fail(Size, "is not a number");
  }

  void checkArray(const Clause::Value &Sizes,
                  const std::optional<llvm::APSInt> &Count) const {
    const auto *Array =
        Unit.Context.getAsConstantArrayType(operand(Sizes).getType());
    if (!isNumber(elementOf(operand(Sizes))))
      fail(Sizes, "is not an array of numbers");
    else if (Array && Count && *Count > Array->getSExtSize())
      fail(Sizes, "has too few elements");
  }

  const TaskSite &Site;
  const Directive &D;
  TaskUnit &Unit;
  /// Null for an inline task.
  const FunctionDecl *Function;
};

StringRef ruleOf(const Directive &D, const Clause &Shape) {
  if (Shape.Spec->Kind == ClauseKind::Grid)
    return "acccc_counts_blocks";
  return D.Family == Sentinel::Omp ? "acccc_shrinks_blocks"
                                   : "acccc_counts_threads";
}

std::string sizesText(const TaskSite &Site, const std::string &Variable) {
  const Directive &D = Site.syntax();
  const Clause &Shape = *shapeOf(D);
  const auto Code = [&](size_t Position) {
    return D.codeOfOperand(idOf(Shape.Values[Position]));
  };
  const auto Axis = [&](const std::string &Global, const std::string &Local) {
    return formatv("acccc_config_add_axis(&{0}, &acccc_site, {1}, (long){2}, "
                   "(long){3}); ",
                   Variable, ruleOf(D, Shape), Global, Local)
        .str();
  };
  if (takesArrays(Site, Shape)) {
    const std::string Element = "[" + Variable + ".acccc_axes]";
    return formatv("{{ int acccc_left = acccc_config_rank(&acccc_site, "
                   "(long){0}); while (acccc_left--) {1}} ",
                   Code(0), Axis(Code(1) + Element, Code(2) + Element));
  }
  std::string Text;
  const size_t Count = Shape.Values.size() / 2;
  for (size_t Position = 1; Position <= Count; ++Position)
    Text += Axis(Code(Position), Code(Position + Count));
  return Text;
}

} // namespace

void checkLaunch(const TaskSite &Site, TaskUnit &Unit) {
  LaunchChecker(Site, Unit).run();
}

KernelLaunch launchText(const TaskSite &Site, const std::string &Variable,
                        TaskUnit &Unit) {
  Unit.Editor.useTasks("acccc/launch_config.h");
  const Clause *Shared = Site.syntax().find(ClauseKind::SharedMemory);
  const StringRef Calls =
      Unit.Opts.Sim ? "acccc_calls_of_sim()" : "acccc_calls_of_cuda()";
  const std::string Common =
      formatv("(&{0}, &acccc_site, {1})", Variable, Calls);
  KernelLaunch Launch{
      .Setup =
          formatv("acccc_config {0} = acccc_config_open(&acccc_site, "
                  "(long){1}); {2}",
                  Variable, Shared ? Site.syntax().argumentOf(*Shared) : "0",
                  sizesText(Site, Variable)),
      .Before =
          formatv("if (acccc_config_begin(&{0}, {1})) {{ ", Variable, Calls),
      .After = "acccc_config_end" + Common + "; } "};
  if (Unit.Context.getLangOpts().CUDA)
    Launch.Configuration = formatv(
        "<<<{0}.acccc_grid.acccc_as< ::dim3>(), {0}.acccc_block.acccc_as< "
        "::dim3>(), "
        "{0}.acccc_shared_bytes, (::cudaStream_t)acccc_task_stream()>>>",
        Variable);
  else
    Launch.Before += "acccc_config_push" + Common + "; ";
  return Launch;
}

} // namespace acccc
