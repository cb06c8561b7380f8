// What the user's word adds to what LLVM can prove of a loop. The mark of a
// parallel loop makes the vectoriser skip all its checks, and keep the accesses
// in their order. That is `ivdep` if no proven dependence points backwards.
#include "Passes/Tuning/Steps.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace acccc {
namespace {

/// LLVM takes at most 64 lanes, and interleaves at most 16 vectors.
constexpr std::int64_t MostLanes = 64;
constexpr std::int64_t MostAtOnce = MostLanes * 16;

struct Access {
  const Instruction *At;
  bool IsStore;
  std::int64_t Bytes;
  const SCEV *Address;
  /// Null unless the address is affine in the loop, or fixed.
  const SCEV *Start = nullptr;
  const SCEV *Step = nullptr;
};

std::optional<std::int64_t> constantOf(const SCEV *S) {
  constexpr unsigned SafeBits = 48;
  const auto *Constant = dyn_cast_or_null<SCEVConstant>(S);
  if (!Constant || !Constant->getAPInt().isSignedIntN(SafeBits))
    return std::nullopt;
  return Constant->getAPInt().getSExtValue();
}

class Prover {
public:
  Prover(Loop &L, std::int64_t AtOnce, TunedFunction &In)
      : L(L), AtOnce(AtOnce), In(In), SE(In.Evolution), Unwrapped(SE, L) {}

  /// Why vectors might change the result, whatever the user says; else empty.
  StringRef obstacle() {
    if (!collect())
      return "it has a call, or a volatile or atomic access";
    for (const auto &[At, A] : enumerate(All)) {
      if (A.IsStore && isScratch(A))
        return "its iterations write the same place";
      for (size_t Later = At + 1; Later < All.size(); ++Later) {
        const Access &B = All[Later];
        if ((A.IsStore || B.IsStore) &&
            (pointsBack(A, B) || (!isOrdered(A, B) && pointsBack(B, A))))
          return "it carries a proven dependence";
        if (mightMerge(At, Later))
          return "vectors would reorder its strided accesses";
      }
    }
    return {};
  }

private:
  bool collect() {
    LoopBlocksRPO Order(&L);
    Order.perform(&In.Loops);
    for (BasicBlock *B : Order)
      for (Instruction &I : *B) {
        if (!I.mayReadOrWriteMemory() || isAssumeLikeIntrinsic(&I))
          continue;
        Value *Address = getLoadStorePointerOperand(&I);
        if (!Address || I.isVolatile() || I.isAtomic())
          return false;
        Access &New = All.emplace_back(
            Access{&I, isa<StoreInst>(I), In.bytesOf(I), SE.getSCEV(Address)});
        // A subscript that may wrap still shows its dependences.
        if (SE.isLoopInvariant(New.Address, &L)) {
          New.Start = New.Address;
          New.Step = SE.getZero(SE.getEffectiveSCEVType(Address->getType()));
        } else if (const SCEVAddRecExpr *Run = Unwrapped.getAsAddRec(Address);
                   Run && Run->isAffine() && Run->getLoop() == &L) {
          New.Start = Run->getStart();
          New.Step = Run->getStepRecurrence(SE);
        }
      }
    return true;
  }

  /// An array that is declared in the body has one place for all iterations.
  bool isScratch(const Access &A) const {
    if (A.Step)
      return A.Step->isZero();
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(getLoadStorePointerOperand(A.At), Objects);
    return any_of(Objects, [&](const Value *Object) {
      return isa<AllocaInst>(Object) && !outlives(*Object);
    });
  }

  /// Whether Object's lifetime is known to start outside the loop.
  bool outlives(const Value &Object) const {
    bool Starts = false;
    for (const User *Each : Object.users())
      if (const auto *Mark = dyn_cast<LifetimeIntrinsic>(Each)) {
        if (L.contains(Mark))
          return false;
        Starts = true;
      }
    return Starts;
  }

  /// Whether A comes before B in the vector code too.
  bool isOrdered(const Access &A, const Access &B) const {
    return In.Dominators.dominates(A.At->getParent(), B.At->getParent()) ||
           B.At->getParent() == L.getLoopLatch();
  }

  /// Whether B is seen to touch what A, which stands before it, does in a later
  /// iteration of the same vector.
  bool pointsBack(const Access &A, const Access &B) const {
    if (!A.Start || !B.Start)
      return constantOf(SE.getMinusSCEV(B.Address, A.Address)).value_or(0) != 0;
    const SCEV *Gap = SE.getMinusSCEV(B.Start, A.Start);
    if (isa<SCEVCouldNotCompute>(Gap))
      return false;
    std::optional<std::int64_t> Bytes = constantOf(Gap);
    // Two runs through one array in opposite directions are taken to cross.
    if (A.Step != B.Step)
      return Bytes ||
             (SE.isKnownPositive(A.Step) && SE.isKnownNegative(B.Step)) ||
             (SE.isKnownNegative(A.Step) && SE.isKnownPositive(B.Step));
    const std::optional<std::int64_t> Step = constantOf(A.Step);
    if (!Step)
      return any_of(seq<std::int64_t>(1, std::min(AtOnce, MostLanes)),
                    [&](std::int64_t Distance) {
                      return Gap == SE.getMulExpr(A.Step,
                                                  SE.getConstant(Gap->getType(),
                                                                 Distance));
                    });
    if (!Bytes || *Step == 0)
      return Bytes.has_value();
    const std::int64_t Ahead = *Step > 0 ? *Bytes : A.Bytes - B.Bytes - *Bytes;
    const std::int64_t Stride = std::abs(*Step);
    const std::int64_t Distance = std::max<std::int64_t>(
        1, divideFloorSigned(Ahead - A.Bytes, Stride) + 1);
    return Distance < AtOnce && Distance * Stride < Ahead + B.Bytes;
  }

