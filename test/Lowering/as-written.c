// A loop that the model cannot express runs on threads if the user vouches for
// it, OpenMP can take it, and its text shows no dependence.
// RUN: %compare -Minfo -Mneginfo %s 2>&1 | FileCheck %s

#include "Inputs/digest.h"
#include <stdlib.h>

enum { N = 400 };
static long a[N], b[N][4];
static const char *const digits = "12345";

// CHECK-LABEL: shared:
static void shared(void) {
  int i, j;
  long t, last, sum = 0, most = 0, parts[4];
#pragma acc kernels
  {
    // CHECK: [[#@LINE+2]], Loop runs in parallel as written
#pragma acc loop independent private(parts) reduction(max : most)
    for (i = 0; i < N; i++) {
      t = atol(digits + i % 5);
      // CHECK: [[#@LINE+1]], Loop runs sequentially: the loop around it runs in parallel
      for (j = 0; j < 4; j++)
        b[i][j] = parts[j] = t + j;
      last = parts[i % 4] + i;
      sum += t;
      most = t > most ? t : most;
    }
  }
  printf("%ld %ld %ld\n", last, sum, most);
  SHOW(b);
}

// CHECK-LABEL: kept:
// CHECK-NOT: as written
static void kept(void) {
  int i, n = N;
  long carried = 1, scratch[2];
#pragma acc region
  {
#pragma acc for parallel
    for (int k = 1; k < N; k++)
      a[k] = a[k - 1] + atol(digits);
#pragma acc for parallel
    for (int k = 0; k < N; k++)
      a[k] += carried = carried * 3 % atol(digits);
#pragma acc for parallel
    for (int k = 0; k < N; k++) {
      scratch[0] = atol(digits) + k;
      a[k] += scratch[0];
    }
#pragma acc for parallel
    for (int k = 0; k < n; k++)
      n -= atol(digits) % 2;
#pragma acc for parallel
    for (int k = 0; k < N; k++)
      if (a[k]++ > atol(digits) * 9)
        break;
#pragma acc for parallel
    for (i = 0; i < N; i++)
      a[i] += atol(digits);
  }
  printf("%d %d\n", i, n);
  SHOW(a);
}

int main(void) {
  shared();
  kept();
}
