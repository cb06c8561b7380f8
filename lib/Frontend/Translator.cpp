#include "Frontend/Translator.h"

#include "Emit/Cuda.h"
#include "Emit/Multicore.h"
#include "Feedback/Minfo.h"
#include "Frontend/Advice/Adviser.h"
#include "Frontend/Compare/Calls.h"
#include "Frontend/Data/DataCalls.h"
#include "Frontend/Data/Defaults.h"
#include "Frontend/Data/Settings.h"
#include "Frontend/Gangs/Gangs.h"
#include "Frontend/Notation/Notation.h"
#include "Frontend/Pragma/AtomicStatement.h"
#include "Frontend/Profile/Watching.h"
#include "Frontend/Routines/Store.h"
#include "Frontend/Splicer.h"
#include "Frontend/TargetMachine.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/Kernels/PlainCalls.h"
#include "Frontend/Tasks/Pipeline.h"
#include "Frontend/Tuning/Keywords.h"
#include "Frontend/Tuning/Loops.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

/// The model and the runtime count in 64 bits, and guards in 128.
bool canGenerateFor(const TargetInfo &Target) {
  constexpr unsigned Bits = IndexType.Bytes * 8;
  return Target.hasInt128Type() && Target.getLongWidth() == Bits &&
         Target.getPointerWidth(LangAS::Default) == Bits;
}

/// C++ functions get their signature, with the arguments of templates.
std::string titleOf(const FunctionDecl *Function) {
  if (!Function)
    return "<file scope>";
  if (!Function->getLangOpts().CPlusPlus || Function->isMain())
    return Function->getNameAsString();
  PrintingPolicy Policy = Function->getASTContext().getPrintingPolicy();
  std::string Title;
  llvm::raw_string_ostream OS(Title);
  const auto *Parent =
      dyn_cast_or_null<FunctionDecl>(Function->getParentFunctionOrMethod());
  if (Parent && isLambdaCallOperator(Function))
    OS << titleOf(Parent) << "::[lambda]";
  else
    Function->getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  OS << '(';
  llvm::interleaveComma(Function->parameters(), OS, [&](const ParmVarDecl *P) {
    P->getType().getCanonicalType().print(OS, Policy);
  });
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  const bool IsConst =
      Method && Method->isConst() && !isLambdaCallOperator(Function);
  OS << (IsConst ? ") const" : ")");
  return Title;
}

