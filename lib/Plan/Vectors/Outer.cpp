#include "Plan/Vectors/Outer.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Model/Atomics.h"
#include "Plan/Controls.h"
#include "Plan/Cost.h"
#include "Plan/Lanes/Vectorize.h"
#include "Plan/Vectors/Instructions.h"
#include "Plan/Vectors/Lockstep.h"
#include "Plan/Vectors/Prefetch.h"
#include "Plan/Vectors/Registers.h"
#include "Plan/Vectors/Rows.h"
#include "Plan/Vectors/Strides.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace acccc {
namespace {

/// Nodes of the loop as written, and of the code for a group.
constexpr size_t MostWritten = 1500;
constexpr size_t MostGenerated = 16000;

bool isHinted(const Stmt &S) {
  return S.Vector.Kind == VectorHint::Independent ||
         S.Vector.Kind == VectorHint::Checked;
}

/// Whether iterations hand on nothing but what lanes can.
bool passesOnlyPlainResults(const Stmt &Loop, const LoopFacts &Facts) {
  VarSet Carried = common(liveBefore(Loop.Body), assignedIn(Loop.Body));
  for (const Reduction &R : Facts.Reductions) {
    if (R.Target->Ty == BoolType || !isOnlyUpdated(Loop.Body, R.Target) ||
        commonOperator(Loop.Body, R.Target) != R.Kind)
      return false;
    Carried.erase(R.Target);
  }
  return Carried.empty() && Facts.Scans.empty() && Facts.Selections.empty() &&
         Facts.Copies.empty() &&
         llvm::all_of(Facts.LastValues, [&](const LastValue &Last) {
           return alwaysAssigns(Loop.Body, Last.Target);
         });
}

/// Two lanes may run one iteration, so a store must not move its own address.
bool canRunTwice(const Stmt &Store, Separation &Arrays) {
  return !anyNode(Store.address(), [&](const Expr &E) {
    return E->Kind == Op::Load && !Arrays.areApart({.Address = Store.address()},
                                                   {.Address = E->Operands[0]});
  });
}

/// The most variables that an innermost loop of Body holds for each lane.
size_t heldAtOnce(const Block &Body, const VarSet &Varying) {
  size_t Most = 1;
  forEachStmt(Body, [&](const Stmt &S) {
    if (S.isLoop() && !hasLoop(S.Body))
      Most = std::max(Most, common(liveBefore(S), Varying).size());
  });
  return Most;
}

class OuterPlanner {
public:
  OuterPlanner(const Stmt &Loop, const LoopFacts &Facts,
               const Surroundings &Around, Planning &P)
      : Loop(Loop), Facts(Facts), Arrays(Around), P(P), Body(Loop.Body),
        Lanes(lanesFor(Loop, P.Target)), Slot(indexFor("slot")),
        Place(indexFor("place")), Taken(indexFor("taken")),
        Done(indexFor("done")) {}

  /// Readies the body, and says whether lanes can run it.
  bool prepare() {
    collectResults();
    renameVariables(Body, assignedIn(Body), P.Variables);
    spellOutAddresses(Body);
    removeDeadCode(Body, {});
    if (P.Options.allows(Transformation::RegisterTiling))
      keepInRegisters(Body, Loop.Target, Arrays, P.Variables);
    Parting = studyDivergence(Body, {Loop.Target, Slot, Place}, P.Variables);
    if (!P.Options.StrictFloatingPoint)
      rewriteExprs(Body, [&](const Expr &E) { return withVectorMaths(E); });
    return canRunInLockstep(Body, Parting) &&
           !anyStmt(Body, [&](const Stmt &S) {
             return S.Kind == Stmt::Store && !canRunTwice(S, Arrays);
           });
  }

  /// The code for one group.
  struct Group {
    unsigned Vectors;
    RowBuffers Rows;
    Block Code;
  };

  Group groupOf(unsigned Vectors, const Stmt &Header) {
    Block Own = Body;
    const LaneGroup Shape{Loop.Target, Loop.Step, Slot, Lanes, Vectors};
    Group G{.Vectors = Vectors,
            .Rows = transposeRows(Own, Shape, Parting, Arrays, P)};
    if (P.Options.allows(Transformation::Prefetching))
      G.Rows.Prefetched.merge(prefetchColumns(Own, Shape, Parting, P.Target));
    std::vector<Ramp> Ramps{{.Name = Loop.Target, .Step = Loop.Step},
                            {.Name = Slot},
                            {.Name = Place}};
    for (unsigned Vector = 0; Vector < Vectors; ++Vector) {
      // In a short group the last vectors overlap.
      const Expr Start = index(Wide(Vector) * Lanes);
      const Expr Offset =
          Vector == 0 ? Start
                      : binary(Op::Min, Start,
                               binary(Op::Sub, read(Taken), index(Lanes)));
      const Var First = P.Variables.add(Loop.Target->Name, Loop.Target->Ty);
      G.Code.push_back(assign(
          First, counterAfter(Header, binary(Op::Add, read(Done), Offset)),
          Loop.Where));
      Ramps[0].Firsts.push_back(read(First));
      Ramps[1].Firsts.push_back(Start);
      Ramps[2].Firsts.push_back(Offset);
    }
    append(G.Code, runInLockstep(Own, Parting, Ramps, Lanes, P.Variables));
    return G;
  }