  /// The vectoriser makes one access of several that interleave in memory, and
  /// so moves them across those between them.
  bool mightMerge(size_t First, size_t Last) const {
    const Access &A = All[First];
    const Access &B = All[Last];
    return A.IsStore == B.IsStore && A.Step && A.Step == B.Step &&
           std::abs(constantOf(A.Step).value_or(0)) > A.Bytes &&
           constantOf(SE.getMinusSCEV(B.Start, A.Start)) &&
           any_of(ArrayRef(All).slice(First + 1, Last - First - 1),
                  [&](const Access &Between) {
                    return Between.IsStore != A.IsStore ||
                           (A.IsStore && !constantOf(SE.getMinusSCEV(
                                             Between.Address, A.Address)));
                  });
  }

  Loop &L;
  std::int64_t AtOnce;
  TunedFunction &In;
  ScalarEvolution &SE;
  PredicatedScalarEvolution Unwrapped;
  std::vector<Access> All;
};

/// LLVM loads a bound or a pointer anew if some store might change it, and then
/// cannot count the loop. That too is a backward dependence that is only
/// assumed, unless a store goes to the same object.
void hoistBoundsAndBases(Loop &L, TunedFunction &In) {
  SmallPtrSet<const Value *, 8> Written;
  for (const Instruction *I : accessesIn(L))
    if (const auto *Store = dyn_cast<StoreInst>(I); Store && Store->isSimple())
      Written.insert(getUnderlyingObject(Store->getPointerOperand()));
    else if (I->mayWriteToMemory() && !isAssumeLikeIntrinsic(I))
      return;
  BasicBlock *Latch = L.getLoopLatch();
  if (L.getExitingBlock() != Latch)
    return;
  const std::function<bool(const Value *)> IsBound = [&](const Value *V) {
    return all_of(V->users(), [&](const User *Each) {
      return Each == Latch->getTerminator() ||
             (isa<CastInst, ICmpInst>(Each) && IsBound(Each));
    });
  };
  bool FollowsStore = false;
  for (BasicBlock *B : {L.getHeader(), Latch}) {
    for (Instruction &I : make_early_inc_range(*B)) {
      FollowsStore |= isa<StoreInst>(I);
      auto *Load = dyn_cast<LoadInst>(&I);
      if (Load && Load->isSimple() && L.hasLoopInvariantOperands(Load) &&
          !Written.contains(getUnderlyingObject(Load->getPointerOperand())) &&
          (IsBound(Load) || (Load->getType()->isPointerTy() && !FollowsStore)))
        Load->moveBefore(L.getLoopPreheader()->getTerminator()->getIterator());
    }
    FollowsStore = true;
  }
  In.Evolution.forgetLoop(&L);
  In.Evolution.forgetBlockAndLoopDispositions();
}

/// A loop that is forced to have vectors may have its arithmetic reordered.
bool wouldReorder(Loop &L, TunedFunction &In) {
  return any_of(L.getHeader()->phis(), [&](PHINode &Carried) {
    RecurrenceDescriptor Reduction;
    InductionDescriptor Induction;
    return Carried.getType()->isFloatingPointTy() &&
           ((RecurrenceDescriptor::isReductionPHI(
                 &Carried, &L, Reduction, nullptr, nullptr, &In.Dominators) &&
             Reduction.hasExactFPMath()) ||
            (InductionDescriptor::isFPInductionPHI(&Carried, &L, &In.Evolution,
                                                   Induction) &&
             Induction.getExactFPMathInst()));
  });
}

} // namespace

void allowVectors(Loop &L, Request &R, TunedFunction &In) {
  const bool IsSimd = R.is(LoopControl::Simd);
  const auto Permits = [&](LoopControl::Permission What) {
    return IsSimd && (R.Control.Level & What) != 0;
  };
  if (!Permits(LoopControl::MayReorder) &&
      hasVectorizeTransformation(&L) != TM_ForcedByUser &&
      wouldReorder(L, In)) {
    R.Obstacle = "vectors would reorder floating-point operations, which needs "
                 "'simd reduction'";
    return;
  }
  if (!R.is(LoopControl::Ivdep))
    addStringMetadataToLoop(&L, "llvm.loop.vectorize.enable", 1);
  std::int64_t AtOnce = MostAtOnce;
  if (IsSimd && R.Control.Count != 0) {
    AtOnce = std::min(R.Control.Count, MostLanes);
    addStringMetadataToLoop(&L, "llvm.loop.vectorize.width", AtOnce);
    addStringMetadataToLoop(&L, "llvm.loop.interleave.count", 1);
  }
  if (!R.is(LoopControl::Ivdep) && !Permits(LoopControl::MayAssume))
    return;
  hoistBoundsAndBases(L, In);
  R.Obstacle = Prover(L, AtOnce, In).obstacle();
  if (!R.Obstacle.empty() || L.isAnnotatedParallel())
    return;
  // LLVM reads only the first such list.
  MDNode *Group = MDNode::getDistinct(In.F.getContext(), {});
  L.setLoopID(makePostTransformationMetadata(
      In.F.getContext(), L.getLoopID(), {"llvm.loop.parallel_accesses"}, {}));
  addProperty(L, "llvm.loop.parallel_accesses", Group);
  for (Instruction *I : accessesIn(L))
    addToGroup(*I, Group);
}

} // namespace acccc
