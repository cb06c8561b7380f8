// -Mconcur makes a region of each outermost loop outside system headers.
// RUN: %compare -Mconcur %s
// RUN: %compare -Mconcur -fopenmp %s
// RUN: %acccc -Mconcur -Minfo -fopenmp -c %s -o %t.o 2>&1 | FileCheck --implicit-check-not=parallelizable %s
// clang-format off
#include <stdio.h>

enum { N = 3000 };
static int Table[N];
#define CLEAR(a) do { for (int k = 0; k < N; k++) (a)[k] = 1; } while (0)

int main(void) {
  // CHECK: [[#@LINE+1]], Loop is parallelizable
  CLEAR(Table);
#pragma acc loop independent
  // CHECK: [[#@LINE+1]], Loop is parallelizable
  for (int i = 0; i < N; i++) Table[i * 7 % N] += i;
  for (int Step = 0; Step < 3; Step++) {
#pragma acc region if(Step)
    // CHECK: [[#@LINE+1]], Loop is parallelizable
    for (int i = 0; i < N; i++) Table[i] += Step;
    // CHECK: [[#@LINE+1]], Loop is parallelizable
    for (int i = 0; i < N; i++) Table[i] *= 2;
  }
#pragma omp parallel for
  for (int i = 0; i < N; i++) Table[i] -= i;
  printf("%d %d\n", Table[1], Table[N - 1]);
}
