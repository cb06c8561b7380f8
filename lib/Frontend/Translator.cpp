#include "Frontend/Translator.h"

#include "Frontend/Advice/Adviser.h"
#include "Frontend/Compare/Calls.h"
#include "Frontend/Data/DataCalls.h"
#include "Frontend/Data/Defaults.h"
#include "Frontend/Data/Settings.h"
#include "Frontend/Gangs/Gangs.h"
#include "Frontend/Generator.h"
#include "Frontend/LooseC.h"
#include "Frontend/Notation/Notation.h"
#include "Frontend/Pragma/AtomicStatement.h"
#include "Frontend/Profile/Watching.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/Kernels/PlainCalls.h"
#include "Frontend/Tasks/Pipeline.h"
#include "Frontend/Tuning/Keywords.h"
#include "Frontend/Tuning/Loops.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace acccc {
namespace {

constexpr const char *Only64Bits = "code is generated for 64-bit targets only";

/// The model and the runtime count in 64 bits, and guards in 128.
bool canGenerateFor(const TargetInfo &Target) {
  constexpr unsigned Bits = IndexType.Bytes * 8;
  return Target.hasInt128Type() && Target.getLongWidth() == Bits &&
         Target.getPointerWidth(LangAS::Default) == Bits;
}

/// A function has one list of remarks, for its regions and its tasks.
void addFeedback(const TaskUnit &Tasks,
                 std::vector<SurveyedFunction> &Functions) {
  for (const auto &[Function, Said] : Tasks.Feedback) {
    const auto Found =
        std::ranges::find(Functions, Function, &SurveyedFunction::Declaration);
    if (Found == Functions.end())
      Functions.push_back({.Declaration = Function, .Feedback = Said});
    else
      llvm::append_range(Found->Feedback, Said);
  }
}

/// The steps that see each region, and finish once they have seen all.
struct RegionWork {
  RegionLowering Lowering;
  Splicer Calls;
  DataCalls Data;
  ModelStore Stored;
  Watching Watched;
  Adviser Advice;
};

} // namespace

class Translator::State {
public:
  State(CompilerInstance &CI, const Options &Opts, SourceEditor &Editor)
      : CI(CI), Opts(Opts), Editor(Editor), Diags(CI.getDiagnostics()),
        Reader(CI.getPreprocessor(), Diags, Opts.SectionsHaveLengths,
               Opts.OmpSs),
        Notation(CI.getPreprocessor(), Diags, Opts.ArrayNotation) {
    Editor.addWatcher([this](Token &T) { Reader.see(T); });
    Editor.addWatcher([this](Token &T) { Notation.see(T); });
    Editor.addWatcher([this](Token &T) {
      Tuning.see(T);
      Keywords.see(T);
    });
    if (!CI.getLangOpts().CPlusPlus)
      Editor.addWatcher([this](Token &T) { OldC.see(T); });
    allowOwnCudaKeywords(CI.getPreprocessor());
  }

  GeneratedText translate() {
    Reader.finish();
    if (!Opts.LinkedModels.empty())
      Code.compileAllLinked();
    else if (sawNotation())
      translateNotation();
    else
      translateDirectives();
    Generated.Host += OldC.declarations();
    Generated.Feedback.Warnings = Diags.warnings();
    return std::move(Generated);
  }

  bool sawDirective() const {
    return !Reader.pragmas().empty() || !Reader.taskPragmas().empty();
  }

  bool sawNotation() const { return Notation.sawNotation(); }

private:
  void translateNotation() {
    if (Diags.sawError())
      return;
    for (auto &[Function, Said] :
         lowerNotation({.Context = CI.getASTContext(),
                        .Tokens = Notation,
                        .Directives = Reader,
                        .Opts = Opts,
                        .VectorBytes = Code.machine().VectorBytes,
                        .Diags = Diags,
                        .Editor = Editor}))
      Code.report({.Declaration = Function, .Feedback = std::move(Said)});
  }

