// Finds out which loops truly carry a dependence. Clang's coverage hooks report
// every load and store of an unoptimised build; each running loop keeps, for
// each byte, a summary of what its iterations did there.
#include "trace.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  MostDepth = 8,
  MostLoops = 256,
  MostInductions = 8,
  TableSize = 1 << 19,
  StackBytes = 64 << 20,
};

typedef struct {
  uintptr_t Start, Bytes;
} Range;

typedef struct {
  uintptr_t Address;
  /// The entry is free unless this is the current run of the loop.
  unsigned Run;
  int FirstIteration, LastWriter;
  /// The operator of the reduction that updates it, if any.
  char Operator;
  bool IsShared, HasMixedOperators;
  /// An iteration read it before writing it.
  bool IsExposed;
} Byte;

/// What all the runs of one loop came to.
typedef struct {
  int Line, ParentLine, Runs, Conflicts, Scans, MostIterations;
} Summary;

typedef struct {
  Summary *Loop;
  unsigned Run;
  int Iteration, InductionCount, UsedCount;
  bool IsInBody, IsOrdered;
  /// The stack below this belongs to callees, which each iteration has anew.
  uintptr_t Frame;
  Range Inductions[MostInductions];
  Byte *Used[TableSize / 2];
  Byte Table[TableSize];
} Running;

static struct {
  int Depth, LoopCount;
  unsigned Runs;
  /// The statement in progress is a reduction's update of this.
  Range Updated;
  char Operator;
  int OperandLoads;
  Summary Loops[MostLoops];
  Running Stack[MostDepth];
} Trace;

static void require(bool Condition, const char *Complaint) {
  if (!Condition) {
    fprintf(stderr, "tracer: %s\n", Complaint);
    abort();
  }
}

static bool contains(Range R, uintptr_t Address) {
  return Address - R.Start < R.Bytes;
}

static Byte *lookUp(Running *R, uintptr_t Address) {
  size_t Slot = (Address + (Address >> 12) * 40503) % TableSize;
  while (R->Table[Slot].Run == R->Run && R->Table[Slot].Address != Address)
    Slot = (Slot + 4099) % TableSize;
  Byte *B = &R->Table[Slot];
  if (B->Run != R->Run) {
    require(R->UsedCount < TableSize / 2, "a loop touches too much memory");
    *B = (Byte){Address, R->Run, .FirstIteration = R->Iteration};
    R->Used[R->UsedCount++] = B;
  }
  return B;
}

static void touchByte(Running *R, uintptr_t Address, bool IsStore,
                      char Operator) {
  Byte *B = lookUp(R, Address);
  B->IsShared |= B->FirstIteration != R->Iteration;
  if (B->LastWriter == R->Iteration)
    return;
  if (Operator) {
    B->HasMixedOperators |= B->Operator && B->Operator != Operator;
    B->Operator = Operator;
  } else if (IsStore) {
    B->LastWriter = R->Iteration;
  } else {
    B->IsExposed = true;
  }
}

static bool concerns(const Running *R, uintptr_t Address, bool IsStore) {
  // A store in the loop's header steps its counter.
  if (R->Iteration == 0 || (IsStore && !R->IsInBody))
    return false;
  for (int I = 0; I < R->InductionCount; I++)
    if (contains(R->Inductions[I], Address))
      return false;
  return !contains((Range){R->Frame - StackBytes, StackBytes}, Address);
}

static void touch(const void *Start, unsigned Bytes, bool IsStore) {
  uintptr_t Address = (uintptr_t)Start;
  char Operator = contains(Trace.Updated, Address) ? Trace.Operator : 0;
  // A load more than the update itself needs is a use by its other operand.
  if (Operator && !IsStore && Address == Trace.Updated.Start &&
      Trace.OperandLoads-- <= 0)
    Operator = 0;
  for (Running *R = Trace.Stack; R < Trace.Stack + Trace.Depth; R++)
    if (concerns(R, Address, IsStore))
      for (unsigned I = 0; I < Bytes; I++)
        touchByte(R, Address + I, IsStore, Operator);
}

#define DEFINE_HOOKS(Bytes)                                                    \
  void __sanitizer_cov_load##Bytes(void *Start) {                              \
    touch(Start, Bytes, false);                                                \
  }                                                                            \
  void __sanitizer_cov_store##Bytes(void *Start) { touch(Start, Bytes, true); }
