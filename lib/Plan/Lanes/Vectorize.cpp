#include "Plan/Lanes/Vectorize.h"

#include "Model/Atomics.h"
#include "Plan/Controls.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Align.h"
#include "Plan/Lanes/Arrange.h"
#include "Plan/Lanes/Extremes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>

namespace acccc {
namespace {

bool isAmong(llvm::StringRef Callee, llvm::ArrayRef<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Callee) ||
         (Callee.consume_back("f") && llvm::is_contained(Names, Callee));
}

/// What in E keeps its loop scalar; empty if nothing does.
std::string scalarOnlyIn(const Expr &E, const PlanOptions &Options) {
  static constexpr llvm::StringRef Instructions[] = {
      "sqrt",    "fabs",      "fmin",      "fmax",      "floor", "ceil",
      "trunc",   "round",     "rint",      "nearbyint", "fma",   "copysign",
      "abs",     "labs",      "llabs",     "isnan",     "isinf", "isfinite",
      "signbit", "popcount",  "popcountl", "clz",       "clzl",  "ctz",
      "ctzl",    "popcountll"};
  if (E->Kind == Op::PureCall ||
      (E->Kind == Op::Maths && !isAmong(E->Callee, Instructions) &&
       (!hasVectorVersion(E) || Options.StrictFloatingPoint)))
    return "call to " + E->Callee;
  if (E->Ty.Kind == Type::Real && E->Ty.Bytes > DoubleType.Bytes)
    return "long double";
  const bool IsComplexPair =
      E->Operands.size() == 2 && E->Operands[1]->Ty.Kind == Type::Complex;
  if (IsComplexPair &&
      (E->Kind == Op::Div ||
       (E->Kind == Op::Mul && E->Operands[0]->Ty.Kind == Type::Complex)))
    return "complex products";
  return {};
}

/// How many copies of a statement there are once B's loops are unrolled; a
/// great many if one cannot be.
double unrolledCopies(const Block &B) {
  double Most = 1;
  for (const Stmt &S : B) {
    const double Trips =
        !S.isLoop() ? 1 : double(constantTrips(S).value_or(1 << 20));
    Most = std::max(Most, Trips * std::max(unrolledCopies(S.Body),
                                           unrolledCopies(S.Other)));
  }
  return Most;
}

/// Whether the lanes go to this loop, rather than to short ones inside it.
bool takesLanes(const Stmt &Loop, const LoopFacts &Facts,
                const Machine &Target) {
  constexpr double MostCopies = 49;
  return !hasLoop(Loop.Body) ||
         (Facts.isParallel() && Facts.Strides.Far == 0 &&
          !anyStmt(Loop.Body, isTuned) && Facts.Selections.empty() &&
          Facts.Copies.empty() && Facts.Scans.empty() &&
          unrolledCopies(Loop.Body) <= MostCopies &&
          constantTrips(Loop).value_or(Target.VectorBytes) >=
              lanesFor(Loop, Target));
}

const ScheduleClause *vectorClause(const Stmt &Loop) {
  return Loop.Loop ? Loop.Loop->Schedule.find(ScheduleClause::Vector) : nullptr;
}

/// Why a loop that may have vectors gets none; empty if it does.
std::string objection(const Stmt &Loop, const LoopFacts &Facts,
                      const Planning &P) {
  if (controlOf(Loop, LoopControl::NoVector))
    return "its pragma asks for none";
  if (std::string Why = whyScalar(Loop.Body, P.Options); !Why.empty())
    return Why;
  if (!Facts.Scans.empty() || !Facts.Copies.empty())
    return "its lanes would write the same place";
  if (vectorClause(Loop) || insistsOnLanes(Loop) || P.Options.IgnoreCost)
    return {};
  // A gather costs about as much as eight plain operations, in each lane.
  constexpr double WorkPerGather = 8;
  if (straightWork(Loop.Body) < WorkPerGather * Facts.Strides.Far)
    return "its accesses are not stride-1";
  const LoopControl *Expected = controlOf(Loop, LoopControl::Trips);
  if (constantTrips(Loop).value_or(Expected ? Expected->Count
                                            : P.Target.VectorBytes) <
      lanesFor(Loop, P.Target))
    return "too few iterations";
  return {};
}

VectorHint hintFor(const Stmt &Loop, const LoopFacts &Facts, bool IsChecked,
                   const Machine &Target) {
  VectorHint Hint{.Kind = VectorHint::Independent};
  bool IsPlain =
      IsChecked && Facts.isParallel() &&
      !anyStmt(Loop, [](const Stmt &S) { return S.Kind == Stmt::Storage; });
  for (const Reduction &Each : Facts.Reductions) {
    Hint.Reductions.emplace_back(Each.Kind, Each.Target);
    IsPlain &= !Each.IsOpaque && Each.Target->Ty != BoolType &&
               Each.Target->Ty.Kind != Type::Complex;
  }
  for (const LastValue &Each : Facts.LastValues) {
    Hint.LastValues.push_back(Each.Target);
    IsPlain &= !Each.IsConditional;
  }
  if (!IsPlain)
    Hint = {.Kind = VectorHint::Checked};
  constexpr std::int64_t MostLanes = 64;
  constexpr std::int64_t MostAtOnce = 4;
  if (const std::optional<std::int64_t> Trips = constantTrips(Loop);
      IsPlain && Trips && *Trips <= 2 * MostLanes && !Hint.Reductions.empty()) {
    Hint.Width = lanesFor(Loop, Target);
    Hint.Unroll = std::bit_floor(std::uint64_t(
        std::clamp<std::int64_t>(*Trips / Hint.Width, 1, MostAtOnce)));
  }
  if (const ScheduleClause *Asked = vectorClause(Loop)) {
    if (Asked->Width > 1 && Asked->Width <= MostLanes &&
        std::has_single_bit(std::uint64_t(Asked->Width)))
      Hint.Width = Asked->Width;
  }
  return Hint;
}

/// LLVM does not know a floating-point reduction behind a test. So the test
/// chooses this iteration's term, which is then always added.
void updateUnconditionally(Stmt &Loop, VariablePool &Variables) {
  for (const auto &[Kind, Total] : Loop.Vector.Reductions) {
    if (!Total->Ty.isFloating() || (Kind != Op::Add && Kind != Op::Mul) ||
        llvm::none_of(Loop.Body, [&](const Stmt &S) {
          return S.Kind != Stmt::Assign && assignedIn(S).contains(Total);
        }))
      continue;
    const Var Term = Variables.add(Total->Name + "_term", Total->Ty);
    rewriteExprs(Loop.Body, [&](const Expr &E) {
      return isRead(E, Total) ? read(Term) : nullptr;
    });
    rewriteStmts(Loop.Body, [&](Stmt S) {
      if (S.Target == Total)
        S.Target = Term;
      return only(std::move(S));
    });
    Loop.Body.insert(Loop.Body.begin(),
                     assign(Term, identityOf(Kind, Total->Ty)));
    Loop.Body.push_back(assign(Total, reduce(Kind, read(Total), read(Term))));
  }
}

/// With IsChecked, Facts are true of Loop. Otherwise they rest on a guard that
/// is not there, and the back end has to check for itself.
Block vectorize(Stmt Loop, const LoopFacts &Facts, bool IsChecked,
                const Surroundings &Around, Planning &P) {
  Loop = replaceNestsIn(std::move(Loop), Around,
                        [&](Stmt S, const Surroundings &Inner) {
                          return planInOrder(std::move(S), Inner, P);
                        });
  std::string Why = objection(Loop, Facts, P);
  if (Why.empty() && !Facts.Selections.empty() &&
      !(IsChecked && canFoldInStrips(Loop, Facts)))
    Why = "its minimum or maximum needs the iterations in order";
  if (!Why.empty()) {
    P.Told.note(Loop, RemarkKind::NotVectorized, {Why});
    unrollAsAsked(Loop, P);
    // A sparse row is too short to repay an unrolled loop's remainder.
    if (!Facts.Loads.empty() && Facts.Strides.Far != 0 &&
        Loop.Vector.Unroll == 0)
      Loop.Vector.Kind = VectorHint::Never;
    return only(std::move(Loop));
  }
  rewriteStmts(Loop.Body, [](Stmt S) {
    if (S.isLoop())
      S.Vector.Unroll = std::max<std::int64_t>(constantTrips(S).value_or(1), 1);
    return only(std::move(S));
  });
  useVectorMaths(Loop, P);
  Loop.Vector = hintFor(Loop, Facts, IsChecked, P.Target);
  updateUnconditionally(Loop, P.Variables);
  unrollAsAsked(Loop, P);
  const bool Reduces = !Facts.Reductions.empty() || !Facts.Selections.empty();
  P.Told.vectorized(
      Loop, Loop.Vector.Width ? Loop.Vector.Width : lanesFor(Loop, P.Target),
      Reduces);
  P.Told.reductions(Loop, Facts);
  P.IsChanged = true;
  P.HasEdge |= !Facts.Selections.empty() ||
               llvm::any_of(Facts.Reductions, [](const Reduction &R) {
                 return R.Target->Ty.isFloating();
               });
  return Facts.Selections.empty()
             ? alignStores(std::move(Loop), Facts, P)
             : foldInStrips(std::move(Loop), Facts, P.Variables);
}

Stmt planInside(Stmt S, const Surroundings &Around, Planning &P) {
  const bool IsKernel = S.isLoop() && S.Loop && S.Loop->Schedule.IsKernel;
  if (S.isLoop())
    unrollAsAsked(S, P);
  return replaceNestsIn(std::move(S), Around,
                        [&](Stmt Inner, const Surroundings &Here) {
                          return (IsKernel ? planInOrder : planForOneThread)(
                              std::move(Inner), Here, P);
                        });
}

} // namespace

