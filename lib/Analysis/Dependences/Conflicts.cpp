#include "Analysis/Dependences/Conflicts.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

using Formula = Problem::Formula;

/// Instance 0 of A and instance Other of B have the same subscripts. In bytes,
/// B starts from Before ahead of A to After behind it.
Formula meeting(Problem &P, const Element &A, const Element &B, int Other,
                Wide Before, Wide After) {
  Formula F;
  for (size_t At = 0; At < A.Subscripts.size(); ++At) {
    const bool IsBytes = At + 1 == A.Subscripts.size();
    F.add(P.row((IsBytes ? Before : 0) - A.Subscripts[At], 0, B.Subscripts[At],
                Other));
    F.add(P.row((IsBytes ? After : 0) + A.Subscripts[At], 0, -B.Subscripts[At],
                Other));
  }
  return F;
}

/// A trip count that the root plausibly gets to: a long one, but well within
/// any row length that the address shows. A conflict that takes more trips is
/// left to the guard, of which an asserted loop has none.
Wide plausibleTrips(const Element &E, const Nest &N) {
  Wide Trips =
      N.Root.Loop->Loop->Schedule.Assertion == LoopSchedule::None ? 128 : 4096;
  const Wide Step = magnitude(E.Subscripts.back().factorOf({N.Root.Counter}));

  const auto Consider = [&](Wide Stride) {
    const auto [Less, More] = std::minmax({Step, magnitude(Stride)});
    if (Less != 0 && Less != More)
      Trips = std::min(Trips, More / Less / 2);
  };
  for (const auto &[Product, Factor] : E.Subscripts.back().terms())
    if (!Product.empty())
      Consider(Factor);
  if (Step > E.Of->Ty.Bytes * 16) // A row, though E names just one column.
    Consider(E.Of->Ty.Bytes);
  forEachNode(E.Of->Address, [&](const Expr &Node) {
    if (Node->Kind == Op::Advance && Node->Value > Step)
      Consider(Node->Value);
  });
  return std::max<Wide>(Trips, 2);
}

/// Tells a conflict that real runs have from one that only odd sizes give, such
/// as rows longer than their stride.
class Judge {
public:
  explicit Judge(Problem &P) : P(P) {}

  /// Real runs have E's loops go round several times, the root RootTrips times.
  void expectToRepeat(const Element &E, Wide RootTrips) {
    Formula Twice = P.domain(E.Of->At, 0);
    Twice.add(P.domain(E.Of->At, 1));
    Formula Wider = Twice;
    const std::vector<Level> &Loops = E.Of->At.Loops;
    for (const Level &L : llvm::drop_begin(Loops, Loops.empty() ? 0 : 1))
      Wider.add(ahead(P, L, 0, 1, 1));
    Expected.push_back(std::move(Wider));
    if (Loops.empty())
      return;
    for (const Wide Trips : {RootTrips, Wide(1)}) {
      Expected.push_back(Twice);
      Expected.back().add(ahead(P, Loops[0], 0, 1, Trips));
    }
  }

  /// Conflicts lies within Runs.
  Hazard judge(const IntegerSet &Conflicts, const Formula &Runs, bool IsExact) {
    if (Conflicts.isEmpty())
      return {};
    const IntegerSet Bad = Conflicts.parameters().relaxed();
    const IntegerSet Context = P.solve(Runs).parameters();
    IntegerSet Usual = Context;
    for (const Formula &F : Expected) {
      if (Usual.isWithin(Bad))
        break;
      if (const IntegerSet Fewer = Usual & P.solve(F).parameters();
          !Fewer.isEmpty())
        Usual = Fewer;
    }
    if (Usual.isWithin(Bad))
      return {.Kind = IsExact ? Hazard::Proven : Hazard::Possible};
    if (std::optional<std::vector<Condition>> Unless = P.avoid(Bad, Context))
      return {.Unless = std::move(*Unless)};
    return {.Kind = Hazard::Possible};
  }

private:
  Problem &P;
  std::vector<Formula> Expected;
};

Formula instanceIn(Problem &P, const Element &E, Wide Bytes) {
  Formula F = P.domain(E.Of->At, 0, E.Subscripts);
  if (Bytes != 0 && E.Subscripts.size() == 1) {
    F.add(P.row(E.Subscripts[0], 0));
    F.add(P.row(Bytes - E.Of->Ty.Bytes - E.Subscripts[0], 0));
  }
  return F;
}

/// Instance 1 of Write runs, and covers every byte of instance 0 of E.
Formula covering(Problem &P, const Element &E, const Element &Write) {
  Formula F = P.domain(Write.Of->At, 1, Write.Subscripts);
  F.add(meeting(P, E, Write, 1, Write.Of->Ty.Bytes - E.Of->Ty.Bytes, 0));
  return F;
}

