// Takes triples of a kernel, an order and a count. For each it checks the
// answer, and prints the median time of a call, in seconds.
#include "../../../samples/common/support.h"
#include "products.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { Sum, LowerSum, VectorSum, Shortest, Distance } Meaning;

typedef struct {
  const char *Name;
  Kernel *Run;
  Meaning Kind;
  bool IsDouble, TransposesA, TransposesB;
} Case;

#define CASE(Name, ...) {#Name, Name, __VA_ARGS__}
static const Case Cases[] = {
    CASE(dgemmNN, Sum, 1, 0, 0),        CASE(dgemmNT, Sum, 1, 0, 1),
    CASE(dgemmTN, Sum, 1, 1, 0),        CASE(dgemmTT, Sum, 1, 1, 1),
    CASE(sgemmNN, Sum, 0, 0, 0),        CASE(sgemmNT, Sum, 0, 0, 1),
    CASE(sgemmTN, Sum, 0, 1, 0),        CASE(sgemmTT, Sum, 0, 1, 1),
    CASE(dgemmBatch, Sum, 1, 0, 0),     CASE(sgemmBatch, Sum, 0, 0, 0),
    CASE(dsyrk, LowerSum, 1, 0, 1),     CASE(ssyrk, LowerSum, 0, 0, 1),
    CASE(dgemvN, VectorSum, 1, 0, 1),   CASE(dgemvT, VectorSum, 1, 1, 1),
    CASE(dgemmByHand, Sum, 1, 0, 0),    CASE(minPlus, Shortest, 0, 0, 0),
    CASE(distances, Distance, 0, 0, 1),
};

typedef struct {
  const Case *Of;
  long N;
  int Count;
  void *A, *B, *C;
} Problem;

static double valueAt(const Problem *P, const void *Matrix, long At) {
  return P->Of->IsDouble ? ((const double *)Matrix)[At]
                         : ((const float *)Matrix)[At];
}

/// Small whole numbers, so that every order of summing is exact.
static void *filled(const Problem *P, int Least, int Values, unsigned Seed) {
  const long Size = P->N * P->N * P->Count;
  void *Matrix = allocate(Size, P->Of->IsDouble ? 8 : 4);
  for (long At = 0; At < Size; At++) {
    Seed = Seed * 1664525 + 1013904223;
    const int Value = Least + (int)((Seed >> 16) * Values >> 16);
    if (P->Of->IsDouble)
      ((double *)Matrix)[At] = Value;
    else
      ((float *)Matrix)[At] = (float)Value;
  }
  return Matrix;
}

enum { Start = 1000 };

static double expected(const Problem *P, long First, long I, long J) {
  const Meaning Kind = P->Of->Kind;
  const long N = P->N;
  if ((Kind == LowerSum && J > I) || (Kind == VectorSum && I > 0))
    return Start;
  if (Kind == VectorSum) {
    I = J;
    J = 0;
  }
  double Total = Kind == Distance ? 0 : Start;
  for (long K = 0; K < N; K++) {
    const double X =
        valueAt(P, P->A, First + (P->Of->TransposesA ? K * N + I : I * N + K));
    const double Y =
        valueAt(P, Kind == LowerSum ? P->A : P->B,
                First + (P->Of->TransposesB ? J * N + K : K * N + J));
    Total = Kind == Shortest   ? fmin(Total, X + Y)
            : Kind == Distance ? Total + (X - Y) * (X - Y)
                               : Total + X * Y;
  }
  return Total;
}

/// Looks at the diagonal, the edges and elements all over.
static void check(const Problem *P) {
  unsigned long long State = 1;
  const long N = P->N;
  for (int Sample = 0; Sample < 1000; Sample++) {
    const long First = (long)(uniform(&State) * P->Count) * N * N;
    const long X = (long)(uniform(&State) * (double)N);
    const long Y = (long)(uniform(&State) * (double)N);
    const long Places[5][2] = {{X, Y}, {X, X}, {0, X}, {N - 1, X}, {X, N - 1}};
    const long I = Places[Sample % 5][0], J = Places[Sample % 5][1];
    if (valueAt(P, P->C, First + I * N + J) != expected(P, First, I, J))
      fail("%s is wrong at %ld, %ld", P->Of->Name, I, J);
  }
}

static int byValue(const void *X, const void *Y) {
  const double Gap = *(const double *)X - *(const double *)Y;
  return (Gap > 0) - (Gap < 0);
}

static double secondsOf(const Case *Of, int N, int Count) {
  enum { MostCalls = 400 };
  Problem P = {Of, N, Count};
  const int Values = Of->Kind == Shortest ? Start : 9;
  P.A = filled(&P, -4, Values, 1);
  P.B = filled(&P, -4, Values, 2);
  P.C = filled(&P, Start, 1, 3);
  Of->Run(N, Count, P.A, P.B, P.C);
  check(&P);
  // Threads take a while to find their cores.
  for (const double Warm = secondsNow() + 0.1; N < 1000 && secondsNow() < Warm;)
    Of->Run(N, Count, P.A, P.B, P.C);
  double Times[MostCalls], Spent = 0;
  int Calls = 0;
  while (Calls < MostCalls && Spent < 0.1) {
    const double Before = secondsNow();
    Of->Run(N, Count, P.A, P.B, P.C);
    Times[Calls] = secondsNow() - Before;
    Spent += Times[Calls++];
  }
  free(P.A);
  free(P.B);
  free(P.C);
  qsort(Times, Calls, sizeof *Times, byValue);
  return Times[(Calls - 1) / 2];
}

int main(int Argc, char **Argv) {
  for (int At = 1; At + 2 < Argc; At += 3) {
    const Case *Of = Cases;
    while (strcmp(Of->Name, Argv[At]) != 0)
      if (++Of == Cases + sizeof Cases / sizeof *Cases)
        fail("there is no kernel '%s'", Argv[At]);
    printf("%.9f\n", secondsOf(Of, (int)strtol(Argv[At + 1], NULL, 10),
                               (int)strtol(Argv[At + 2], NULL, 10)));
  }
}