bool hasVectorVersion(const Expr &E) {
  static constexpr llvm::StringRef Names[] = {
#define ACCCC_VECTOR_MATHS(name, parameters, arguments) #name,
#include <acccc/vector_maths.def>
  };
  return E->Kind == Op::Maths && isAmong(E->Callee, Names);
}

std::string whyScalar(const Block &Body, const PlanOptions &Options) {
  std::string Why = hasAtomics(Body) ? "atomic operations" : "";
  forEachNode(Body, [&](const Expr &E) {
    if (Why.empty())
      Why = scalarOnlyIn(E, Options);
  });
  return Why;
}

unsigned lanesFor(const Stmt &Loop, const Machine &Target) {
  unsigned Widest = 1;
  const auto Note = [&](Type Ty) {
    Widest = std::max<unsigned>(Widest, Ty.Bytes);
  };
  forEachNode(Loop.Body, [&](const Expr &E) {
    if (E->Kind == Op::Load || E->Ty.Kind == Type::Real)
      Note(E->Ty);
  });
  forEachStmt(Loop.Body, [&](const Stmt &S) {
    if (S.Kind == Stmt::Store)
      Note(S.value()->Ty);
  });
  return std::max(2U, Target.VectorBytes /
                          std::min<unsigned>(Widest, DoubleType.Bytes));
}

