#include "Analysis/LoopFacts.h"

#include "Analysis/Evidence/Explain.h"
#include "Analysis/Study.h"
#include "Analysis/Variables/Idioms.h"
#include "Analysis/Variables/Induction.h"
#include "Analysis/Variables/ReducedMembers.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

LoopFacts refusal(Hindrance::Class Kind, const SourceSpan &Where) {
  return {.Hindrances = {{.Kind = Kind, .Where = Where}}};
}

Block::iterator findRoot(Block &Code, const Stmt &Original) {
  return llvm::find_if(Code, [&](const Stmt &S) {
    return S.Kind == Stmt::For && S.Loop == Original.Loop &&
           !S.begin()->HasLoad && !S.end()->HasLoad;
  });
}

void measure(const Nest &N, LoopFacts &Out) {
  size_t Deepest = 0;
  for (const Access &A : N.Accesses)
    Deepest = std::max(Deepest, A.At.Loops.size());
  for (const Access &A : N.Accesses) {
    if (A.Promoted || A.At.Loops.size() != Deepest)
      continue;
    const Wide Step = A.Offset.factorOf({N.Root.Counter});
    const Polynomial Rest = A.Offset - Polynomial({N.Root.Counter}, Step);
    constexpr Wide NearElements = 8;
    if (((N.Symbols.varies(Rest) | N.Symbols[A.Base].Varies) & loopBit(0)) !=
            0 ||
        magnitude(Step) > NearElements * A.Ty.Bytes)
      ++Out.Strides.Far;
    else
      ++(Step == 0                       ? Out.Strides.Still
         : magnitude(Step) == A.Ty.Bytes ? Out.Strides.Contiguous
                                         : Out.Strides.Near);
  }
  for (const Point &Inner : N.Inner) {
    const auto Varies = [&](const Polynomial &P) {
      return (N.Symbols.varies(P) & loopBit(0)) != 0;
    };
    if (!Inner.When.Doubts.empty() ||
        llvm::any_of(Inner.Bounds, [&](const Polynomial &P) {
          return !N.Symbols.isExact(P);
        }))
      Out.Work = LoopFacts::Uneven;
    else if ((Inner.Loops.back().TripsVary & loopBit(0)) != 0 ||
             llvm::any_of(Inner.When.Holds, Varies))
      Out.Work = std::max(Out.Work, LoopFacts::Sloped);
  }
}

/// `parallel` overrides what is possible, and `independent` also what is
/// proven.
void applyAssertion(LoopSchedule::Claim Claim, const VarSet &Recurrences,
                    const VarSet &LiveAfter, LoopFacts &Out) {
  if (Claim == LoopSchedule::None)
    return;
  std::erase_if(Out.Hindrances, [&](const Hindrance &O) {
    if (O.Kind == Hindrance::StrictOrder || !O.Clause.empty() ||
        (O.IsProven && Claim == LoopSchedule::UnlessProven))
      return false;
    if (O.IsProven)
      Out.Overruled.push_back(O);
    return true;
  });
  if (Out.isParallel())
    for (const Var V : common(Recurrences, LiveAfter))
      Out.LastValues.push_back({.Target = V, .IsConditional = true});
}

/// One analysis of a loop, with all the guesses that have not been withdrawn.
class Attempt {
public:
  Attempt(const Stmt &Original, const Surroundings &Around,
          const AnalysisSetting &Setting, Budget &Limit, Retreat &Withdrawn)
      : Original(Original), Around(Around), Setting(Setting), Limit(Limit),
        Withdrawn(Withdrawn), Variables(Setting.Variables) {}

  LoopFacts run() {
    if (!count())
      return refusal(Hindrance::NotCountable, Original.Where);
    CellTraffic Traffic = moveCells(Code, Cells, Setting.Reassigned, Variables);
    if (!Traffic.Unreachable.empty()) {
      Withdrawn.Cells.merge(Traffic.Unreachable);
      return refusal(Hindrance::NotCountable, Original.Where);
    }
    append(Out.Loads, std::move(Traffic.Loads));
    Out.Stores = std::move(Traffic.Stores);
    Deciders = std::move(Traffic.Deciders);
    const Block AsWritten = Setting.Explains ? Code : Block();
    const size_t Guesses = Withdrawn.size();
    const VarSet Recurrences = sortScalars();
    studyMemory(Recurrences);
    if (Setting.Explains && Withdrawn.size() == Guesses)
      explainDependences(AsWritten, Around.OnEntry, Setting.SolverBudget, Out);
    // Cuts count statements, so none may go until the loop has been cut.
    rewriteStmts(Code, [&](Stmt S) {
      return only(S.Kind == Stmt::Assume ? scope(Variables.newLabel(), {})
                                         : std::move(S));
    });
    if (Out.Cuts.empty())
      removeDeadCode(Code, LiveAtEnd);
    noteAtomics();
    split();
    return std::move(Out);
  }

private:
  void noteAtomics() {
    forEachStmt(Code, [&](const Stmt &S) {
      if (isAtomicStore(S) || isAtomicRead(S))
        Out.Atomics.insert((S.Source ? S.Source : S.value()->Source)->Name);
    });
    for (const Cell &Each : Cells)
      if (Each.Gathers)
        Out.GatheredAtomics.insert(Each.Source->Name);
    for (const ArrayCopy &Each : Out.Copies) {
      Out.Atomics.erase(Each.Name);
      if (Each.IsAtomic)
        Out.GatheredAtomics.insert(Each.Name);
    }
  }

