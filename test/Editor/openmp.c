// Generated code uses OpenMP, but the user's own is on only if it is asked for.
// RUN: %acccc --ignore-cost %s -o %t && %t | FileCheck %s -DON=0 -DTEAM=1
// RUN: %acccc --ignore-cost -fopenmp-simd %s -o %t && %t | FileCheck %s -DON=0 -DTEAM=1
// RUN: %acccc --ignore-cost -fopenmp %s -o %t && %t | FileCheck %s -DON=1 -DTEAM=3
// RUN: %acccc --ignore-cost -mp %s -o %t && %t | FileCheck %s -DON=1 -DTEAM=3
// RUN: rm -rf %t.emit && %acccc --ignore-cost --emit=%t.emit %s
// RUN: %clang %t.emit/openmp.acccc.c %emitted-flags -o %t
// RUN: %t | FileCheck %s -DON=0 -DTEAM=1

#include <stdio.h>

#define THREE 3
#define TEAM _Pragma("omp parallel num_threads(THREE)")
#define COUNT(Total) __atomic_fetch_add(&Total, 1, __ATOMIC_RELAXED);
#define BOTH(Total, Loop) TEAM COUNT(Total) _Pragma("acc region") Loop

static int A[50];

int main(void) {
#ifdef _OPENMP
  puts("macro 1");
#else
  puts("macro 0");
#endif
  // CHECK: macro [[ON]]

  int Line = 0, Operator = 0, Macro = 0, Mixed = 0;
  // clang-format off
#pragma omp parallel num_threads(THREE)
  COUNT(Line)
  _Pragma("omp parallel num_threads(3)") COUNT(Operator)
  TEAM COUNT(Macro)
  BOTH(Mixed, for (int I = 0; I < 50; ++I) A[I] = I;)
  printf("%d %d %d %d %d\n", Line, Operator, Macro, Mixed, A[49]);
  // CHECK: [[TEAM]] [[TEAM]] [[TEAM]] [[TEAM]] 49
}
