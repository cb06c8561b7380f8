// Directives in macros and headers, macros in directives, and other pragmas.
// RUN: %compare %s
// RUN: %acccc --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=2 ACC_NOTIFY=1 %t 2>&1 | FileCheck %s
// RUN: %acccc -E %s -o %t.i
// RUN: %acccc --ignore-cost %t.i -o %t
// RUN: env ACC_NUM_CORES=2 ACC_NOTIFY=1 %t 2>&1 | FileCheck %s
// clang-format off
#include "Inputs/scale.h"
#include <stdio.h>

extern inline void scale(int n, int *a);

#define N 4000
#define PRAGMA(Text) _Pragma(#Text)
#define ACC(...) PRAGMA(acc __VA_ARGS__)
#define SCHEDULE parallel vector(N / 500)
#define ALL(Array) Array[0:N-1]
#define FORALL(i) ACC(region for) for (int i = 0; i < N; i++)
#define SAME(...) __VA_ARGS__

static int Table[N];

int main(void) {
  // CHECK: launch {{.*}} line=[[#@LINE+3]]
#pragma acc region for SCHEDULE \
    copy(ALL(Table)) /* A comment. */
  for (int i = 0; i < N; i++) Table[i] = i;
  // CHECK: launch {{.*}} line=[[#@LINE+1]]
  FORALL(k) Table[k] += k % 7;
  // CHECK: launch {{.*}} line=[[#@LINE+1]]
  SAME(ACC(kernels if(N > 1)) for (int i = 0; i < N; i++) Table[i] ^= 5;)
#pragma mark other pragmas keep working
#pragma acc region
#pragma unroll 2
  // CHECK: launch {{.*}} line=[[#@LINE+1]]
  for (int i = 0; i < N; i++) Table[i] -= 3;
  // CHECK: launch {{.*}}scale.h line=6
  scale(N, Table);
  long Sum = 0;
  for (int i = 0; i < N; i++) Sum += (long)Table[i] * (i % 5);
  printf("%ld\n", Sum);
}