IncludeLines includeLinesOf(const Remarks &All, const SourceManager &SM) {
  IncludeLines Lines;
  for (const Remark &R : All) {
    PresumedLoc Place =
        SM.getPresumedLoc(SourceLocation::getFromRawEncoding(R.Where.Handle));
    while (Place.isValid() && Place.getIncludeLoc().isValid()) {
      Place = SM.getPresumedLoc(Place.getIncludeLoc());
      Lines[R.Where.File] = Place.getLine();
    }
  }
  return Lines;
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
    allowOwnCudaKeywords(CI.getPreprocessor());
  }

  GeneratedText translate() {
    Reader.finish();
    if (!Opts.LinkedModels.empty())
      return translateLinked();
    if (sawNotation())
      return translateNotation();
    if (!Diags.sawError())
      Keywords.apply(Editor);
    if (!sawDirective() && !Opts.AutoRegions && Tuning.pragmas().empty() &&
        !mayHaveKernels(CI.getPreprocessor()))
      return {};
    ASTContext &Context = CI.getASTContext();
    DirectiveIndex Index;
    std::vector<SurveyedFunction> Functions =
        survey(Context, Reader, Opts, Index, Diags);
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
    if (canGenerateFor(CI.getTarget()))
      attachControls(Tuned, Functions);
    else
      for (const PlacedTuning &P : Tuning.pragmas())
        Diags.warnIgnored(P.Tokens[0].getLocation(), "pragma",
                          "code is generated for 64-bit targets only");
    if (Diags.sawError())
      return {};

    RegionLowering Lowering(Context, Index, Opts);
    Splicer Calls(Context, Index, Functions, Opts.offloads());
    DataCalls Data(Context, Index, Opts, Diags);
    ModelStore Stored(Context, Opts);
    Watching Watched(Opts, Index, Calls);
    Adviser Advice(Context, Index, Opts);
    for (SurveyedFunction &Function : Functions)
      for (const SurveyedRegion &Region : Function.Regions) {
        if (!canGenerateFor(CI.getTarget())) {
          Diags.warnIgnored(Region.Site.Root->getBeginLoc(), "region",
                            "code is generated for 64-bit targets only");
          continue;
        }
        const size_t Known = Function.Feedback.size();
        LoweredRegion Lowered = Lowering.lower(Region.Site, Function.Feedback);
        warnOfUncompared(Opts, Known, Function.Feedback);
        for (LoweredFragment &Fragment : Lowered.Fragments)
          if (Fragment.Open)
            postpone(Fragment, Region, Function, Calls, Stored);
          else
            compile(Fragment, Region, Function, Calls);
        for (const InPlaceLoop &Loop : Lowered.InPlace)
          Calls.addLoop(Function, Region, Loop);
        Watched.addRegion(Function, Region, Lowered);
        if (Opts.offloads())
          Data.addRegion(Function, Region, Lowered, Calls);
        Advice.addRegion(Function, Region.Site, std::move(Lowered));
      }
    if (Opts.offloads())
      Generated.Host.insert(0, Data.apply(Functions, Editor));
    else if (sawDirective() && !Generated.Host.empty())
      Generated.Host += "ACCCC_HOST_ONLY\n";
    Generated.Host += Watched.finish();
    Generated.Host += writeSettings(Reader, Context, Diags, Editor);
    Generated.Host += Constructs.apply(Editor);
    Calls.apply(Editor);
    writeAtomics(Index, Editor);
    writeTasks(Tasks);
    markControls(Tuned);
    Generated.Host += Tasks.Prelude;
    addFeedback(Tasks, Functions);
    if (canGenerateFor(CI.getTarget()))
      Stored.addRoutines(Index, Reader, Lowering, Editor, Functions);
    Generated.Host += Stored.Text;
    Advice.advise(Functions, Reader);
    for (const SurveyedFunction &Function : Functions)
      report(Function);
    return std::move(Generated);
  }

  bool sawDirective() const {
    return !Reader.pragmas().empty() || !Reader.taskPragmas().empty();
  }

  bool sawNotation() const { return Notation.sawNotation(); }

  const Remarks &warnings() const { return Diags.warnings(); }

