// Loops and directives that macros hide, in part or whole.
// RUN: %compare %s
// RUN: %acccc --ignore-cost %s -o %t
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t 2>&1 >/dev/null | FileCheck %s
// RUN: rm -rf %t.emit && %acccc --ignore-cost --emit=%t.emit %s
// RUN: %clang %t.emit/macros.acccc.c %emitted-flags -o %t.emitted
// RUN: diff <(%t) <(%t.emitted)

#include <stdio.h>

enum { N = 100 };
static int A[N];

static void show(int Line) {
  long Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += (long)A[I] * (I + 1);
  printf("%d: %ld\n", Line, Sum);
}

// clang-format off
#define EACH(I) for (int I = 0; I < N; ++I)
#define STORE(I, Value) A[I] = Value;
#define REGION(Body) _Pragma("acc region") Body
#define TWICE(Body) Body Body
#define NOTHING(X)
#define THEN_CALL(Body) Body NOTHING
#define FUNCTION(Name, Step)                                                   \
  static void Name(void) {                                                     \
    printf("%s %d %s\n", __func__, __LINE__, #Step);                           \
    _Pragma("acc region") EACH(I) A[I] += Step;                                \
  }

FUNCTION(addThree, 1 + 2) // CHECK: line=[[#@LINE]] threads=2

static void headOnly(void) {
#pragma acc region
  EACH(I) A[I] = I; // CHECK: line=[[#@LINE]] threads=2
  show(__LINE__);
}

static void tailOnly(void) {
#pragma acc region
  for (int I = 0; I < N; ++I) // CHECK: line=[[#@LINE]] threads=2
    STORE(I,
          A[I] + __LINE__)
  show(__LINE__);
}

static void argumentUsedTwice(void) {
  TWICE(REGION(EACH(I) A[I] *= 2;)) // CHECK-COUNT-2: line=[[#@LINE]] threads=2
  show(__LINE__);
}

static void invocationEndsLater(void) {
#pragma acc region
  THEN_CALL(EACH(I) A[I] -= 5;)(dropped) // CHECK: line=[[#@LINE]] threads=2
  show(__LINE__);
}

static void expandedOnce(int Step) {
#define Step (Step + 1)
  REGION(EACH(I) A[I] += Step;) // CHECK: line=[[#@LINE]] threads=2
  show(Step);
#undef Step
}

static void counter(void) {
  REGION(EACH(I) A[I] += __COUNTER__ + __COUNTER__;) // CHECK: line=[[#@LINE]] threads=2
  show(__COUNTER__);
}

static void directivesInside(void) {
#pragma acc region
  for (int I = 0; I < N; ++I) // CHECK: line=[[#@LINE]] threads=2
#define LATER 7
#if LATER > 3
    STORE(I, A[I] + 1
#else
    STORE(I, A[I] + 2
#endif
    )
  show(LATER * 1000 + __LINE__);
}

#define PACKED_REGION                                                          \
  _Pragma("pack(push, 1)") struct Packed { char C; int I; };                   \
  _Pragma("pack(pop)") _Pragma("unused(Unused)") REGION(EACH(I) A[I] ^= 1;)

static void otherPragmasSurvive(int Unused) {
  PACKED_REGION // CHECK: line=[[#@LINE]] threads=2
  show(sizeof(struct Packed));
}

static void loopHints(void) {
#pragma acc region
#pragma unroll 2
  for (int I = 0; I < N; ++I) // CHECK: line=[[#@LINE]] threads=2
    A[I] += 1;
#pragma acc region
  _Pragma("clang loop unroll(disable)") EACH(I) A[I] += 1; // CHECK: line=[[#@LINE]] threads=2
  show(__LINE__);
}

static void sharedLine(int Flag) {
  if (Flag) REGION(EACH(I) A[I] += 9;) else show(0); show(__builtin_COLUMN()); // CHECK: line=[[#@LINE]] threads=2
}
// clang-format on

int main(void) {
  addThree();
  headOnly();
  tailOnly();
  argumentUsedTwice();
  invocationEndsLater();
  expandedOnce(4);
  counter();
  directivesInside();
  otherPragmasSurvive(0);
  loopHints();
  sharedLine(1);
}