  /// Enough to hide the latency of each lane's chain of operations.
  unsigned chooseVectors(const Group &Single) const {
    constexpr size_t Scratch = 4;
    size_t Most = std::min<size_t>({P.Target.OperationsInFlight,
                                    (P.Target.VectorRegisters - Scratch) /
                                        heldAtOnce(Body, Parting.Varying),
                                    MostGenerated / sizeOf(Single.Code)});
    // More would be more rows than the caches follow, or more idle lanes.
    if (Single.Rows.HasStrips || anyStmt(Body, [](const Stmt &S) {
          return S.isLoop() && leavesEarly(S);
        }))
      Most = 2;

    if (const std::optional<std::int64_t> Trips = constantTrips(Loop)) {
      const size_t Needed = llvm::divideCeil(*Trips, Lanes);
      if (Needed <= std::max<size_t>(Most, 2))
        return Needed;
      Most = llvm::divideCeil(
          Needed, llvm::divideCeil(Needed, std::max<size_t>(Most, 1)));
    }
    return std::max<size_t>(Most, 2);
  }

  /// Runs Header's iterations, of which there are at least a vector's lanes.
  Block overGroups(Group G, const Stmt &Header) const {
    const Expr Size = index(Wide(G.Vectors) * Lanes);
    const Expr Left = binary(Op::Sub, tripsOf(Header), read(Done));
    // The last group must fill a vector.
    G.Code.insert(G.Code.begin(),
                  assign(Taken,
                         select(binary(Op::LessEqual, Left, Size), Left,
                                binary(Op::Min, Size,
                                       binary(Op::Sub, Left, index(Lanes)))),
                         Loop.Where));
    append(G.Code, Folds);
    G.Code.push_back(assign(Done, binary(Op::Add, read(Done), read(Taken))));
    Block Code{assign(Done, index(0), Loop.Where)};
    Code.push_back(whileLoop({}, binary(Op::Greater, Left, index(0)),
                             std::move(G.Code), Loop.Loop));
    Code.back().Vector = {.Width = Lanes, .Unroll = G.Vectors};
    for (const auto &[Address, Bytes] : Results)
      G.Rows.Buffers.emplace_back(Address, binary(Op::Mul, Size, index(Bytes)));
    for (const auto &[Address, Bytes] : G.Rows.Buffers)
      Code = only(storage(Address, Bytes, std::move(Code)));
    return Code;
  }

  unsigned lanes() const { return Lanes; }
  const std::set<std::string> &maths() const { return Maths; }
  Expr proviso() const { return Arrays.proviso(); }

private:
  Var indexFor(const std::string &Role) const {
    return P.Variables.add(Loop.Target->Name + "_" + Role, IndexType);
  }

  Expr withVectorMaths(const Expr &E) {
    if (!hasVectorVersion(E) || !readsAny(E, Parting.Varying))
      return nullptr;
    Maths.insert(E->Callee);
    std::vector<Expr> Operands;
    Operands.reserve(E->Operands.size());
    for (const Expr &Operand : E->Operands)
      Operands.push_back(
          rewrite(Operand, [&](const Expr &X) { return withVectorMaths(X); }));
    return call(Op::Runtime, E->Ty, "acccc_vector_" + E->Callee,
                std::move(Operands));
  }

  /// Has each iteration leave V in an array. Gives the value that one left.
  Expr collect(Var V, const Expr &Iteration) {
    const Var Array = P.Variables.add(V->Name + "_lanes", AddressType);
    Results.emplace_back(Array, V->Ty.Bytes);
    Body.push_back(store(advance(read(Array), read(Place), V->Ty.Bytes),
                         read(V), nullptr));
    return load(V->Ty, advance(read(Array), Iteration, V->Ty.Bytes), nullptr);
  }

  void collectResults() {
    for (const LastValue &Last : Facts.LastValues)
      Folds.push_back(
          assign(Last.Target,
                 collect(Last.Target, binary(Op::Sub, read(Taken), index(1)))));
    for (const Reduction &R : Facts.Reductions) {
      const Var V = R.Target;
      Body.insert(Body.begin(), assign(V, identityOf(R.Kind, V->Ty)));
      const Var Lane = indexFor("lane");
      Folds.push_back(forLoop(
          Lane, index(0), read(Taken), 1,
          {assign(V, reduce(R.Kind, read(V), collect(V, read(Lane))))}));
    }
  }