  bool count() {
    Code = {Original};
    Out.Loads = separateReducedMembers(Code[0], Variables);
    Cells = promoteCells(Code, Withdrawn.Cells, Variables, [&](Type Ty) {
      return !Setting.IsForDevice &&
             mayReorder({}, Ty, *Original.Loop, Setting);
    });
    LiveAtEnd = Around.After.Next;
    for (const Cell &Each : Cells)
      if (Each.IsWritten)
        LiveAtEnd.insert({Each.Name, Each.Touched ? Each.Touched : Each.Name});
    countLoops(Code, Around.OnEntry,
               {.MaySpeculate = true,
                .Excluded = Withdrawn.Counts,
                .Unsure = unsureOf(Cells, Setting.Reassigned)},
               Variables);
    const auto Root = findRoot(Code, Original);
    if (Root == Code.end() ||
        llvm::any_of(llvm::make_range(Code.begin(), Root), [](const Stmt &S) {
          return S.Operands.empty() || S.value()->HasLoad;
        }))
      return false;
    Header = {.Kind = Stmt::For,
              .Where = Root->Where,
              .Target = Root->Target,
              .Operands = Root->Operands,
              .Loop = Root->Loop,
              .Step = Root->Step};
    removeDeadCode(Code, LiveAtEnd);
    return true;
  }

  /// Takes Code apart around its root, which may have been dead.
  void split() {
    auto Root = findRoot(Code, Original);
    if (Root == Code.end()) {
      Header.Operands = {number(Header.Target->Ty, 0),
                         number(Header.Target->Ty, 0)};
      Root = Code.insert(Root, Header);
    }
    Out.Before.assign(std::make_move_iterator(Code.begin()),
                      std::make_move_iterator(Root));
    Out.After.assign(std::make_move_iterator(Root + 1),
                     std::make_move_iterator(Code.end()));
    Out.Loop = std::move(*Root);
  }

  VarSet sortScalars() {
    split();
    LiveAfter = liveBefore(Out.After, LiveAtEnd);
    // An idiom's first load would not see what a cell holds.
    if (llvm::none_of(Cells, [](const Cell &C) { return C.IsWritten; })) {
      carryBestValues(Out.Loop, Starts, Variables);
      if (Original.Loop->Schedule.Assertion == LoopSchedule::None)
        Out.Overcome = carryRunningSums(Out.Loop, Starts, Setting);
    }
    const VarSet Recurrences = classifyScalars(Out.Loop, Out.Before, Out.After,
                                               LiveAfter, Setting, Out);
    Code = std::move(Out.Before);
    append(Code, std::move(Starts));
    Code.push_back(std::move(Out.Loop));
    append(Code, std::move(Out.After));
    return Recurrences;
  }

  void studyMemory(const VarSet &Recurrences) {
    Nest N = describeNest(Code, Cells, Around.OnEntry);
    Guard Checks(N);
    Inspector Inspect(Code, N, Variables);
    Study S{.Setting = Setting,
            .Around = Around,
            .Source = *Original.Loop,
            .N = N,
            .Checks = Checks,
            .Inspect = Inspect,
            .Limit = Limit,
            .Out = Out,
            .Withdrawn = Withdrawn,
            .Assigned = assignedIn(Code),
            .Arrays = arraysOf(N),
            .Tied = std::vector<bool>(N.Root.Loop->Body.size() + 1)};
    S.Tied.back() = true;
    measure(N, Out);
    for (const Assumption &Each : N.Assumptions)
      if (!Checks.requireAssumption(Each))
        Withdrawn.Counts.insert(Each.Loop);
    checkDeciders(S, Deciders);
    checkReadsAhead(S);
    checkScans(S);
    findDependences(S);
    applyAssertion(Original.Loop->Schedule.Assertion, Recurrences, LiveAfter,
                   Out);
    // A cut could part a capture, or repeat a read.
    const bool MayCut = !hasAtomics(Code);
    if (MayCut && !Out.isParallel())
      findCuts(S, LiveAfter);
    if (Out.isVectorizable() || !Out.Cuts.empty()) {
      separateArrays(S);
      Out.Cuts.clear();
      if (MayCut && !Out.isParallel())
        findCuts(S, LiveAfter);

      Out.Fail = Variables.newLabel();
      Out.Guard = Checks.build(Out.Fail, Variables);
      Out.Checks = Checks.reasons();
    }
    Out.IsOverBudget = Limit.isSpent();
  }

  const Stmt &Original;
  const Surroundings &Around;
  const AnalysisSetting &Setting;
  Budget &Limit;
  Retreat &Withdrawn;
  VariablePool &Variables;
  Block Code;
  Stmt Header{.Kind = Stmt::For};
  Block Starts;
  std::multimap<const Reference *, const Reference *> Deciders;
  std::vector<Cell> Cells;
  VarSet LiveAtEnd;
  VarSet LiveAfter;
  LoopFacts Out;
};

} // namespace

bool LoopFacts::isVectorizable() const {
  return llvm::none_of(Hindrances,
                       [](const Hindrance &O) { return O.IsBackward; });
}

LoopFacts analyseLoop(const Stmt &Loop, const Surroundings &Around,
                      const AnalysisSetting &Setting) {
  if (leavesEarly(Loop))
    return refusal(Hindrance::EarlyExit, Loop.Where);
  Budget Limit(Setting.SolverBudget);
  Retreat Withdrawn;
  constexpr unsigned MostAttempts = 8;
  for (unsigned Attempts = 0; Attempts < MostAttempts; ++Attempts) {
    const size_t Before = Withdrawn.size();

    LoopFacts Facts = Attempt(Loop, Around, Setting, Limit, Withdrawn).run();
    if (Withdrawn.size() == Before)
      return Facts;
  }
  return refusal(Hindrance::NotCountable, Loop.Where);
}

} // namespace acccc