  void translateDirectives() {
    if (!Diags.sawError())
      Keywords.apply(Editor);
    if (!sawDirective() && !Opts.AutoRegions && Tuning.pragmas().empty() &&
        !mayHaveKernels(CI.getPreprocessor()))
      return;

    // Check every directive.
    ASTContext &Context = CI.getASTContext();
    Functions = survey(Context, Reader, Opts, Index, Diags);
    for (const SurveyedFunction &Function : Functions)
      for (const SurveyedRegion &Region : Function.Regions)
        checkDefaultNone(Region.Site, Index, Diags);
    const Gangs Constructs(Context, Index, Opts, Diags, Functions);
    TaskUnit Tasks{.Context = Context,
                   .Semantics = CI.getSema(),
                   .Reader = Reader,
                   .Opts = Opts,
                   .Index = Index,
                   .Diags = Diags,
                   .Editor = Editor};
    analyseTasks(Tasks);
    checkKernelCalls(Tasks);
    TuningUnit Tuned{.Context = Context,
                     .Directives = Reader,
                     .Pragmas = Tuning,
                     .Index = Index,
                     .Diags = Diags,
                     .Editor = Editor,
                     .Report = Generated.Feedback.Controls};
    attachTuning(Tuned);
    if (Diags.sawError()) {
      Generated = {};
      return;
    }

    // From here on the index is complete. Lower, plan and emit each region.
    RegionWork Work{.Lowering = {Context, Index, Opts},
                    .Calls = {Context, Index, Functions, Opts.offloads()},
                    .Data = {Context, Index, Opts, Diags},
                    .Stored = {Context, Opts, Generated.Feedback.Controls},
                    .Watched = {Opts, Index, Work.Calls},
                    .Advice = {Context, Index, Opts}};
    for (SurveyedFunction &Function : Functions)
      for (const SurveyedRegion &Region : Function.Regions)
        translateRegion(Region, Function, Work);

    // Edit the user's text.
    if (Opts.offloads())
      Generated.Host.insert(0, Work.Data.apply(Functions, Editor));
    else if (sawDirective() && !Generated.Host.empty())
      Generated.Host += "ACCCC_HOST_ONLY\n";
    Generated.Host += Work.Watched.finish();
    Generated.Host += writeSettings(Reader, Context, Diags, Editor);
    Generated.Host += Constructs.apply(Editor);
    Work.Calls.apply(Editor);
    writeAtomics(Index, Editor);
    writeTasks(Tasks);
    markControls(Tuned);
    Generated.Host += Tasks.Prelude;
    addFeedback(Tasks, Functions);
    if (canGenerateFor(CI.getTarget()))
      Work.Stored.addRoutines(Index, Reader, Work.Lowering, Editor, Functions);
    Generated.Host += Work.Stored.Text;

    // Tell the user.
    Work.Advice.advise(Functions, Reader);
    for (const SurveyedFunction &Function : Functions)
      Code.report(Function);
  }

  void attachTuning(TuningUnit &Tuned) {
    if (canGenerateFor(CI.getTarget()))
      return attachControls(Tuned, Functions);
    for (const PlacedTuning &P : Tuning.pragmas())
      Diags.warnIgnored(P.Tokens[0].getLocation(), "pragma", Only64Bits);
  }

  void translateRegion(const SurveyedRegion &Region, SurveyedFunction &Function,
                       RegionWork &Work) {
    if (!canGenerateFor(CI.getTarget()))
      return Diags.warnIgnored(Region.Site.Root->getBeginLoc(), "region",
                               Only64Bits);
    const size_t Known = Function.Feedback.size();
    LoweredRegion Lowered = Work.Lowering.lower(Region.Site, Function.Feedback);
    warnOfUncompared(Opts, Known, Function.Feedback);
    for (LoweredFragment &Fragment : Lowered.Fragments)
      if (Fragment.Open)
        Code.postpone(Fragment, Region, Function, Work.Calls, Work.Stored);
      else
        Code.compile(Fragment, Region, Function, Work.Calls);
    for (const InPlaceLoop &Loop : Lowered.InPlace)
      Work.Calls.addLoop(Function, Region, Loop);
    Work.Watched.addRegion(Function, Region, Lowered);
    if (Opts.offloads())
      Work.Data.addRegion(Function, Region, Lowered, Work.Calls);
    Work.Advice.addRegion(Function, Region.Site, std::move(Lowered));
  }

  CompilerInstance &CI;
  const Options &Opts;
  SourceEditor &Editor;
  Diagnoser Diags;
  PragmaReader Reader;
  NotationReader Notation;
  TuningReader Tuning{CI, Diags};
  IntelKeywords Keywords{CI.getPreprocessor()};
  LooseC OldC{CI, Diags};
  DirectiveIndex Index;
  std::vector<SurveyedFunction> Functions;
  GeneratedText Generated;
  Generator Code{CI, Opts, Diags, Generated};
};

Translator::Translator(CompilerInstance &CI, const Options &Opts,
                       SourceEditor &Editor)
    : Self(std::make_unique<State>(CI, Opts, Editor)) {}

Translator::~Translator() = default;

bool Translator::sawDirective() const { return Self->sawDirective(); }

bool Translator::sawNotation() const { return Self->sawNotation(); }

GeneratedText Translator::translate() { return Self->translate(); }

} // namespace acccc