private:
  GeneratedText translateNotation() {
    if (Diags.sawError())
      return {};
    for (auto &[Function, Said] :
         lowerNotation({.Context = CI.getASTContext(),
                        .Tokens = Notation,
                        .Directives = Reader,
                        .Opts = Opts,
                        .VectorBytes = machine().VectorBytes,
                        .Diags = Diags,
                        .Editor = Editor}))
      report({.Declaration = Function, .Feedback = std::move(Said)});
    return std::move(Generated);
  }

  GeneratedText translateLinked() {
    Generated.Host = "#include <acccc/generated.h>\n";
    llvm::Expected<std::string> Entries = generateEntries(
        Opts, [&](LinkedRegion &Region) { return compileLinked(Region); });
    if (Entries)
      Generated.Host += *Entries;
    else
      Diags.error({}, llvm::toString(Entries.takeError()));
    return std::move(Generated);
  }

  std::string compileLinked(LinkedRegion &Region) {
    const Fragment &Model = Region.Fragment.Model;
    // Files may have functions of one name.
    const std::string Name = Model.Name + "_" + llvm::utostr(++Uses["linked"]);
    std::vector<Plan> Plans;
    if (Region.Feedback.empty())
      Plans = planForTargets(Region.Fragment, Name, Region.Feedback);
    emit(Plans, Region.Fragment, Region.Title);
    const std::string Call =
        checkedCall(Plans, Region.Fragment, Region.Feedback);
    IncludeLines Others;
    for (const Remark &R : Region.Feedback) {
      if (groupOf(R.Kind) == RemarkGroup::Warning)
        Diags.warn(R);
      if (R.Where.File != Model.Where.File)
        Others[R.Where.File] = Model.Where.Line;
    }
    if (Opts.wantsFeedback())
      Generated.Feedback.add({{Region.Title, Region.Feedback}, Others, {Name}});
    return Call.empty() ? "0" : Call;
  }

  /// Profilers and debuggers show this name, so it has the user's in it.
  std::string nameOf(const FunctionDecl &Function, const SourceSpan &Where) {
    const StringRef Own =
        Function.getIdentifier() ? Function.getName() : "region";
    const std::string Name =
        "acccc_" +
        Own.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; })
            .str() +
        "_" + std::to_string(Where.Line);
    return Name + "_" + std::to_string(++Uses[Name]);
  }

  /// Tries the entries in turn. Empty if there are none.
  static std::string callOfAny(ArrayRef<Plan> Plans,
                               const LoweredFragment &Fragment) {
    std::vector<std::string> Entries;
    for (const Plan &P : Plans)
      if (!P.isEmpty())
        Entries.push_back(callOf(P, Fragment));
    const std::string Call = llvm::join(Entries, " || ");
    return Entries.size() > 1 ? "(" + Call + ")" : Call;
  }

  std::string checkedCall(ArrayRef<Plan> Plans, LoweredFragment &Fragment,
                          Remarks &Out) {
    return withComparison(callOfAny(Plans, Fragment), Plans, Fragment, Opts,
                          CI.getLangOpts(), Generated.Host, Out);
  }

  void postpone(LoweredFragment &Fragment, const SurveyedRegion &Region,
                SurveyedFunction &Function, Splicer &Calls,
                ModelStore &Stored) {
    Fragment.Model.Name = nameOf(*Function.Declaration, Fragment.Model.Where);
    Calls.addCall(Function, Region, Fragment,
                  Stored.addRegion(Fragment, titleOf(Function.Declaration),
                                   Function.Feedback));
  }

  void compile(LoweredFragment &Fragment, const SurveyedRegion &Region,
               SurveyedFunction &Function, Splicer &Calls) {
    Remarks Planned;
    const std::vector<Plan> Plans = planForTargets(
        Fragment, nameOf(*Function.Declaration, Fragment.Model.Where), Planned);
    Fragments[Function.Declaration].push_back(Fragment.Model.Name);
    const std::string Call = checkedCall(Plans, Fragment, Planned);
    const size_t Position = Function.Feedback.size();
    const bool IsUsed =
        Call.empty() || Calls.addCall(Function, Region, Fragment, Call);
    // Verdicts hold for the loops as written; the rest only with the plan.
    llvm::erase_if(Planned, [&](const Remark &R) {
      const RemarkGroup Group = groupOf(R.Kind);
      return !IsUsed && Group != RemarkGroup::Verdict &&
             Group != RemarkGroup::Refusal;
    });
    Function.Feedback.insert(Function.Feedback.begin() + ptrdiff_t(Position),
                             Planned.begin(), Planned.end());
    if (!IsUsed)
      forEachStmt(Fragment.Model.Body, [&](const Stmt &S) {
        if (S.Loop && S.Loop->Schedule.Assertion != LoopSchedule::None)
          Function.Feedback.push_back(assertionIgnored(
              S.Loop->Schedule, S.Loop->Where,
              "this instantiation cannot have a plan of its own"));
      });
    else
      emit(Plans, Fragment, titleOf(Function.Declaration));
  }

  void emit(ArrayRef<Plan> Plans, const LoweredFragment &Source,
            const std::string &Title) {
    for (const Plan &P : Plans) {
      if (Opts.PrintPlan)
        llvm::outs() << describe(P);
      const std::string Host = emitMulticore(P);
      Generated.Host += Host;
      emitKernels(P, Generated.Kernels);
      if (!Opts.StoresFeedback || P.isEmpty())
        continue;
      std::string Kernels;
      emitKernels(P, Kernels);
      keepCode(Source, Title, P.Kernels.empty() ? "multicore" : "launch", Host);
      if (!P.Kernels.empty())
        keepCode(Source, Title, "cuda", Kernels);
    }
  }

  /// Last is null at link time.
  RegionRecord linesOf(const std::string &Title, const SourceSpan &First,
                       const clang::Stmt *Last) const {
    const unsigned End =
        Last ? spanOf(CI.getASTContext(), Last->getEndLoc()).Line : 0;
    return {Title, First.File, First.Line, std::max(First.Line, End)};
  }

  void keepCode(const LoweredFragment &Source, const std::string &Title,
                const char *Target, const std::string &Text) {
    const RegionRecord Lines = linesOf(Title, Source.Model.Where, Source.Last);
    Generated.Feedback.Code.push_back(
        {Title, Lines.File, Lines.Line, Lines.EndLine, Target, Text});
  }

  /// Found on first use, so that a file with no region pays nothing.
  const Machine &machine() {
    if (Target)
      return *Target;
    llvm::Expected<Machine> Found = machineOf(CI.getTarget());
    if (!Found) {
      Diags.error({}, llvm::toString(Found.takeError()));
      return Target.emplace();
    }
    if (CI.getHeaderSearchOpts().Verbose)
      llvm::errs() << "acccc plans for ACCCC_MACHINE=" << spell(*Found) << '\n';
    return Target.emplace(*Found);
  }

  /// In the order in which their entries are tried.
  std::vector<Plan> planForTargets(LoweredFragment &Lowered,
                                   const std::string &Name, Remarks &Out) {
    Fragment &F = Lowered.Model;
    std::vector<Plan> Plans;
    if (Opts.offloads()) {
      F.Name = Name + "_device";
      Plans.push_back(planForDevice(F, Opts.Planning, Out));
      if (!Plans.back().Kernels.empty())
        Generated.Feedback.Controls.noteKernels(F.Body, Out);
      if (!Opts.Planning.Transform)
        return Plans;
    }
    if (Lowered.IsBound) {
      Out.push_back({.Kind = RemarkKind::RegionNote,
                     .Where = F.Where,
                     .Arguments = {"On the host the loops run as written, "
                                   "since a routine is bound to another"}});
      return Plans;
    }
    F.Name = Name;
    Remarks Said;
    Plans.push_back(planFragment(F, machine(), Opts.Planning, Said));
    llvm::erase_if(Said,
                   [&](const Remark &R) { return llvm::is_contained(Out, R); });
    llvm::append_range(Out, Said);
    return Plans;
  }

  void report(const SurveyedFunction &Function) {
    for (const Remark &R : Function.Feedback)
      if (groupOf(R.Kind) == RemarkGroup::Warning)
        Diags.warn(R);
    if (!Opts.wantsFeedback())
      return;
    const std::string Title = titleOf(Function.Declaration);
    Generated.Feedback.add(
        {{Title, Function.Feedback},
         includeLinesOf(Function.Feedback, CI.getSourceManager()),
         Fragments[Function.Declaration]});
    for (const SurveyedRegion &Region : Function.Regions)
      Generated.Feedback.Regions.push_back(linesOf(
          Title, spanOf(CI.getASTContext(), Region.Site.Root->getBeginLoc()),
          Region.Site.Root));
  }

  CompilerInstance &CI;
  const Options &Opts;
  SourceEditor &Editor;
  Diagnoser Diags;
  PragmaReader Reader;
  NotationReader Notation;
  TuningReader Tuning{CI, Diags};
  IntelKeywords Keywords{CI.getPreprocessor()};
  llvm::StringMap<unsigned> Uses;
  std::map<const FunctionDecl *, std::vector<std::string>> Fragments;
  GeneratedText Generated;
  std::optional<Machine> Target;
};

Translator::Translator(CompilerInstance &CI, const Options &Opts,
                       SourceEditor &Editor)
    : Self(std::make_unique<State>(CI, Opts, Editor)) {}

Translator::~Translator() = default;

bool Translator::sawDirective() const { return Self->sawDirective(); }

bool Translator::sawNotation() const { return Self->sawNotation(); }

GeneratedText Translator::translate() {
  GeneratedText Generated = Self->translate();
  Generated.Feedback.Warnings = Self->warnings();
  return Generated;
}

} // namespace acccc
