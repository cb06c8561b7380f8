// Prefetches and streaming stores, in loops that already have their vectors.
#include "Passes/Tuning/Steps.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr std::int64_t LineBytes = 64;

/// Hints 0 to 3 are the three caches and "no reuse"; 4 to 7 are those for a
/// line that is to be written.
constexpr int Caches = 4;
struct Wish {
  int Hint;
  std::int64_t Distance;
};

class Prefetcher {
public:
  Prefetcher(Loop &L, const PrefetchOptions &Flags, TunedFunction &In)
      : L(L), Flags(Flags), In(In), SE(In.Evolution),
        IsVectorized(getBooleanLoopAttribute(&L, "llvm.loop.isvectorized")) {}

  void run() {
    const bool FollowsFlags = suitsFlags();
    for (Instruction *I : accessesIn(L)) {
      if (In.Loops.getLoopFor(I->getParent()) != &L || !addressOf(*I) ||
          I->isVolatile())
        continue;
      const SmallVector<Request *> Asked = requestsOn(*I);
      for (const Request *R : Asked)
        if (R->is(LoopControl::Prefetch) && follow(*I, wishesOf(R->Control)))
          In.Asked.report(*R, ControlOutcome::Followed, "prefetches generated");
      if (Asked.empty() && FollowsFlags && !In.Asked.streamOf(*I) &&
          (!I->getType()->isVoidTy() || Flags.Level >= 3))
        follow(*I, {{1, Flags.Far}, {0, Flags.Near}});
    }
  }

private:
  bool suitsFlags() const {
    const unsigned Least = !L.isInnermost() ? 4 : hasVectors(L) ? 1 : 2;
    const unsigned MostTrips = SE.getSmallConstantMaxTripCount(&L);
    const bool IsRemainder = IsVectorized && !hasVectors(L);
    const bool HasItsOwn = any_of(accessesIn(L), [&](const Instruction *I) {
      const auto *Call = dyn_cast<IntrinsicInst>(I);
      return Call && Call->getIntrinsicID() == Intrinsic::prefetch &&
             In.Loops.getLoopFor(I->getParent()) == &L;
    });
    return Flags.Level >= Least && !IsRemainder && !HasItsOwn &&
           (MostTrips == 0 || MostTrips > Flags.Near);
  }

  /// Those that name the array overrule those for all arrays.
  SmallVector<Request *> requestsOn(const Instruction &I) const {
    SmallVector<Request *> Asked = In.Asked.on(I);
    erase_if(Asked, [](const Request *R) {
      return !R->is(LoopControl::Prefetch) && !R->is(LoopControl::NoPrefetch);
    });
    if (any_of(Asked, std::mem_fn(&Request::IsNamed)))
      erase_if(Asked, std::not_fn(std::mem_fn(&Request::IsNamed)));
    return Asked;
  }

  SmallVector<Wish> wishesOf(const LoopControl &Control) const {
    const PrefetchOptions Given =
        Flags.Far + Flags.Near == 0 ? PrefetchOptions() : Flags;
    if (Control.Level < 0)
      return {{1, Given.Far}, {0, Given.Near}};
    const bool IsFar = is_contained({1, 2}, Control.Level % Caches);
    const unsigned Usual = IsFar && Given.Far != 0 ? Given.Far : Given.Near;
    return {{Control.Level,
             Control.Count >= 0 ? Control.Count : std::max(Usual, 1U)}};
  }

  /// Whether a prefetch with this wish already serves Address's line.
  bool isServed(const SCEV *Address, Wish W) {
    for (const auto &[Other, Its] : Served)
      if (const auto *Gap =
              dyn_cast<SCEVConstant>(SE.getMinusSCEV(Address, Other));
          Gap && Gap->getAPInt().abs().ult(LineBytes) && Its.Hint == W.Hint &&
          Its.Distance == W.Distance)
        return true;
    Served.emplace_back(Address, W);
    return false;
  }

