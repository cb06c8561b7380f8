#include "Plan/GuardCost.h"

#include "Analysis/Addresses/Accesses.h"
#include "Analysis/Variables/Induction.h"
#include "Plan/Cost.h"
#include "Plan/Profile/Hooks.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Block skipIfUnchanged(Block Code, const Block &Inspection, Planning &P) {
  if (!isUnaffected(Inspection, P.F.Body))
    return Code;
  const Var IsKnown = P.Variables.add("is_inspected", BoolType);
  Expr IsSame = read(IsKnown);
  Code.push_back(assign(IsKnown, boolean(true)));
  for (const Var V : liveBefore(Inspection)) {
    const Var Old = P.Variables.add("inspected_" + V->Name, V->Ty);
    IsSame = binary(Op::And, IsSame, sameBits(read(Old), read(V)));
    Code.push_back(assign(Old, read(V)));
  }
  return only(ifThen(unary(Op::Not, IsSame), std::move(Code)));
}

Block planInspection(
    Block Code, const Liveness &After, Planning &P,
    llvm::function_ref<Block(Block, const Surroundings &)> Schedule) {
  if (anyStmt(Code, [](const Stmt &S) { return S.Kind == Stmt::Effect; }))
    return Code;
  rewriteStmts(Code, [&](Stmt S) {
    if (S.isLoop())
      S.Loop = std::make_shared<LoopSource>(LoopSource{.IsInlined = true});
    return only(std::move(S));
  });
  const bool HadEdge = P.HasEdge;
  Code = Schedule(std::move(Code), {.After = After});
  P.HasEdge = HadEdge;
  removeHooks(Code);
  // It is bound by memory, so more vectors would only be slower to compile.
  rewriteStmts(Code, [](Stmt S) {
    if (S.Vector.Kind == VectorHint::Independent)
      S.Vector.Unroll = 1;
    return only(std::move(S));
  });
  return Code;
}

Expr workOf(const LoopFacts &Facts, const Planning &P) {
  Block Code = Facts.Before;
  Code.push_back(Facts.Loop);
  return estimate(Code, P.Setting.Reassigned, /*Whole=*/true).Work;
}

} // namespace

bool isUnaffected(const Block &Code, const Block &Body) {
  bool IsSafe = true;
  forEachNode(Code, [&](const Expr &E) {
    IsSafe &= E->Kind != Op::Load || !anyStmt(Body, [&](const Stmt &S) {
                return S.Kind == Stmt::Store &&
                       typesMayAlias(E->Ty, E->Source.get(), S.value()->Ty,
                                     S.Source.get());
              });
  });
  return IsSafe;
}

void limitCopies(LoopFacts &Facts, const Planning &P) {
  constexpr Wide FreeBytes = 64 << 10;
  for (const ArrayCopy &Each : Facts.Copies) {
    if (!Each.Combine || Each.IsAtomic || P.Options.IgnoreCost ||
        (Each.Bytes->Kind == Op::Integer && Each.Bytes->Value <= FreeBytes))
      continue;
    const Expr Beyond =
        convert(DoubleType, binary(Op::Sub, Each.Bytes, index(FreeBytes)));
    Facts.Guard.push_back(ifThen(binary(Op::Greater, Beyond, workOf(Facts, P)),
                                 {leave(Facts.Fail)}));
    const std::string Check =
        "a copy of " + Each.Name + " is of a moderate size";
    if (!llvm::is_contained(Facts.Checks, Check))
      Facts.Checks.push_back(Check);
  }
}

Var weighAtomicCopies(LoopFacts &Facts, Planning &P) {
  constexpr Wide FreeBytes = 4 << 10;
  Expr Bytes = index(0);
  for (const ArrayCopy &Each : Facts.Copies)
    if (Each.IsAtomic)
      Bytes = binary(Op::Add, Bytes, Each.Bytes);
  if (Bytes->Kind == Op::Integer && Bytes->Value <= FreeBytes)
    return nullptr;
  // Each thread clears and merges a whole copy, but makes only its share of the
  // updates.
  const Expr Cost = binary(
      Op::Mul, convert(DoubleType, binary(Op::Sub, Bytes, index(FreeBytes))),
      convert(DoubleType, call(Op::Runtime, IntType, "acccc_cores", {})));
  const Var Pay = P.Variables.add("copies_pay", BoolType);
  Facts.Guard.push_back(
      assign(Pay, binary(Op::LessEqual, Cost, workOf(Facts, P))));
  return Pay;
}

