// Function tasks in C give what the sequential program gives.
// RUN: %compare -Wno-openacc -Wno-deprecated-non-prototype %s %S/Inputs/library.c | FileCheck %s
// RUN: %acccc -w -O0 -g -Mconcur --ignore-cost -fsanitize=address,undefined %s %S/Inputs/library.c -o %t
// RUN: env ACC_NUM_CORES=4 %t | FileCheck %s
// RUN: %acccc -w -E %s -o %t.i && %acccc -w %t.i %S/Inputs/library.c -o %t && %t | FileCheck %s
// RUN: %acccc -w --emit=%t.d %s
// RUN: %acccc %t.d/order.acccc.c %S/Inputs/library.c -o %t && %t | FileCheck %s
// clang-format off
#include "Inputs/library.h"

#include <stdio.h>

enum { Size = 512, Side = 24 };
static unsigned Data[Size];

static unsigned sum(int N, const unsigned *Values) {
  unsigned Total = 0;
  for (int I = 0; I < N; ++I)
    Total = (Total * 31) + Values[I];
  return Total;
}

// A later declaration may repeat the directive, or have other names or none.
void blend(int, const unsigned *, unsigned *);
#pragma oss task in([Count]A) inout([Count]B)
void blend(int Count, const unsigned *A, unsigned *B);

#define BLEND(At) blend(40 + (At) % 9, Data + (At) * 7 % 200, Data + 256 + (At) * 13 % 200)

static void acrossFiles(void) {
  for (int I = 0; I < Size; ++I)
    Data[I] = I;
  for (int I = 0; I < 300; ++I)
    BLEND(I);
#pragma oss taskwait
  printf("files %u\n", sum(Size, Data));
}

#pragma oss task inout(M[Row][0;N]) in(M[Row - 1][0:N - 1])
static void relax(int N, int Row, unsigned M[N][N], int);
static void relax(int N, int Row, unsigned M[N][N], int Weight) {
  for (int J = 0; J < N; ++J)
    M[Row][J] += M[Row - 1][J] * Weight;
}

#pragma clang diagnostic push
// Its one call passes the same matrix twice.
#pragma clang diagnostic ignored "-Wopenmp-clauses"
#pragma oss task inout([N * N]Flat)
static void bump(int N, unsigned *Flat, unsigned (*)[*], void (*)(void));
static void bump(int N, unsigned *Flat, unsigned (*M)[N], void (*Unused)(void)) {
  M[1][1] += Flat[0] + (Unused == 0);
}
#pragma clang diagnostic pop

static void variableArrays(int N) {
  unsigned M[N][N];
  for (int I = 0; I < N * N; ++I)
    M[I / N][I % N] = I;
  for (int Round = 0; Round < 5; ++Round)
    for (int Row = 1; Row < N; ++Row)
      relax(N, Row, M, Round);
  bump(N, M[0], M, 0);
#pragma oss taskwait
  printf("arrays %u\n", sum(N * N, M[0]));
}

struct Span { unsigned *Start; int Length; char Padding[100]; };
static unsigned Log;

#pragma oss task inout(S.Start[0;S.Length], Log)
static void record(struct Span S, register int Extra) {
  Log = (Log * 7) + S.Start[S.Length - 1]++ + Extra;
}

#pragma oss task in({Data[Where[K]], K = 0;N}) out(*Result)
static void gather(int N, const int *Where, unsigned *Result) {
  *Result = 0;
  for (int K = 0; K < N; ++K)
    *Result += Data[Where[K]];
}

static void structs(void) {
  struct Span S = {Data, 1, ""};
  for (; S.Length < 50; ++S.Length)
    record(S, S.Length);
  static const int Where[] = {3, 48, 17};
  unsigned Gathered;
  gather(3, Where, &Gathered);
#pragma oss taskwait
  printf("structs %u %u\n", Log, Gathered);
}

#pragma oss task out(*Result) final(N < 8) priority(N) if(N > 2)
static void fibonacci(int N, long *Result) {
  long A = N;
  long B = 0;
  if (N > 1) {
    fibonacci(N - 1, &A);
    fibonacci(N - 2, &B);
  }
#pragma oss taskwait
  *Result = A + B;
}

static long Calls;
struct Totals { long Factor, Sum; };

#pragma oss task reduction(+: *Total) reduction(max: [4]Most) reduction(+: Calls)
static void reduce(int Value, long *Total, int *Most) {
  *Total += Value;
  Most[Value % 4] = Value > Most[Value % 4] ? Value : Most[Value % 4];
  ++Calls;
}

#pragma oss task reduction(+: T->Sum)
static void scale(int Value, struct Totals *T) { T->Sum += Value * T->Factor; }

#pragma oss task weakreduction(+: *Total) weakreduction(max: [4]Most) weakreduction(+: Calls)
static void reduceMany(int First, long *Total, int *Most) {
  for (int I = 0; I < 10; ++I)
    reduce(First + I, Total, Most);
}

static void reductions(void) {
  long Total = 5;
  int Most[4] = {0};
  struct Totals T = {3, 1};
  for (int I = 0; I < 200; ++I) {
    reduce(I, &Total, Most);
    reduceMany(I, &Total, Most);
    scale(I, &T);
  }
#pragma oss taskwait
  printf("reductions %ld %d %d %ld %ld\n", Total, Most[0], Most[3], Calls, T.Sum);
}

typedef void Step(void);
#pragma oss task inout(Log)
static Step twice;
static void twice(void) { Log *= 2; }

#define DEFINE(Name, Amount) \
  _Pragma("oss task inout(*X)") static void Name(unsigned *X) { *X = *X * 5 + Amount; }
DEFINE(addOne, 1)
DEFINE(addTwo, 2)

// A plan must not take the function's body in place of the task.
static void inRegion(void) {
  unsigned Cells[64] = {0};
  for (int I = 0; I < 64; ++I)
    addOne(&Cells[I]);
#pragma acc region
  for (int I = 0; I < 64; ++I)
    addTwo(&Cells[I]);
#pragma acc kernels loop independent
  for (int I = 0; I < 64; ++I)
    addOne(&Cells[I]);
  twice();
#pragma oss taskwait
  printf("region %u %u\n", Cells[63], Log);
}

int main(void) {
  acrossFiles();        // CHECK: files
  variableArrays(Side); // CHECK: arrays
  structs();            // CHECK: structs
  long Result;
  fibonacci(20, &Result);
#pragma oss taskwait on(Result)
  printf("%ld\n", Result); // CHECK: 6765
  reductions();            // CHECK: reductions 227905 208 207 2200 59701
  inRegion();              // CHECK: region 36
}
