#ifndef ACCCC_FRONTEND_TUNING_REPORT_H
#define ACCCC_FRONTEND_TUNING_REPORT_H

#include "Feedback/Remark.h"
#include "Model/Stmt.h"
#include "Passes/Tuning/Passes.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace acccc {

/// Tells what became of the tuning pragmas, once their loops are compiled.
class ControlReport {
public:
  struct Site {
    LoopControl::Request Kind;
    std::string Text;
    /// The place for a caret.
    std::uint32_t Handle = 0;
    bool Asserts = false;
  };
  /// By LoopControl::Site.
  std::vector<Site> Sites;

  /// Stands for the remark on this request until complete() is called.
  Remark pending(const LoopControl &Control, SourceSpan Loop) const;
  /// Says of the pragmas in Body that its kernels do without them.
  void noteKernels(const Block &Body, Remarks &Out) const;
  /// Warns that a stored model does without the pragmas in Body. They are
  /// carried out by the compile that read them.
  void warnOfStored(const Block &Body, const char *Why, Remarks &Out) const;
  /// The same for a region, whose own loops are then only a fallback.
  void noteLinked(const Block &Body, Remarks &Out);

  void watch(clang::CompilerInvocation &Invocation);
  /// Warns of the requests that had no effect. Call it between source files.
  void diagnose(clang::CompilerInstance &CI) const;
  /// Fills the pending remarks in, and drops those on code that is not there.
  void complete(Remarks &All) const;

private:
  const ControlOutcome *outcomeOf(unsigned Site) const;

  ControlOutcomes Outcomes;
};

} // namespace acccc

#endif
