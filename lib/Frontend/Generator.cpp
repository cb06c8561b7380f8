#include "Frontend/Generator.h"

#include "Emit/Cuda.h"
#include "Emit/Multicore.h"
#include "Feedback/Minfo.h"
#include "Frontend/Compare/Calls.h"
#include "Frontend/TargetMachine.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace acccc {
namespace {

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

/// Tries the entries in turn. Empty if there are none.
std::string callOfAny(ArrayRef<Plan> Plans, const LoweredFragment &Fragment) {
  std::vector<std::string> Entries;
  for (const Plan &P : Plans)
    if (!P.isEmpty())
      Entries.push_back(callOf(P, Fragment));
  const std::string Call = llvm::join(Entries, " || ");
  return Entries.size() > 1 ? "(" + Call + ")" : Call;
}

} // namespace

void Generator::compileAllLinked() {
  Generated.Host = "#include <acccc/generated.h>\n";
  llvm::Expected<std::string> Entries = generateEntries(
      Opts, [&](LinkedRegion &Region) { return compileLinked(Region); });
  if (Entries)
    Generated.Host += *Entries;
  else
    Diags.error({}, llvm::toString(Entries.takeError()));
}

std::string Generator::compileLinked(LinkedRegion &Region) {
  const Fragment &Model = Region.Fragment.Model;
  // Files may have functions of one name.
  const std::string Name = Model.Name + "_" + llvm::utostr(++Uses["linked"]);
  std::vector<Plan> Plans;
  if (Region.Feedback.empty())
    Plans = planForTargets(Region.Fragment, Name, Region.Feedback);
  emit(Plans, Region.Fragment, Region.Title);
  const std::string Call = checkedCall(Plans, Region.Fragment, Region.Feedback);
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
std::string Generator::nameOf(const FunctionDecl &Function,
                              const SourceSpan &Where) {
  const StringRef Own =
      Function.getIdentifier() ? Function.getName() : "region";
  const std::string Name =
      "acccc_" +
      Own.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; })
          .str() +
      "_" + std::to_string(Where.Line);
  return Name + "_" + std::to_string(++Uses[Name]);
}

std::string Generator::checkedCall(ArrayRef<Plan> Plans,
                                   LoweredFragment &Fragment, Remarks &Out) {
  return withComparison(callOfAny(Plans, Fragment), Plans, Fragment, Opts,
                        CI.getLangOpts(), Generated.Host, Out);
}

void Generator::postpone(LoweredFragment &Fragment,
                         const SurveyedRegion &Region,
                         SurveyedFunction &Function, Splicer &Calls,
                         ModelStore &Stored) {
  Fragment.Model.Name = nameOf(*Function.Declaration, Fragment.Model.Where);
  Generated.Feedback.Controls.noteLinked(Fragment.Model.Body,
                                         Function.Feedback);
  Calls.addCall(Function, Region, Fragment,
                Stored.addRegion(Fragment, titleOf(Function.Declaration),
                                 Function.Feedback));
}

void Generator::compile(LoweredFragment &Fragment, const SurveyedRegion &Region,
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

void Generator::emit(ArrayRef<Plan> Plans, const LoweredFragment &Source,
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
RegionRecord Generator::linesOf(const std::string &Title,
                                const SourceSpan &First,
                                const clang::Stmt *Last) const {
  const unsigned End =
      Last ? spanOf(CI.getASTContext(), Last->getEndLoc()).Line : 0;
  return {Title, First.File, First.Line, std::max(First.Line, End)};
}

void Generator::keepCode(const LoweredFragment &Source,
                         const std::string &Title, const char *Target,
                         const std::string &Text) {
  const RegionRecord Lines = linesOf(Title, Source.Model.Where, Source.Last);
  Generated.Feedback.Code.push_back(
      {Title, Lines.File, Lines.Line, Lines.EndLine, Target, Text});
}

const Machine &Generator::machine() {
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
std::vector<Plan> Generator::planForTargets(LoweredFragment &Lowered,
                                            const std::string &Name,
                                            Remarks &Out) {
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

void Generator::report(const SurveyedFunction &Function) {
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

} // namespace acccc