void useVectorMaths(Stmt &Loop, Planning &P) {
  const std::function<Expr(const Expr &)> Replace = [&](const Expr &E) -> Expr {
    P.HasEdge |= E->Kind == Op::Maths && E->Callee.starts_with("sqrt");
    if (!hasVectorVersion(E))
      return nullptr;
    P.Told.note(Loop, RemarkKind::VectorMaths, {E->Callee});
    P.HasEdge = true;
    std::vector<Expr> Operands;
    for (const Expr &Operand : E->Operands)
      Operands.push_back(rewrite(Operand, Replace));
    return call(Op::Runtime, E->Ty, "acccc_vector_" + E->Callee,
                std::move(Operands));
  };
  rewriteExprs(Loop.Body, Replace);
}

void unrollAsAsked(Stmt &Loop, Planning &P) {
  if (!Loop.Loop)
    return;
  std::int64_t Times = Loop.Loop->Schedule.Unroll;
  for (const ScheduleClause &Clause : Loop.Loop->Schedule.Levels)
    Times = std::max(Times, Clause.Unroll);
  if (Times <= 1)
    return;
  // The back end interleaves at most 16 vectors.
  Loop.Vector.Unroll = Loop.Vector.Kind == VectorHint::None
                           ? std::min<std::int64_t>(Times, 1024)
                           : std::bit_floor(std::min<std::uint64_t>(Times, 16));
  P.Told.note(Loop, RemarkKind::Unrolled, {llvm::utostr(Loop.Vector.Unroll)});
  P.Told.decide(Loop, "unroll(" + llvm::utostr(Loop.Vector.Unroll) + ")");
  P.IsChanged = P.HasEdge = true;
}

Block planInOrder(Stmt S, const Surroundings &Around, Planning &P) {
  if (S.isLoop() && !P.Told.hasVerdict(S))
    P.judge(S, Around);
  return only(replaceNestsIn(std::move(S), Around,
                             [&](Stmt Inner, const Surroundings &Here) {
                               return planInOrder(std::move(Inner), Here, P);
                             }));
}

Block planCheckedLoop(Stmt Loop, const LoopFacts &Facts,
                      const Surroundings &Around, Planning &P) {
  if (takesLanes(Loop, Facts, P.Target))
    return vectorize(std::move(Loop), Facts, /*IsChecked=*/true, Around, P);
  return only(planInside(std::move(Loop), Around, P));
}

Block planForOneThread(Stmt S, const Surroundings &Around, Planning &P) {
  if (!S.isLoop() || !S.Loop)
    return only(planInside(std::move(S), Around, P));
  LoopFacts Facts = P.judge(S, Around);
  if (isKeptInOrder(S) || !Facts.isVectorizable())
    return only(planInside(std::move(S), Around, P));
  if (Facts.isGuarded() || !Facts.isParallel() || !Facts.Scans.empty() ||
      !Facts.Copies.empty()) {
    if (hasLoop(S.Body) || hasLoop(S.Other))
      return only(planInside(std::move(S), Around, P));
    return vectorize(std::move(S), Facts, /*IsChecked=*/false, Around, P);
  }
  const Surroundings Inside = aroundRoot(Facts, Around);
  Chain Loops = chainOf(Facts, Inside, P);
  if (!Facts.GatheredAtomics.empty())
    P.IsChanged = P.HasEdge = true;
  Block Code = std::move(Facts.Loads);
  append(Code, surround(Facts, arrange(std::move(Loops), Inside, P)));
  return Code;
}

} // namespace acccc
