// A count takes no pass of its own over a long loop.
// RUN: %acccc %s -o %t
// RUN: %t > %t.expected
// RUN: for n in 1 3; do env ACC_NUM_CORES=$n ACCCC_PROFILE=%t.json %t | diff - %t.expected && \
// RUN:   %show %t.json | FileCheck %s || exit 1; done

#include <stdio.h>
#include <stdlib.h>

enum { N = 200000 };
static float A[N], B[N];

// Only the first and the last trip differ, so the samples miss nothing.
__attribute__((noinline)) static void band(int Count) {
// CHECK: region sampled.c:[[#@LINE+2]] host band calls=1 iterations=599998 operations=599998
// CHECK: loop sampled.c:[[#@LINE+2]] host band calls=1 iterations=599998 operations=599998
#pragma acc region
  for (int I = 0; I < Count; I++) {
    float Sum = 0;
    for (int J = I > 0 ? I - 1 : 0; J < (I + 2 < Count ? I + 2 : Count); J++)
      Sum += A[J];
    B[I] = Sum;
  }
}

// Rows of 1000, 997, ... 1, then of 50, 47, ... 2, then none.
__attribute__((noinline)) static void falling(int Rows) {
// CHECK: region sampled.c:[[#@LINE+1]] host falling calls=3 iterations=167609
#pragma acc region
  for (int I = Rows; I > 0; I -= 3)
    for (int J = 0; J < I; J++)
      B[0] = 1 / (B[0] + A[J]);
}

// The second trip is not among the samples.
__attribute__((noinline)) static void uneven(int Count) {
// CHECK: region sampled.c:[[#@LINE+1]] host uneven calls=1 iterations=400000
#pragma acc region
  for (int I = 0; I < Count; I++)
    for (int J = 0; J < (I == 1 ? 9 : 2); J++)
      B[1] = 1 / (B[1] + A[J]);
}

int main(void) {
  for (int I = 0; I < N; I++)
    A[I] = (float)(I % 5 + 1);
  band(N);
  falling(1000);
  falling(50);
  falling(0);
  uneven(N);
  printf("%g %g %g\n", B[0], B[1], B[N - 1]);
  return EXIT_SUCCESS;
}
