// Counts are exact, and the same on any number of threads.
// RUN: %acccc %s -o %t
// RUN: %t > %t.expected
// RUN: for n in 1 2 3; do env ACC_NUM_CORES=$n ACCCC_PROFILE=%t.json %t | diff - %t.expected && \
// RUN:   %show %t.json | FileCheck %s --match-full-lines --implicit-check-not=counts.c: || exit 1; done
// RUN: env ACCCC_TRACE=%t.trace %t && %show %t.trace | FileCheck %s --check-prefix=TRACE
// TRACE: host: depth 0 region "region steps:{{[0-9]+}}" x1
// TRACE: host: depth 1 loop "loop steps:{{[0-9]+}}" x7

#include <stdio.h>

enum { N = 100000,
       Side = 400 };
static double A[N + 1], B[N + 1], Matrix[Side][Side];
static int Starts[N / 4 + 1];

// Two calls share the loop, one is too small, and one has overlapping arrays.
__attribute__((noinline)) static void scale(int Count, double *To, const double *From) {
// CHECK: region counts.c:[[#@LINE+2]] host scale calls=4 iterations=300010 operations=600020 bytes=4800160 guardFailures=1 declined=1
// CHECK: loop counts.c:[[#@LINE+2]] host scale calls=2 iterations=200000 operations=400000 bytes=3200000
#pragma acc kernels
  for (int I = 0; I < Count; I++)
    To[I] = 0.5 * From[I] + 1;
}

// The entry cannot know the steps, so the region has the sum of its loops.
__attribute__((noinline)) static int steps(int Count, double *To, const double *From) {
  int Step = 0;
// CHECK: region counts.c:[[#@LINE+1]] host steps calls=1 iterations=1400000 operations=700000 bytes=16800000 guardFailures=1
#pragma acc kernels
  while (Step * Step < 49) {
    // CHECK: loop counts.c:[[#@LINE+1]] host steps calls=7 iterations=700000 bytes=5600000
    for (int I = 0; I < N; I++)
      B[I] = Step;
    // CHECK: loop counts.c:[[#@LINE+1]] host steps calls=7 iterations=700000 operations=700000 bytes=11200000 guardFailures=7
    for (int I = 0; I < Count; I++)
      To[I] = From[I] + 1;
    Step++;
  }
  return Step;
}

__attribute__((noinline)) static void triangle(int Rows) {
// CHECK: region counts.c:[[#@LINE+2]] host triangle calls=1 iterations=80200 bytes=641600
// CHECK: loop counts.c:[[#@LINE+2]] host triangle calls=1 iterations=80200 bytes=641600
#pragma acc region
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J <= I; J++)
      Matrix[I][J] = I - J;
}

__attribute__((noinline)) static void sparse(int Rows, const int *Start) {
// CHECK: region counts.c:[[#@LINE+2]] host sparse calls=1 iterations=75000 operations=75000 bytes={{[0-9]+}}
// CHECK: loop counts.c:[[#@LINE+2]] host sparse calls=1 iterations=75000 operations=75000 bytes={{[0-9]+}}
#pragma acc kernels
  for (int I = 0; I < Rows; I++) {
    double Sum = 0;
    for (int K = Start[I]; K < Start[I + 1]; K++)
      Sum += A[K];
    B[I] = Sum;
  }
}

__attribute__((noinline)) static void recurrence(int Count) {
// CHECK: region counts.c:[[#@LINE+1]] host recurrence calls=3 iterations=297 operations=594 bytes=4752
#pragma acc kernels
  for (int I = 1; I < Count; I++)
    A[I] = 1 / (A[I - 1] + 2);
}

// The count must not read a bound that the program does not.
__attribute__((noinline)) static void unread(int Rows, const int *Columns) {
// CHECK: region counts.c:[[#@LINE+1]] host unread calls=1 declined=1
#pragma acc kernels
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J < *Columns; J++)
      Matrix[I][J] = 0;
}

static void opaque(void) {
  static char Names[64][8];
// CHECK: region counts.c:[[#@LINE+2]] host opaque calls=1 iterations=64
// CHECK: loop counts.c:[[#@LINE+2]] host opaque calls=1 iterations=64
#pragma acc parallel loop
  for (int I = 0; I < 64; I++)
    snprintf(Names[I], sizeof Names[I], "%d", I);
// CHECK: region counts.c:[[#@LINE+2]] host opaque calls=1 iterations=22
// CHECK: loop counts.c:[[#@LINE+2]] host opaque calls=1 iterations=22
#pragma acc parallel loop
  for (int I = 63; I >= 0; I -= 3)
    snprintf(Names[I], sizeof Names[I], "%x", I);
// CHECK: region counts.c:[[#@LINE+1]] host opaque calls=1
#pragma acc kernels
  for (int I = 0; I < 64; I += 31)
    puts(Names[I]);
}

int main(void) {
  scale(N, A, B);
  scale(N, B, A);
  scale(10, A, B);
  scale(N, A + 1, A);
  printf("%d\n", steps(N, A + 1, A));
  triangle(Side);
  for (int I = 0; I < N / 4; I++)
    Starts[I + 1] = Starts[I] + 2 + 2 * (I % 2);
  sparse(N / 4, Starts);
  for (int Call = 0; Call < 3; Call++)
    recurrence(100);
  unread(0, NULL);
  opaque();
  printf("%g %g %g\n", A[99], B[N / 5], Matrix[9][3]);
}
// CHECK: lane thread: main thread: {{[0-9]+}}
