#include "Plan/Remarks/Report.h"

#include "Plan/Remarks/Advice.h"
#include "Plan/Remarks/Refusals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

bool isUsers(const Stmt &S) {
  return S.isLoop() && S.Loop && !S.Loop->IsInlined;
}

/// An operator in the words of 2009, and as an OpenACC clause has it.
std::pair<const char *, const char *> namesOf(Op Kind) {
  switch (Kind) {
  case Op::Add:
    return {"Sum", "+"};
  case Op::Mul:
    return {"Product", "*"};
  case Op::Min:
    return {"Min", "min"};
  case Op::Max:
    return {"Max", "max"};
  case Op::BitAnd:
    return {"Bitwise and", "&"};
  case Op::BitOr:
    return {"Bitwise or", "|"};
  case Op::And:
    return {"And", "&&"};
  case Op::Or:
    return {"Or", "||"};
  default:
    return {"Bitwise xor", "^"};
  }
}

/// The operator of the innermost `reduction` clause for Name, if there is one
/// and it does not stand for Kind.
std::optional<std::string> otherOperator(const LoopSource &Source,
                                         const std::string &Name, Op Kind) {
  const char *Sign = namesOf(Kind).second;
  for (const auto &[Each, Declared] : llvm::reverse(
           llvm::zip_equal(Source.Reductions, Source.ReductionOperators))) {
    if (Each != Name)
      continue;
    // On truth values, `|` does the work of `||`, and `&` that of `&&`.
    const bool Agrees = Declared == Sign ||
                        (Declared == "-" && Kind == Op::Add) ||
                        (Declared[0] == Sign[0] && Sign[0] != 'm');
    return Agrees ? std::nullopt : std::optional(Declared);
  }
  return std::nullopt;
}

/// Calls Visit with the operator and the name of each reduction in a loop.
void forEachReduction(const LoopFacts &Facts,
                      llvm::function_ref<void(Op, const std::string &)> Visit) {
  for (const Reduction &Each : Facts.Reductions)
    Visit(Each.AsWritten.value_or(Each.Kind), Each.Target->Name);
  for (const Selection &Each : Facts.Selections)
    Visit(Each.IsMax ? Op::Max : Op::Min, Each.Target->Name);
  for (const ArrayCopy &Each : Facts.Copies)
    if (Each.Combine)
      Visit(*Each.Combine, Each.Name);
}

/// The advice goes under Guarded if it settles every check, and else under the
/// first one that it settles.
void suggestRestrict(const std::vector<std::string> &Checks,
                     const std::map<std::string, VarSet> &Wanted,
                     Remark &Guarded, const SourceSpan &Where) {
  VarSet Pointers;
  const auto IsSettled = [&](const std::string &Check) {
    return Wanted.contains(Check);
  };
  for (const std::string &Check : llvm::make_filter_range(Checks, IsSettled))
    Pointers = joined(std::move(Pointers), Wanted.at(Check));
  const size_t First = llvm::find_if(Checks, IsSettled) - Checks.begin();
  if (llvm::all_of(Checks, IsSettled))
    Guarded.Children.push_back(restrictAdvice(Pointers, Where));
  else if (First < Guarded.Children.size())
    Guarded.Children[First].Children.push_back(restrictAdvice(Pointers, Where));
}

} // namespace

bool Report::hasVerdict(const Stmt &Loop) const {
  const auto Found = Records.find(Loop.Loop.get());
  return Found != Records.end() && Found->second.HasVerdict;
}

void Report::add(const Stmt &Loop, Remark R) {
  Remarks &Said = recordOf(Loop).Said;
  R.Where = Loop.Where;
  if (!llvm::is_contained(Said, R))
    Said.push_back(std::move(R));
}

void Report::note(const Stmt &Loop, RemarkKind Kind,
                  std::vector<std::string> Arguments) {
  add(Loop, {.Kind = Kind, .Arguments = std::move(Arguments)});
}

void Report::explain(const Stmt &Loop, const Hindrance &O) {
  for (Remark &R : refusalsFor(O, Loop.Where, F.Spelling))
    add(Loop, std::move(R));
}

void Report::advise(const Stmt &Loop, const std::string &Name, Remark Advice) {
  Advice.Where = Loop.Where;
  for (Remark &R : recordOf(Loop).Said)
    if (groupOf(R.Kind) == RemarkGroup::Refusal && !R.Arguments.empty() &&
        (R.Arguments[0] == Name || R.Arguments[0] == Name + "->"))
      return R.Children.push_back(std::move(Advice));
}

std::map<const LoopSource *, std::int64_t> Report::sides() const {
  std::map<const LoopSource *, std::int64_t> Sides;
  for (const auto &[Loop, Each] : Records)
    Sides[Loop] = Each.Side;
  return Sides;
}

