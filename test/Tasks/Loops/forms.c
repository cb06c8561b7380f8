// Every canonical loop runs each of its iterations once.
// RUN: %compare -Wno-sign-compare %s | FileCheck %s
// RUN: %acccc -w -O0 -Mconcur -fsanitize=address,undefined %s -o %t
// RUN: env ACC_NUM_CORES=5 %t | FileCheck %s
// clang-format off
#include <limits.h>
#include <stdio.h>

enum { Size = 1000 };
static unsigned long Cells[Size];
static long Count;
static unsigned long Sum;

static void show(const char *Title) {
#pragma oss taskwait
  printf("%s: %ld %lu\n", Title, Count, Sum);
  Sum = Count = 0;
}

#define CHUNKED _Pragma("oss taskloop grainsize(7) reduction(+: Count, Sum)")
#define NOTE(Value) { ++Count; Sum += (unsigned long)(Value); }

static void integers(int N, int Step) {
  CHUNKED for (int I = 0; I < N; ++I) NOTE(I)
  show("up"); // CHECK: up: 100 4950
  CHUNKED for (int I = N; I >= -3; I -= Step) NOTE(I)
  show("down"); // CHECK: down: 35 1715
  CHUNKED for (unsigned I = N; 0 < I; I--) NOTE(I)
  show("mirrored"); // CHECK: mirrored: 100 5050
  CHUNKED for (unsigned I = N - 1; I != -1; --I) NOTE(I)
  show("wrapping"); // CHECK: wrapping: 100 4950
  CHUNKED for (long I = 1, End = N + 1; I <= End; I = Step + I) NOTE(I + End)
  show("two variables"); // CHECK: two variables: 34
  CHUNKED for (int I = N; I > 2; I = I + -Step) NOTE(I)
  show("negative step"); // CHECK: negative step: 33
  CHUNKED for (unsigned char I = 3; I < 250; I += 5) NOTE(I)
  show("narrow"); // CHECK: narrow: 50
  CHUNKED for (int I = INT_MIN; I < INT_MAX - (1 << 26); I += 1 << 26) NOTE(I)
  show("wide"); // CHECK: wide: 63
  CHUNKED for (unsigned long I = -1UL; I > -20UL; --I) NOTE(I)
  show("highest"); // CHECK: highest: 19
  CHUNKED for (int I = -20; I < 10.5; ++I) NOTE(I)
  show("real bound"); // CHECK: real bound: 31
  CHUNKED for (int I = N; I < Step; ++I) NOTE(I)
  show("empty"); // CHECK: empty: 0 0
  CHUNKED
  for (unsigned long *P = Cells + N; P != Cells; P -= 2) {
    if ((P - Cells) % 3 == 0)
      continue;
    NOTE(P - Cells)
  }
  show("pointer"); // CHECK: pointer: 34
#pragma oss taskloop num_tasks(3) reduction(+: Count, Sum)
#pragma unroll 2
  for (int I = 0; I < N; ++I) NOTE(I)
  show("hinted"); // CHECK: hinted: 100 4950
}

static void nests(int N) {
  int I;
  int J;
#pragma oss taskloop collapse(3) grainsize(11) reduction(+: Count, Sum)
  for (I = 0; I < N; ++I) {
    for (J = 9; J > 0; J -= 2)
      for (int K = 0; K <= 3; ++K) NOTE(I * 100 + J * 10 + K)
  }
  printf("%d %d\n", I, J); // CHECK: 6 -1
  show("collapsed"); // CHECK: collapsed: 120
#pragma oss taskloop collapse(2) reduction(+: Count, Sum)
  for (int Row = 0; Row < N; ++Row)
    for (J = Row; J < N; ++J) NOTE(Row * 10 + J)
  show("triangle"); // CHECK: triangle: 21
#pragma oss taskloop grainsize(2) weakreduction(+: Count, Sum)
  for (int Row = 0; Row < N; ++Row)
#pragma oss taskloop grainsize(4) reduction(+: Count, Sum)
    for (int Column = 0; Column < 10; ++Column) NOTE(Row * Column)
  show("nested"); // CHECK: nested: 60 675
}

static void dependences(const int *Order) {
  for (int Round = 0; Round < 20; ++Round) {
#pragma oss taskloop inout(Cells[I]) grainsize(Round + 30)
    for (int I = 0; I < Size; ++I)
      Cells[I] = Cells[I] * 3 + I;
#pragma oss taskloop inout(Cells[I]) in(Cells[I - 1]) num_tasks(9)
    for (int I = 1; I < Size; ++I)
      Cells[I] += Cells[I - 1];
#pragma oss taskloop inout(Cells[Order[I]]) grainsize(64)
    for (int I = 0; I < Size; ++I)
      Cells[Order[I]] = Cells[Order[I]] * 5 + I;
#pragma oss task for inout(Cells) chunksize(100)
    for (int I = 0; I < Size; ++I)
      Cells[I] ^= Cells[I] >> 7;
#pragma oss taskloop inout(Cells[I;10]) grainsize(3)
    for (int I = Size - 10; I >= 0; I -= 10)
#pragma acc region
      for (int J = I; J < I + 10; ++J)
        Cells[J] += J;
  }
  CHUNKED for (int I = 0; I < 1; ++I) NOTE(0)
#pragma oss taskloop in(Cells[I]) reduction(+: Sum)
  for (int I = 0; I < Size; ++I)
    Sum += Cells[I] * I;
  show("dependences"); // CHECK: dependences: 1
}

int main(void) {
  integers(100, 3);
  nests(6);
  static int Order[Size];
  for (int I = 0; I < Size; ++I)
    Order[I] = I * I % 331;
  dependences(Order);
}