  /// False if I's address does not move by a fixed step.
  bool follow(Instruction &I, ArrayRef<Wish> Wishes) {
    const auto *Run = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(addressOf(I)));
    if (!Run || Run->getLoop() != &L || !Run->isAffine())
      return false;
    const SCEV *Step = Run->getStepRecurrence(SE);
    // One pass through an interleaved loop is several vector iterations.
    if (const auto *Known = dyn_cast<SCEVConstant>(Step);
        Known && IsVectorized && typeMovedBy(I)->isVectorTy() &&
        Known->getAPInt().abs().ugt(In.bytesOf(I)))
      Step = SE.getConstant(Step->getType(),
                            Known->getAPInt().isNegative() ? -In.bytesOf(I)
                                                           : In.bytesOf(I),
                            /*isSigned=*/true);
    SCEVExpander Expander(SE, "ahead");
    if (!Expander.isSafeToExpandAt(Step, &I))
      return false;
    IRBuilder<> Code(&I);
    for (const Wish W : Wishes) {
      if (W.Distance == 0 || isServed(Run, W))
        continue;
      Value *Ahead = Code.CreatePtrAdd(
          addressOf(I),
          Expander.expandCodeFor(
              SE.getMulExpr(Step, SE.getConstant(Step->getType(), W.Distance)),
              Step->getType(), &I));
      for (std::int64_t At = 0; At < In.bytesOf(I); At += LineBytes)
        Code.CreateIntrinsic(Intrinsic::prefetch, {Ahead->getType()},
                             {Code.CreatePtrAdd(Ahead, Code.getInt64(At)),
                              Code.getInt32(W.Hint / Caches),
                              Code.getInt32(Caches - 1 - (W.Hint % Caches)),
                              Code.getInt32(1)});
    }
    return true;
  }

  Loop &L;
  const PrefetchOptions &Flags;
  TunedFunction &In;
  ScalarEvolution &SE;
  bool IsVectorized;
  SmallVector<std::pair<const SCEV *, Wish>> Served;
};

/// Other threads may miss a streaming store until a fence. It can wait for as
/// long as nothing might signal to them.
void addFencePlaces(StoreInst &Store, const LoopInfo &Loops,
                    SetVector<Instruction *> &Places) {
  const auto IsQuiet = [](const Loop *L) {
    return L && none_of(accessesIn(*L), [](const Instruction *I) {
             return I->isAtomic() || I->isVolatile() ||
                    (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
           });
  };
  const Loop *Around = Loops.getLoopFor(Store.getParent());
  if (!IsQuiet(Around)) {
    Places.insert(Store.getNextNode());
    return;
  }
  while (IsQuiet(Around->getParentLoop()))
    Around = Around->getParentLoop();
  SmallVector<BasicBlock *> Exits;
  Around->getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits)
    Places.insert(&*Exit->getFirstInsertionPt());
}

/// The processor streams only aligned vectors, of 16 bytes or more. A second
/// array need not be aligned where the first is.
void stream(StoreInst &Store, std::uint64_t Whole) {
  constexpr std::uint64_t Least = 16;
  const auto Mark = [](StoreInst &S, std::uint64_t Bytes) {
    S.setAlignment(std::max(S.getAlign(), Align(Bytes)));
    S.setMetadata(LLVMContext::MD_nontemporal,
                  MDNode::get(S.getContext(),
                              ConstantAsMetadata::get(ConstantInt::get(
                                  llvm::Type::getInt32Ty(S.getContext()), 1))));
  };
  for (const std::uint64_t Bytes : {Whole, Least}) {
    if (Store.getAlign() >= Bytes)
      return Mark(Store, Bytes);
    IRBuilder<> Code(&Store);
    Value *IsAligned = Code.CreateIsNull(Code.CreateAnd(
        Code.CreatePtrToInt(Store.getPointerOperand(), Code.getInt64Ty()),
        Bytes - 1));
    Instruction *Then = nullptr;
    Instruction *Else = nullptr;
    SplitBlockAndInsertIfThenElse(IsAligned, &Store, &Then, &Else);
    auto *Streamed = cast<StoreInst>(Store.clone());
    Streamed->insertBefore(Then->getIterator());
    Mark(*Streamed, Bytes);
    Store.moveBefore(Else->getIterator());
    if (Bytes == Least)
      return;
  }
}

} // namespace

void insertPrefetches(Loop &L, const PrefetchOptions &Flags,
                      TunedFunction &In) {
  Prefetcher(L, Flags, In).run();
}

void streamStores(TunedFunction &In) {
  constexpr std::int64_t LeastBytes = 16;
  SmallVector<StoreInst *> Stores;
  SetVector<Instruction *> Fences;
  for (Instruction &I : instructions(In.F))
    if (const Request *R = In.Asked.streamOf(I);
        R && typeMovedBy(I)->isVectorTy() && In.bytesOf(I) % LeastBytes == 0) {
      Stores.push_back(cast<StoreInst>(&I));
      addFencePlaces(*Stores.back(), In.Loops, Fences);
      In.Asked.report(*R, ControlOutcome::Followed,
                      "non-temporal stores generated");
    }
  for (Instruction *Before : Fences) {
    IRBuilder<> Code(Before);
    if (In.F.getParent()->getTargetTriple().isX86())
      Code.CreateIntrinsic(Intrinsic::x86_sse_sfence, {});
    else
      Code.CreateFence(AtomicOrdering::SequentiallyConsistent);
  }
  for (StoreInst *Store : Stores)
    stream(*Store,
           std::max<std::uint64_t>(MinAlign(In.bytesOf(*Store), In.VectorBytes),
                                   LeastBytes));
}

} // namespace acccc
