#include "Plan/Vectors/Instructions.h"

#include "Plan/Cost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Vectors/Strides.h"
#include "Plan/Vectors/Widen.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace acccc {
namespace {

constexpr double UnknownTrips = 64;
constexpr double Division = 8;
constexpr double Call = 40;
/// A load, a store and the shuffles, for each vector of a square.
constexpr double Transposing = 5;
/// The iterations that a vector loop of unknown length runs one by one.
constexpr double Leftover = 2;
/// Adding up the lanes of a sum.
constexpr double Folding = 12;
/// Lanes that have left a loop wait for the others.
constexpr double Waiting = 1.5;

bool hasVectors(const Stmt &Loop) {
  return anyStmt(
      Loop, [](const Stmt &S) { return S.Target && S.Target->Ty.isVector(); });
}

class Counter {
public:
  Counter(const Block &Written, const Machine &Target) : Target(Target) {
    forEachStmt(Written, [&](const Stmt &S) {
      if (S.isLoop())
        Trips[S.Loop.get()] =
            double(constantTrips(S).value_or(std::int64_t(UnknownTrips)));
    });
  }

  double count(const Block &B) {
    double Sum = 0;
    for (const auto &[At, S] : llvm::enumerate(B))
      // A few iterations may be peeled off a loop, and a part may seldom run.
      if (S.Vector.Kind != VectorHint::Never ||
          (S.isLoop() && (At + 1 == B.size() || B[At + 1].Loop != S.Loop)))
        Sum += count(S);
    return Sum;
  }

private:
  double tripsOf(const Stmt &S) const {
    const auto Found = Trips.find(S.Loop.get());
    return S.Loop && Found != Trips.end() ? Found->second : 1;
  }

  /// Most of an address is found once for a loop, or by the hardware.
  double countAddress(const Expr &E) const {
    double Sum = 0;
    forEachNode(E, [&](const Expr &Node) {
      Sum += Node->Kind == Op::Load || Node->Kind == Op::Lane;
    });
    return Sum;
  }

  double count(const Expr &E) const {
    if (E->Kind == Op::Load)
      return 1 + countAddress(E->Operands[0]);
    if (E->Kind == Op::Builtin) // The function that is applied to each lane.
      return Call;
    if (E->Ty.isAddress())
      return countAddress(E);
    double Own = E->Operands.empty() ? 0 : 1;
    if (E->Kind == Op::MakeVector)
      Own = E->Operands[0]->Kind == Op::Integer
                ? 0
                : double(E->Operands.size() - 1);
    else if (E->Kind == Op::Div || E->Kind == Op::Rem ||
             E->Callee.starts_with("sqrt"))
      Own = Division;
    else if (E->Kind == Op::PureCall ||
             E->Callee.starts_with("acccc_vector_") ||
             (E->Kind == Op::Maths && laneWiseName(E->Callee).empty()))
      Own = Call;
    for (const Expr &Operand : E->Operands)
      Own += count(Operand);
    return Own;
  }

  double transpose(const Stmt &S) const {
    const std::vector<Expr> &X = S.value()->Operands;
    const Expr &Rows = X[X.size() - 2];
    const Expr &Columns = X.back();
    if (Rows->Kind != Op::Integer || Columns->Kind != Op::Integer)
      return Transposing * tripsOf(S);
    return Transposing * double(std::max(Rows->Value, Columns->Value));
  }

  /// A loop that the back end is to vectorise.
  double hinted(const Stmt &S) {
    const double Lanes = lanesFor(S, Target);
    const VarSet Changing = assignedIn(S);
    Block Body = S.Body;
    spellOutAddresses(Body);
    double Each = count(S.Body);
    for (const MemoryUse &T : memoryUsesOf(Body)) {
      const std::optional<Polynomial> Step =
          Forms.along(T.Address, S.Target, Changing);
      const std::optional<Wide> Bytes =
          Step ? Step->asConstant() : std::nullopt;
      Each += Bytes ? std::min(double(magnitude(*Bytes * S.Step)) / T.Ty.Bytes,
                               2 * Lanes) -
                          (*Bytes != 0)
                    : 2 * Lanes;
    }
    return (Each * std::ceil(tripsOf(S) / Lanes)) +
           (Folding * double(S.Vector.Reductions.size())) +
           (constantTrips(S) ? 0 : Each * Leftover);
  }

  double count(const Stmt &S) {
    if (S.Kind == Stmt::Effect && S.value()->Callee == "__builtin_prefetch")
      return 0;
    if (S.Kind == Stmt::Effect && S.Loop)
      return transpose(S);
    if (S.Kind == Stmt::For && (S.Vector.Kind == VectorHint::Independent ||
                                S.Vector.Kind == VectorHint::Checked))
      return hinted(S);
    double Sum = count(S.Body) + count(S.Other) + (S.Kind == Stmt::Store);
    if (S.Kind != Stmt::For)
      for (const Expr &E : S.Operands)
        Sum += count(E);
    if (S.Kind == Stmt::While ? S.condition()->Kind == Op::Runtime
                              : S.isLoop() && leavesEarly(S) && hasVectors(S))
      Sum *= Waiting;
    return S.isLoop() ? Sum * tripsOf(S) : Sum;
  }

  const Machine &Target;
  std::map<const LoopSource *, double> Trips;
  Strides Forms;
};

} // namespace

double instructionsIn(const Block &Code, const Block &Written,
                      const Machine &Target) {
  return Counter(Written, Target).count(Code);
}

size_t sizeOf(const Block &B) {
  size_t Nodes = 0;
  forEachStmt(B, [&](const Stmt &S) {
    for (const Expr &E : S.Operands)
      Nodes += E->Size;
  });
  return Nodes;
}

} // namespace acccc