  const Stmt &Loop;
  const LoopFacts &Facts;
  Separation Arrays;
  Planning &P;
  Block Body;
  unsigned Lanes;
  /// A lane's number, and that of its iteration within the group.
  Var Slot;
  Var Place;
  /// The iterations in this group, and before it.
  Var Taken;
  Var Done;
  Divergence Parting;
  /// Arrays with an element, of so many bytes, for each iteration of a group.
  std::vector<std::pair<Var, std::int64_t>> Results;
  Block Folds;
  /// The functions whose vector versions Body calls.
  std::set<std::string> Maths;
};

void report(const Stmt &Loop, const LoopFacts &Facts, unsigned AtOnce,
            const RowBuffers &Rows, Planning &P) {
  P.Told.outerVectorized(Loop, AtOnce);
  P.Told.reductions(Loop, Facts);
  if (!Rows.Names.empty()) {
    const std::string Names = llvm::join(Rows.Names, ", ");
    P.Told.note(Loop, RemarkKind::Packed, {Names});
    P.Told.decide(Loop, "transposed(" + Names + ")");
  }
  if (!Rows.Prefetched.empty()) {
    const std::string Names = llvm::join(Rows.Prefetched, ", ");
    P.Told.note(Loop, RemarkKind::Prefetched, {Names});
    P.Told.decide(Loop, "prefetch(" + Names + ")");
  }
  P.IsChanged = P.HasEdge = true;
}

} // namespace

unsigned outerLanesOf(const Stmt &S) {
  return S.Kind == Stmt::While && S.Vector.Kind == VectorHint::None
             ? S.Vector.Width
             : 0;
}

bool hasOwnShape(const Stmt &Loop) {
  return anyStmt(Loop, [&](const Stmt &S) {
    if (!S.isLoop() || !S.Loop)
      return false;
    const LoopSchedule &Asked = S.Loop->Schedule;
    // Outer lanes are what `simd` asks for on a loop around others.
    const bool WantsTheseLanes =
        &S == &Loop && insistsOnLanes(S) && hasLoop(S.Body);
    return Asked.Unroll != 0 || Asked.Tile != 0 ||
           (isTuned(S) && !WantsTheseLanes) ||
           llvm::any_of(Asked.Levels, [&](const ScheduleClause &Clause) {
             return Clause.Unroll != 0 ||
                    (Clause.Width != 0 &&
                     Clause.Kind != ScheduleClause::Parallel) ||
                    (Clause.Kind == ScheduleClause::Vector && &S != &Loop);
           });
  });
}

bool vectorizeOuter(const Stmt &Loop, Block &Planned, const LoopFacts &Facts,
                    const Surroundings &Around, Planning &P) {
  const auto HasLanes = [&](const Stmt &S) {
    return outerLanesOf(S) != 0 || (S.Loop == Loop.Loop && isHinted(S));
  };
  if (!P.Options.allows(Transformation::OuterVectors) || !hasLoop(Loop.Body) ||
      hasAtomics(Loop) ||
      llvm::any_of(Facts.Reductions, std::mem_fn(&Reduction::IsOpaque)) ||
      !Loop.Loop || isKeptInOrder(Loop) || hasOwnShape(Loop) ||
      anyStmt(Planned, HasLanes) || sizeOf(Loop.Body) > MostWritten ||
      !passesOnlyPlainResults(Loop, Facts) || !P.hasRoomForVersion(Loop))
    return false;
  OuterPlanner Planner(Loop, Facts, Around, P);
  const unsigned Lanes = Planner.lanes();
  if (constantTrips(Loop).value_or(Lanes) < Lanes || !Planner.prepare())
    return false;

  // A result of the loop may be one of its bounds.
  Block Code;
  Stmt Header = forLoop(Loop.Target, Loop.begin(), Loop.end(), Loop.Step, {});
  for (Expr &Bound : Header.Operands)
    if (Bound->Kind != Op::Integer) {
      Code.push_back(
          assign(P.Variables.add("bound", Bound->Ty), Bound, Loop.Where));
      Bound = read(Code.back().Target);
    }

  const OuterPlanner::Group Single = Planner.groupOf(1, Header);
  const double Before = instructionsIn(Planned, Loop.Body, P.Target);
  const double After = instructionsIn(Single.Code, Loop.Body, P.Target) / Lanes;
  const bool WasScalar = !anyStmt(Planned, isHinted);
  // The estimates are rough, and scalar instructions are the cheaper.
  const double Margin = WasScalar ? 1.5 : 1.25;
  if (2 * sizeOf(Single.Code) > MostGenerated ||
      (After * Margin > Before && !(P.Options.IgnoreCost && WasScalar)))
    return false;
  ++P.ExtraVersions;

  OuterPlanner::Group G =
      Planner.groupOf(Planner.chooseVectors(Single), Header);
  const unsigned AtOnce = G.Vectors * Lanes;
  report(Loop, Facts, AtOnce, G.Rows, P);
  for (const std::string &Function : Planner.maths())
    P.Told.note(Loop, RemarkKind::VectorMaths, {Function});
  // A group takes as long however few iterations it has.
  const double Repays = P.Options.IgnoreCost ? 0 : AtOnce * After / Before;
  const Expr Least = index(Wide(std::clamp<double>(Repays, Lanes, AtOnce)));
  const Expr IsLong =
      binary(Op::And, binary(Op::GreaterEqual, tripsOf(Header), Least),
             binary(Op::And, G.Rows.Fit, Planner.proviso()));
  Code.push_back(ifThen(IsLong, Planner.overGroups(std::move(G), Header),
                        std::move(Planned), Loop.Where));
  Planned = std::move(Code);
  return true;
}

} // namespace acccc
