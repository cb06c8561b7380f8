// A loop that the model cannot express runs on threads if the user vouches for
// it, OpenMP can take it, and its text shows no dependence.
// RUN: %compare -Minfo -Mneginfo %s 2>&1 | FileCheck %s
// RUN: %acccc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --check-prefix=WHY --implicit-check-not=warning
// RUN: %fixes %s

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

// CHECK-LABEL: counted:
// CHECK-COUNT-2: Loop runs in parallel as written
static void counted(int first, int n) {
  int i = -5, k;
#pragma acc region
  {
#pragma acc for parallel
    for (i = first + 1; i < n; i += 3)
      a[i] += atol(digits) + a[i + 1];
#pragma acc for parallel
    for (k = 0; k < n / 2; k++)
      a[k] += atol(digits) + a[k + n / 2];
  }
  printf("%d %d\n", i, k);
}

// CHECK-LABEL: scratch:
// CHECK: Loop runs in parallel as written
static void scratch(void) {
  long pair[3] = {7, 8, 9}, row[4];
#pragma acc region for parallel
  for (int k = 0; k < N; k++) {
    pair[0] = atol(digits) + k;
    pair[1] = pair[0] * 2;
    for (int j = 0; j < 4; j++)
      row[j] = pair[1] + j;
    row[k % 4] += atol(digits);
    a[k] += row[k % 3];
  }
  SHOW(pair);
  SHOW(a);
}

// CHECK-LABEL: kept:
// CHECK-NOT: Loop runs in parallel as written
static void kept(void) {
  int n = N;
  long carried = 1, state[2] = {1, 2};
#pragma acc region
  {
#pragma acc for parallel
    for (int k = 1; k < N; k++) // WHY: [[#@LINE]]:5: warning: 'parallel' is ignored: the loop carries a dependence of 'a'
      a[k] = a[k - 1] + atol(digits);
#pragma acc for independent
    for (int k = 0; k < N; k++) // WHY: [[#@LINE]]:5: warning: 'independent' is ignored: 'carried' carries a value
      a[k] += carried = carried * 3 % atol(digits);
#pragma acc for parallel
    for (int k = 0; k < N; k++) { // WHY: [[#@LINE]]:5: warning: {{.*}} every iteration may write 'state[0]'
      state[0] = atol(digits) + k;
      a[k] += state[1] += state[0];
    }
#pragma acc for parallel
    for (int k = 0; k < n; k++) // WHY: [[#@LINE]]:5: warning: {{.*}} a bound and a step that do not change
      n -= atol(digits) % 2;
#pragma acc for parallel
    for (int k = 0; k < N; k++) // WHY: [[#@LINE]]:5: warning: {{.*}} leave the loop at line [[#@LINE+2]]
      if (a[k]++ > atol(digits) * 9)
        break;
#pragma acc for parallel
    for (short k = 0; k < N; k++) // WHY: [[#@LINE]]:5: warning: {{.*}} the counter 'k' is neither
      a[k] += atol(digits);
#pragma acc for parallel
    while (n > 0) // WHY: [[#@LINE]]:5: warning: {{.*}} needs the form
      a[--n] += atol(digits);
    n = ({
#pragma acc for parallel
      for (int k = 0; k < N; k++) // WHY: [[#@LINE]]:7: warning: {{.*}} it is in an expression
        a[k] += atol(digits);
      0;
    });
  }
  SHOW(a);
}

// CHECK-LABEL: trusted:
// CHECK: Loop runs in parallel as written
void trusted(void) {
#pragma acc kernels loop independent
  for (int k = 1; k < N; k++) // WHY: [[#@LINE]]:3: warning: loop marked 'independent' carries a dependence of 'a'
    a[k] = a[k - 1] + atol(digits);
}

int main(void) {
  shared();
  counted(0, N - 1);
  counted(7, 0);
  scratch();
  kept();
}
