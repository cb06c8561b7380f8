// A loop is reported as vectorised only if the back end has taken the hint.
// RUN: %acccc -Minfo=vect -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: %acccc -Minfo=vect -g -c %s -o %t.g.o 2>&1 | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: %acccc -Minfo=vect -O0 -c %s -o %t.0.o 2>&1 | FileCheck %s --check-prefixes=CHECK,SLOW
// The check needs lines, but the object gets no debug information.
// RUN: not grep -q debug_ %t.o

void scale(int n, float *restrict a) {
#pragma acc region
  for (int i = 0; i < n; i++)
    a[i] *= 2;
  // FAST: [[#@LINE-2]], Generated vector simd code for the loop
  // SLOW: [[#@LINE-3]], Loop not vectorized after all
}

// Each row's loop would need a guard, and LLVM can make none for a gather.
void gather(int n, int m, double *a, double *b, const int *at) {
#pragma acc region
#pragma acc for seq
  for (int t = 0; t < n; t++)
#pragma acc for vector
    for (int i = 0; i < m; i++)
      a[i] = b[at[i]] + 1;
  // CHECK: [[#@LINE-2]], Loop not vectorized after all: the back end declined
  // CHECK-NOT: Generated vector
}