bool isSurelyBelow(const Block &B, double Work, const Planning &P) {
  if (P.Options.IgnoreCost ||
      anyStmt(B, [](const Stmt &S) { return S.isLoop() && !constantTrips(S); }))
    return false;
  const Expr Own = estimate(B, P.Setting.Reassigned, /*Whole=*/true).Work;
  return Own->Kind == Op::Floating && Own->Number < Work;
}

bool isTooSmall(const LoopFacts &Facts, const Planning &P) {
  return isSurelyBelow({Facts.Loop}, WorkForTwoThreads, P);
}

bool prefersInner(const LoopFacts &Facts, const Surroundings &Around,
                  const Planning &P) {
  if (Facts.Copies.empty() || Facts.HasSharedStores)
    return false;
  const auto &Moves = Facts.Strides;
  const bool Reduces = llvm::any_of(
      Facts.Copies, [](const ArrayCopy &C) { return C.Combine.has_value(); });
  const bool HasOwnResult =
      !Facts.Reductions.empty() || !Facts.Selections.empty();
  if (Moves.Contiguous + Moves.Near + Moves.Far != 0 &&
      (Reduces ? depthOf(Facts.Loop.Body) < 2 : HasOwnResult))
    return false;
  bool AreAllParallel = hasLoop(Facts.Loop.Body) && (Reduces || !HasOwnResult);
  replaceNestsIn(Facts.Loop, aroundRoot(Facts, Around),
                 [&](const Stmt &S, const Surroundings &Here) {
                   if (AreAllParallel) {
                     const LoopFacts Inner =
                         S.isLoop() ? analyseLoop(S, Here, P.Setting)
                                    : LoopFacts();
                     AreAllParallel = S.isLoop() && Inner.isParallel() &&
                                      Inner.Copies.empty() &&
                                      !isTooSmall(Inner, P);
                   }
                   return Block();
                 });
  return AreAllParallel;
}

void yieldToLongInnerLoops(LoopFacts &Facts, const Planning &P) {
  Block First{assign(Facts.Loop.Target, Facts.Loop.begin())};
  append(First, Facts.Loop.Body);
  Block Code = Facts.Before;
  Code.push_back(ifThen(runsAtAll(Facts.Loop), std::move(First)));
  const Expr Work = estimate(Code, P.Setting.Reassigned, /*Whole=*/true).Work;
  // The estimate allows for no vectors, and each inner loop is a meeting.
  const double Enough =
      4 * WorkForTwoThreads *
      double(llvm::count_if(Facts.Loop.Body, std::mem_fn(&Stmt::isLoop)));
  Facts.Guard.insert(
      Facts.Guard.begin(),
      ifThen(binary(Op::Greater, Work, floating(DoubleType, Enough)),
             {leave(Facts.Fail)}));
  Facts.Checks.emplace_back(
      "the loops inside are too short to have the threads");
  Facts.IsSpeculative = true;
}

Block planInspections(
    const Block &Guard, const VarSet &After, bool IsRepeated, Planning &P,
    llvm::function_ref<Block(Block, const Surroundings &)> Schedule) {
  Block Code;
  for (const auto &[S, Live] :
       llvm::zip(Guard, livenessAfterEach(Guard, {.Next = After}))) {
    if (!isInspection(S)) {
      Code.push_back(S);
      continue;
    }
    Block Planned = planInspection(S.Body, Live, P, Schedule);
    append(Code, IsRepeated ? skipIfUnchanged(std::move(Planned), S.Body, P)
                            : std::move(Planned));
  }
  return Code;
}

} // namespace acccc