void Report::verdict(const Stmt &Loop, const LoopFacts &Facts) {
  Record &Mine = recordOf(Loop);
  if (std::exchange(Mine.HasVerdict, true))
    return;
  if (Facts.Loop.Target)
    Mine.Counter = Facts.Loop.Target->Name;
  if (Facts.IsOverBudget)
    note(Loop, RemarkKind::OverBudget);
  Mine.WantsRestrict = Facts.WantsRestrict;
  for (const Hindrance &O : Facts.Hindrances)
    explain(Loop, O);
  for (Hindrance O : Facts.Overcome) {
    O.IsProven = true;
    explain(Loop, O);
  }
  if (Facts.Overcome.empty() && Facts.isVectorizable())
    note(Loop, Facts.isParallel() ? RemarkKind::Parallelizable
                                  : RemarkKind::Vectorizable);
  for (const std::string &Name : Facts.NotPrivate)
    note(Loop, RemarkKind::ClauseIgnored,
         {"private(" + Name + ")",
          "the loop only accumulates in it, so it is a reduction"});
  for (const Hindrance &O : Facts.Overruled)
    add(Loop, {.Kind = RemarkKind::AssertionTrusted,
               .Arguments = {O.Name},
               .Children = evidenceFor(O, Loop.Where)});
  if (!Loop.Loop)
    return;
  forEachReduction(Facts, [&](Op Kind, const std::string &Name) {
    if (const auto Declared = otherOperator(*Loop.Loop, Name, Kind))
      note(Loop, RemarkKind::ClauseIgnored,
           {"reduction(" + *Declared + ":" + Name + ")",
            "the loop combines '" + Name + "' with '" + namesOf(Kind).second +
                "'"});
  });
  if (Loop.Loop->Schedule.Assertion == LoopSchedule::None)
    return;
  for (const Hindrance &O : Facts.Hindrances)
    if (!O.Clause.empty())
      note(Loop, RemarkKind::ClauseIgnored,
           {O.Clause + "(" + O.Name + ")",
            "the loop uses it in a way that copies cannot serve, and so runs "
            "sequentially"});
    else if (O.IsProven && O.Kind != Hindrance::StrictOrder)
      add(Loop, {.Kind = RemarkKind::AssertionOverruled,
                 .Arguments = {O.Name},
                 .Children = evidenceFor(O, Loop.Where)});
}

void Report::guarded(const Stmt &Loop, const LoopFacts &Facts) {
  if (!Facts.isGuarded())
    return;
  Remark R{.Kind = RemarkKind::Guarded};
  constexpr size_t MostShown = 6;
  for (const std::string &Check :
       llvm::ArrayRef(Facts.Checks).take_front(MostShown))
    R.Children.push_back({.Kind = RemarkKind::GuardCheck,
                          .Where = Loop.Where,
                          .Arguments = {Check}});
  if (Facts.Checks.size() > MostShown)
    R.Children.back().Arguments[0] +=
        ", and " + llvm::utostr(Facts.Checks.size() - MostShown) + " more";
  suggestRestrict(Facts.Checks, recordOf(Loop).WantsRestrict, R, Loop.Where);
  add(Loop, std::move(R));
  decide(Loop, "guarded");
}

void Report::reductions(const Stmt &Loop, const LoopFacts &Facts) {
  const auto Tell = [&](Op Kind, const std::string &Name) {
    const auto [Word, Sign] = namesOf(Kind);
    if (Loop.Loop && declaredOperator(*Loop.Loop, Name) &&
        !otherOperator(*Loop.Loop, Name, Kind))
      note(Loop, RemarkKind::DeclaredReduction, {Sign, Name});
    else if (F.Spelling == Dialect::Legacy)
      note(Loop, RemarkKind::ReductionLegacy, {Word, Name});
    else
      note(Loop, RemarkKind::ImplicitReduction, {Sign, Name});
    decide(Loop, std::string("reduction(") + Sign + ":" + Name + ")");
  };
  for (const std::string &Name : Facts.Atomics) {
    note(Loop, RemarkKind::AtomicAccesses, {Name});
    decide(Loop, "atomic(" + Name + ")");
  }
  for (const std::string &Name : Facts.GatheredAtomics)
    note(Loop, RemarkKind::AtomicsGathered, {Name});
  forEachReduction(Facts, Tell);
  for (const ArrayCopy &Each : Facts.Copies)
    if (!Each.Combine) {
      note(Loop, RemarkKind::PrivateArray, {Each.Name});
      decide(Loop, "private(" + Each.Name + ")");
    }
  for (const Reduction &Each : Facts.Scans) {
    note(Loop, RemarkKind::PrefixSum, {Each.Target->Name});
    decide(Loop, "scan(" + Each.Target->Name + ")");
  }
  for (const LastValue &Each : Facts.LastValues)
    if (Each.Target->IsOuter) {
      note(Loop, RemarkKind::LastValue, {Each.Target->Name});
      decide(Loop, "last(" + Each.Target->Name + ")");
    }
}

