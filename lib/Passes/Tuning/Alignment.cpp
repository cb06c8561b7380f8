// Alignment is checked or brought about at run time, so a wrong promise, or
// vectors that are wider than the user had in mind, cost no more than speed.
#include "Passes/Tuning/Steps.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace acccc {
namespace {

/// Where I starts, computed ahead of L; null unless it walks up through memory
/// without a gap.
Value *startOf(const Instruction &I, const Loop &L, TunedFunction &In) {
  Value *Address = const_cast<Value *>(getLoadStorePointerOperand(&I));
  ScalarEvolution &SE = In.Evolution;
  const auto *Run =
      Address ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Address)) : nullptr;
  if (!Run || Run->getLoop() != &L || !isPowerOf2_64(In.bytesOf(I)))
    return nullptr;
  const auto *Step = dyn_cast<SCEVConstant>(Run->getStepRecurrence(SE));
  SCEVExpander Expander(SE, "start");
  Instruction *Before = L.getLoopPreheader()->getTerminator();
  if (!Step || Step->getAPInt() != In.bytesOf(I) ||
      !Expander.isSafeToExpandAt(Run->getStart(), Before))
    return nullptr;
  return Expander.expandCodeFor(Run->getStart(), Address->getType(), Before);
}

/// The bytes from Address up to the next aligned vector.
Value *gapAfter(Value *Address, IRBuilder<> &Code, const TunedFunction &In) {
  return Code.CreateFreeze(Code.CreateAnd(
      Code.CreateNeg(Code.CreatePtrToInt(Address, Code.getInt64Ty())),
      In.VectorBytes - 1));
}

/// Counts L's iterations from 0.
Value *addCounter(const Loop &L) {
  IRBuilder<> Code(L.getHeader(), L.getHeader()->begin());
  PHINode *Counter = Code.CreatePHI(Code.getInt64Ty(), 2);
  Code.SetInsertPoint(L.getLoopLatch()->getTerminator());
  Counter->addIncoming(Code.getInt64(0), L.getLoopPreheader());
  Counter->addIncoming(
      Code.CreateAdd(Counter, Code.getInt64(1), "", true, true),
      L.getLoopLatch());
  return Counter;
}

/// Gives a copy of L, which runs in its place unless Condition holds. Both have
/// a preheader of their own.
Loop *copyUnless(Value *Condition, Loop &L, ValueToValueMapTy &Copies,
                 TunedFunction &In) {
  BasicBlock *Check = L.getLoopPreheader();
  BasicBlock *Entry =
      SplitBlock(Check, Check->getTerminator(), &In.Dominators, &In.Loops);
  SmallVector<BasicBlock *> Blocks;
  Loop *Copy = cloneLoopWithPreheader(Entry, Check, &L, Copies, ".copy",
                                      &In.Loops, &In.Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits)
    for (PHINode &Result : Exit->phis())
      for (const unsigned At : seq(Result.getNumIncomingValues())) {
        if (!L.contains(Result.getIncomingBlock(At)))
          continue;
        Value *Own = Result.getIncomingValue(At);
        Value *Copied = Copies.lookup(Own);
        Result.addIncoming(
            Copied ? Copied : Own,
            cast<BasicBlock>(Copies[Result.getIncomingBlock(At)]));
      }
  ReplaceInstWithInst(
      Check->getTerminator(),
      BranchInst::Create(Entry, cast<BasicBlock>(Copies[Entry]), Condition));
  return Copy;
}

void refresh(TunedFunction &In) {
  In.Dominators.recalculate(In.F);
  In.Evolution.forgetAllLoops();
  In.Evolution.forgetBlockAndLoopDispositions();
}

} // namespace

Loop *versionForAlignment(Loop &L, Request &R, TunedFunction &In) {
  SmallVector<std::pair<Instruction *, Value *>> Starts;
  for (Instruction *I : accessesIn(L))
    if (Value *Start = startOf(*I, L, In))
      Starts.emplace_back(I, Start);
  if (Starts.empty()) {
    R.Obstacle = "the loop has no contiguous access";
    return nullptr;
  }
  IRBuilder<> Code(L.getLoopPreheader()->getTerminator());
  Value *Gaps = Code.getInt64(0);
  for (Value *Start : make_second_range(Starts))
    Gaps = Code.CreateOr(gapAfter(Start, Code, In), Gaps);
  ValueToValueMapTy Copies;
  Loop *Copy = copyUnless(Code.CreateIsNull(Gaps), L, Copies, In);

  // In this form, LLVM infers the alignment of each vector.
  Value *Counter = addCounter(L);
  for (const auto &[I, Start] : Starts) {
    Code.SetInsertPoint(L.getLoopPreheader()->getTerminator());
    Code.CreateAlignmentAssumption(In.F.getDataLayout(), Start, In.VectorBytes);
    Code.SetInsertPoint(I);
    I->setOperand(
        isa<StoreInst>(I) ? 1 : 0,
        Code.CreateInBoundsGEP(ArrayType::get(Code.getInt8Ty(), In.bytesOf(*I)),
                               Start, Counter));
    addToGroup(*I, R.Group);
  }
  refresh(In);
  return Copy;
}

void peelForStreams(Loop &L, TunedFunction &In) {
  for (const Instruction *I : accessesIn(L)) {
    Value *Start = In.Asked.streamOf(*I) ? startOf(*I, L, In) : nullptr;
    if (!Start)
      continue;
    IRBuilder<> Code(L.getLoopPreheader()->getTerminator());
    BasicBlock *Check = L.getLoopPreheader();
    Value *Lead =
        Code.CreateLShr(gapAfter(Start, Code, In), Log2_64(In.bytesOf(*I)));
    ValueToValueMapTy Copies;
    Loop *Copy = copyUnless(Code.CreateIsNull(Lead), L, Copies, In);
    Copy->setLoopID(nullptr);
    addStringMetadataToLoop(Copy, "llvm.loop.isvectorized", 1);
    addProperty(*Copy, "llvm.loop.unroll.disable");

    // The copy hands its variables over to L at the start of an iteration.
    Value *Counter = addCounter(*Copy);
    BasicBlock *Head = Copy->getHeader();
    BasicBlock *Entry = L.getLoopPreheader();
    BasicBlock *Rest =
        SplitBlock(Head, Head->getFirstNonPHIIt(),
                   static_cast<DominatorTree *>(nullptr), &In.Loops);
    Code.SetInsertPoint(Head->getTerminator());
    ReplaceInstWithInst(
        Head->getTerminator(),
        BranchInst::Create(Entry, Rest, Code.CreateICmpEQ(Counter, Lead)));
    Code.SetInsertPoint(Entry, Entry->begin());
    for (PHINode &Carried : L.getHeader()->phis()) {
      PHINode *First = Code.CreatePHI(Carried.getType(), 2);
      First->addIncoming(Carried.getIncomingValueForBlock(Entry), Check);
      First->addIncoming(Copies[&Carried], Head);
      Carried.setIncomingValueForBlock(Entry, First);
    }
    return refresh(In);
  }
}

} // namespace acccc