/// Instance 1 of Write comes before instance 0 of Read, in one iteration of the
/// root.
std::vector<std::vector<Problem::Row>> before(Problem &P, const Access &Write,
                                              const Access &Read) {
  std::vector<std::vector<Problem::Row>> Ways;
  std::vector<Problem::Row> Level;
  for (const auto &[Mine, Theirs] :
       llvm::drop_begin(llvm::zip(Write.At.Loops, Read.At.Loops))) {
    if (Mine.Loop != Theirs.Loop)
      break;
    // That the read got past a doubt says nothing of earlier iterations.
    if (Write.At.When.Doubts.empty()) {
      Ways.push_back(Level);
      Ways.back().push_back(ahead(P, Mine, 1, 0, 1));
    }
    Level.push_back(ahead(P, Mine, 1, 0, 0));
    Level.push_back(ahead(P, Mine, 0, 1, 0));
  }
  if (Write.Order < Read.Order)
    Ways.push_back(Level);
  return Ways;
}

Hazard findUncovered(Problem &P, const Element &E, const Formula &Runs,
                     const std::vector<Formula> &Covers, const Nest &N) {
  Judge Verdict(P);
  Verdict.expectToRepeat(E, plausibleTrips(E, N));
  IntegerSet Left = P.solve(Runs);
  for (const Formula &Cover : Covers)
    if (Cover.IsExact && !Left.isEmpty())
      Left = Left - P.forSome(P.solve(Cover), 1);
  return Verdict.judge(Left, Runs, /*IsExact=*/false);
}

} // namespace

Formula overlapping(Problem &P, const Element &A, const Element &B) {
  return meeting(P, A, B, 1, B.Of->Ty.Bytes - 1, A.Of->Ty.Bytes - 1);
}

Problem::Row ahead(Problem &P, const Level &L, int From, int To,
                   Wide Distance) {
  const Polynomial Counter = Polynomial::of(L.Counter);
  return P.row(Counter - Distance, To, -Counter, From);
}

bool isCertain(const Access &A) {
  return A.At.When.IsExact && A.At.When.Doubts.empty();
}

Hazard findConflict(const Element &A, const Element &B, bool InLaterIteration,
                    const Nest &N, Budget &Limit) {
  if (InLaterIteration && areTriviallyApart(A, B, N))
    return {};
  Problem P(N, Limit);
  Formula Runs = P.domain(A.Of->At, 0, A.Subscripts + B.Subscripts);
  Runs.add(P.domain(B.Of->At, 1, B.Subscripts));
  if (InLaterIteration)
    Runs.add(ahead(P, N.Root, 0, 1, 1));
  Formula Meet = Runs;
  Meet.add(overlapping(P, A, B));
  Judge Verdict(P);
  const Wide Trips = std::min(plausibleTrips(A, N), plausibleTrips(B, N));
  Verdict.expectToRepeat(A, Trips);
  Verdict.expectToRepeat(B, Trips);
  return Verdict.judge(P.solve(Meet), Runs,
                       Runs.IsExact && isCertain(*A.Of) && isCertain(*B.Of));
}

Hazard findExposedRead(const Element &Read, const ArrayShape &Shape, Wide Bytes,
                       const Nest &N, Budget &Limit) {
  Problem P(N, Limit, /*InOneIteration=*/true);
  std::vector<Formula> Covers;
  for (const Element &Write : Shape.Elements)
    if (Write.Of->IsWrite && std::ranges::includes(Read.Of->At.When.Doubts,
                                                   Write.Of->At.When.Doubts)) {
      Covers.push_back(covering(P, Read, Write));
      Covers.back().Clauses.push_back(before(P, *Write.Of, *Read.Of));
    }
  return findUncovered(P, Read, instanceIn(P, Read, Bytes), Covers, N);
}

Hazard findSurvivingWrite(const Element &Write, const ArrayShape &Shape,
                          Wide Bytes, const Nest &N, Budget &Limit) {
  const std::vector<Polynomial> &Lasts = N.Symbols[N.Root.Counter].Uppers;
  const Polynomial Beyond = Polynomial::of(N.Root.Counter) - Lasts[0];
  Problem P(N, Limit);
  Formula Runs = instanceIn(P, Write, Bytes);
  Runs.add(P.domain({}, 0, Lasts));
  std::vector<Formula> Covers;
  for (const Element &Last : Shape.Elements)
    if (Last.Of->IsWrite && isCertain(*Last.Of)) {
      Covers.push_back(covering(P, Write, Last));
      Covers.back().add(P.row(Beyond, 1));
    }
  return findUncovered(P, Write, Runs, Covers, N);
}

} // namespace acccc