void Report::quietly(llvm::function_ref<void()> Plan) {
  auto Kept = std::exchange(Records, {});
  Plan();
  for (const auto &[Loop, Each] : Records)
    for (const Remark &R : Each.Said)
      if ((R.Kind == RemarkKind::Distributed ||
           R.Kind == RemarkKind::PrefixSum) &&
          !llvm::is_contained(Kept[Loop].Said, R))
        Kept[Loop].Said.push_back(R);
  Records = std::move(Kept);
}

void Report::asFallback(llvm::function_ref<void()> Plan) {
  auto Kept = std::exchange(Records, {});
  Plan();
  for (const auto &[Loop, Each] : Records) {
    Record &Mine = Kept[Loop];
    if (!Each.HasVerdict || std::exchange(Mine.HasVerdict, true))
      continue;
    Mine.Counter = Each.Counter;
    Mine.WantsRestrict = Each.WantsRestrict;
    Remarks Said;
    for (const Remark &R : Each.Said)
      if (llvm::is_contained({RemarkGroup::Verdict, RemarkGroup::Refusal,
                              RemarkGroup::Warning},
                             groupOf(R.Kind)))
        Said.push_back(R);
    Mine.Said.insert(Mine.Said.begin(), Said.begin(), Said.end());
  }
  Records = std::move(Kept);
}

void Report::tentatively(llvm::function_ref<bool()> Plan) {
  auto Before = Records;
  if (!Plan())
    Records = std::move(Before);
}

void Report::shared(const Stmt &Loop, unsigned Depth) {
  recordOf(Loop).IsShared = true;
  recordOf(Loop).Collapses = Depth;
}

void Report::kernel(
    const Stmt &Root, const Stmt &Innermost,
    const std::map<const LoopSource *, std::string> &Schedules) {
  const bool IsLegacy = F.Spelling == Dialect::Legacy;
  Remark Kernel{.Kind =
                    IsLegacy ? RemarkKind::KernelLegacy : RemarkKind::Kernel};
  const Stmt *Place = &Root;
  forEachStmt(Root, [&](const Stmt &S) {
    if (!isUsers(S))
      return;
    const auto Found = Schedules.find(S.Loop.get());
    const bool IsParallel = Found != Schedules.end();
    Kernel.Children.push_back(
        {.Kind = RemarkKind::Schedule,
         .Where = S.Where,
         .Arguments = {std::string("#pragma acc ") +
                       (IsLegacy ? "for " : "loop ") +
                       (IsParallel ? Found->second : "seq")}});
    if (S.Loop == Innermost.Loop)
      Place = &S;
    if (IsParallel) {
      recordOf(S).IsShared = recordOf(S).IsOnDevice = true;
      decide(S, Found->second);
    }
  });
  add(*Place, std::move(Kernel));
}

void Report::collapsed(const Stmt &Loop) { recordOf(Loop).IsShared = true; }

void Report::vectorized(const Stmt &Loop, unsigned Lanes, bool HasReductions) {
  recordOf(Loop).IsVector = true;
  recordOf(Loop).Lanes = Lanes;
  note(Loop, HasReductions ? RemarkKind::VectorizedReductions
                           : RemarkKind::Vectorized);
}

void Report::outerVectorized(const Stmt &Loop, unsigned AtOnce) {
  recordOf(Loop).IsVector = true;
  recordOf(Loop).Lanes = AtOnce;
  note(Loop, RemarkKind::OuterVectorized, {llvm::utostr(AtOnce)});
  decide(Loop, "outer(" + llvm::utostr(AtOnce) + ")");
}

void Report::likewise(const Stmt &Loop, const Stmt &Partner) {
  if (Loop.Loop != Partner.Loop && recordOf(Partner).IsVector)
    vectorized(Loop, recordOf(Partner).Lanes, /*HasReductions=*/false);
}

void Report::decide(const Stmt &Loop, const std::string &Words) {
  if (!llvm::is_contained(recordOf(Loop).Words, Words))
    recordOf(Loop).Words.push_back(Words);
}