DEFINE_HOOKS(1)
DEFINE_HOOKS(2)
DEFINE_HOOKS(4)
DEFINE_HOOKS(8)
DEFINE_HOOKS(16)

typedef enum { Harmless, Scan, Overwritten, Conflict } Verdict;

static Verdict judge(const Running *R, const Byte *B) {
  if (!B->IsShared || (!B->LastWriter && !B->Operator))
    return Harmless;
  bool IsLocal = contains((Range){R->Frame, StackBytes}, B->Address);
  if (B->Operator) {
    if (B->HasMixedOperators || B->LastWriter)
      return Conflict;
    if (!B->IsExposed)
      return Harmless;
    return IsLocal ? Scan : Conflict;
  }
  // Every iteration writes it before reading it, so it can be private. Outside
  // the frame, that takes a last iteration that supplies the final value.
  bool IsPrivate = !B->IsExposed && (IsLocal || B->LastWriter == R->Iteration);
  return IsPrivate ? Harmless : B->IsExposed ? Conflict : Overwritten;
}

static Summary *summaryOf(int Line) {
  for (int I = 0; I < Trace.LoopCount; I++)
    if (Trace.Loops[I].Line == Line)
      return &Trace.Loops[I];
  require(Trace.LoopCount < MostLoops, "too many loops");
  int Parent = Trace.Depth ? Trace.Stack[Trace.Depth - 1].Loop->Line : 0;
  Trace.Loops[Trace.LoopCount] = (Summary){Line, .ParentLine = Parent};
  return &Trace.Loops[Trace.LoopCount++];
}

int traceEnterLoop(int Line, int IsOrdered) {
  require(Trace.Depth < MostDepth, "loops nest too deeply");
  Running *R = &Trace.Stack[Trace.Depth];
  R->Loop = summaryOf(Line);
  R->Run = ++Trace.Runs;
  R->Iteration = R->InductionCount = R->UsedCount = 0;
  R->IsOrdered = IsOrdered;
  R->Frame = (uintptr_t)__builtin_frame_address(0);
  return Trace.Depth++;
}

void traceLeaveLoop(int *Unused) {
  (void)Unused;
  const Running *R = &Trace.Stack[--Trace.Depth];
  Verdict Worst = R->IsOrdered && R->Iteration > 1 ? Conflict : Harmless;
  int OverwrittenBytes = 0;
  for (int I = 0; I < R->UsedCount && Worst != Conflict; I++) {
    Verdict V = judge(R, R->Used[I]);
    // A scalar or two in memory can keep the value of its last writer.
    if (V == Overwritten)
      V = ++OverwrittenBytes <= 16 ? Scan : Conflict;
    Worst = V > Worst ? V : Worst;
  }
  R->Loop->Runs++;
  R->Loop->Conflicts += Worst == Conflict;
  R->Loop->Scans += Worst == Scan;
  if (R->Iteration > R->Loop->MostIterations)
    R->Loop->MostIterations = R->Iteration;
}

int traceEnterBody(void) {
  Running *R = &Trace.Stack[Trace.Depth - 1];
  R->IsInBody = true;
  return ++R->Iteration;
}

void traceLeaveBody(int *Unused) {
  (void)Unused;
  Trace.Stack[Trace.Depth - 1].IsInBody = false;
}

void traceInduction(const void *Start, unsigned long Bytes) {
  Running *R = &Trace.Stack[Trace.Depth - 1];
  if (R->Iteration > 1)
    return;
  require(R->InductionCount < MostInductions, "too many induction variables");
  R->Inductions[R->InductionCount++] = (Range){(uintptr_t)Start, Bytes};
}

void traceUpdate(const volatile void *Start, unsigned long Bytes,
                 char Operator) {
  Trace.Updated = (Range){(uintptr_t)Start, Bytes};
  Trace.Operator = Operator;
  // A minimum or maximum may load its variable to compare and again to keep.
  Trace.OperandLoads = Operator == '<' || Operator == '>' ? 2 : 1;
}

void traceReport(void) {
  for (const Summary *S = Trace.Loops; S < Trace.Loops + Trace.LoopCount; S++)
    fprintf(stderr, "loop %d %d %d %d %d %d\n", S->Line, S->ParentLine, S->Runs,
            S->Conflicts, S->Scans, S->MostIterations);
  Trace.LoopCount = 0;
}
