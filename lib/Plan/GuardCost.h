#ifndef ACCCC_PLAN_GUARDCOST_H
#define ACCCC_PLAN_GUARDCOST_H

#include "Plan/Planning.h"

namespace acccc {

// What a loop's threads need besides the loop must cost less than it does.

/// Makes the guard fail if to clear and merge the copies of a reduction would
/// outweigh the loop.
void limitCopies(LoopFacts &Facts, const Planning &P);
/// Has the guard find out whether copies cost less than the atomic updates that
/// they stand for. Gives the variable with the answer; null if they always do.
Var weighAtomicCopies(LoopFacts &Facts, Planning &P);

/// Whether B's loops have constant bounds, and less than so much work.
bool isSurelyBelow(const Block &B, double Work, const Planning &P);
bool isTooSmall(const LoopFacts &Facts, const Planning &P);

/// Whether the loops inside are parallel with none of the copies that this one
/// needs. Copies make even a loop parallel that only repeats a computation.
bool prefersInner(const LoopFacts &Facts, const Surroundings &Around,
                  const Planning &P);
/// Makes the guard fail if an iteration has so much work that the loops inside
/// it can have the threads, and spare them their copies.
void yieldToLongInnerLoops(LoopFacts &Facts, const Planning &P);

/// Whether no store of Body can change what Code loads, going by types.
bool isUnaffected(const Block &Code, const Block &Body);

inline bool isInspection(const Stmt &S) { return S.Kind == Stmt::Invoke; }
/// Guard, with each inspection made parallel by Schedule. With IsRepeated, one
/// is skipped if it would find what it last found. After is read afterwards.
Block planInspections(
    const Block &Guard, const VarSet &After, bool IsRepeated, Planning &P,
    llvm::function_ref<Block(Block, const Surroundings &)> Schedule);

} // namespace acccc

#endif