std::string Report::scheduleOf(const Stmt &Loop) {
  const Record &Mine = recordOf(Loop);
  const bool IsLegacy = F.Spelling == Dialect::Legacy;
  const ScheduleClause *Asked =
      Loop.Loop->Schedule.find(ScheduleClause::Vector);
  std::vector<std::string> Clauses;
  if (Mine.IsShared)
    Clauses.emplace_back(IsLegacy ? "parallel" : "gang");
  if (Asked && Asked->Width != 0 && (Mine.IsShared || Mine.IsVector))
    Clauses.push_back("vector(" + llvm::itostr(Asked->Width) + ")");
  else if (Mine.IsVector)
    Clauses.push_back("vector(" + llvm::utostr(Mine.Lanes) + ")");
  std::string Text = std::string("#pragma acc ") +
                     (IsLegacy ? "for " : "loop ") +
                     (Clauses.empty() ? "seq" : llvm::join(Clauses, ", "));
  if (Mine.Collapses > 1)
    Text += " collapse(" + llvm::utostr(Mine.Collapses) + ")";
  else if (Mine.IsShared && Mine.Collapses == 0)
    Text += " /* collapsed */";
  return Text;
}

void Report::noteUnusedSizes(const Stmt &Loop) {
  const LoopSchedule &Asked = Loop.Loop->Schedule;
  if (recordOf(Loop).IsOnDevice) {
    if (Asked.Unroll > 1 ||
        llvm::any_of(Asked.Levels, [](const ScheduleClause &Clause) {
          return Clause.Unroll > 1;
        }))
      note(Loop, RemarkKind::SizeUnused,
           {"unroll", "each thread gets few iterations"});
    return;
  }
  const bool IsInStrips =
      llvm::any_of(recordOf(Loop).Words, [](const std::string &Word) {
        return Word.starts_with("tile(") || Word.starts_with("strips(");
      });
  if (Asked.Tile > 1 && !IsInStrips)
    note(Loop, RemarkKind::SizeUnused,
         {"tile(" + llvm::itostr(Asked.Tile) + ")",
          "tiles would change the order of iterations that need it"});
  for (const ScheduleClause &Clause : Asked.Levels) {
    static constexpr std::array Names{"host", "parallel", "worker", "vector",
                                      "seq"};
    const bool IsUsed =
        Clause.Kind == ScheduleClause::Vector
            ? IsInStrips || recordOf(Loop).IsVector
            : IsInStrips && Clause.Kind != ScheduleClause::Parallel;
    if (Clause.Width > 1 && !IsUsed)
      note(Loop, RemarkKind::SizeUnused,
           {std::string(Names.at(Clause.Kind)) + "(" +
                llvm::itostr(Clause.Width) + ")",
            Clause.Kind == ScheduleClause::Parallel
                ? "the number of threads is chosen at run time"
                : "the iterations run one by one"});
  }
}

void Report::finish(const Block &B, unsigned Depth, Remarks &Out,
                    std::vector<LoopDecision> &Decisions) {
  for (const Stmt &S : B) {
    if (isUsers(S) && !Records.contains(S.Loop.get()))
      note(S, RemarkKind::NoResult);
    if (isUsers(S)) {
      noteUnusedSizes(S);
      const Record &Mine = recordOf(S);
      // Of a loop that is planned in several pieces, the fastest counts.
      llvm::copy_if(Mine.Said, std::back_inserter(Out), [&](const Remark &R) {
        return R.Kind != RemarkKind::NotVectorized || !Mine.IsVector;
      });
      if (Mine.Collapses != 0) {
        Remark Kernel{.Kind = F.Spelling == Dialect::Legacy
                                  ? RemarkKind::MulticoreLegacy
                                  : RemarkKind::Multicore,
                      .Where = S.Where};
        forEachStmt(S, [&](const Stmt &Inner) {
          if (isUsers(Inner) && Records.contains(Inner.Loop.get()))
            Kernel.Children.push_back({.Kind = RemarkKind::Schedule,
                                       .Where = Inner.Where,
                                       .Arguments = {scheduleOf(Inner)}});
        });
        Out.push_back(std::move(Kernel));
      }
      std::vector<std::string> Words;
      if (Mine.IsShared)
        Words.emplace_back("parallel");
      if (Mine.IsVector)
        Words.emplace_back("vector");
      if (Words.empty())
        Words.emplace_back("sequential");
      llvm::append_range(Words, Mine.Words);
      Decisions.push_back(
          {.Where = S.Where,
           .Depth = Depth,
           .Text = (Mine.Counter.empty() ? "loop" : Mine.Counter) + " " +
                   llvm::join(Words, ", ")});
    }
    finish(S.Kind == Stmt::While ? S.Other : S.Body, Depth + isUsers(S), Out,
           Decisions);
    finish(S.Kind == Stmt::While ? S.Body : S.Other, Depth + isUsers(S), Out,
           Decisions);
  }
}

void Report::finish(Remarks &Out, std::vector<LoopDecision> &Decisions) {
  finish(F.Body, 0, Out, Decisions);
}

} // namespace acccc
