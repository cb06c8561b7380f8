// What a device cannot do runs on the host, with the right data.
// RUN: %compare -ta=sim %s
// RUN: %acccc -ta=sim -fsyntax-only %s 2>&1 | FileCheck %s
#include "../Support/cases.h"

// clang-format off
static void extended(int n, double *a) {
#pragma acc data copy(a[0:n])
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      a[i] += 1;
    // CHECK: host.c:[[#@LINE+1]]:5: warning: loop runs on the host: a device cannot run long double at line [[#@LINE+2]]
    for (int i = 0; i < n; i++)
      a[i] = (double)(a[i] / 3.0L);
    for (int i = 1; i < n; i++)
      a[i] = a[i - 1] / 2 + a[i];
    a[0] = a[n - 1];
    for (int i = 0; i < n; i++)
      a[i] *= 2;
  }
}

static void chase(int n, int *next, const double *value, double *out) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) {
    next[i] = next[i] / 2;
    // CHECK: host.c:[[#@LINE+1]]:{{.*}} warning: the bounds of 'value' are unknown{{.*}} add copyin(value[start:length])
    out[i] = value[next[i]];
  }
}

static void overlapping(int n, double *to, const double *from) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    to[i] = from[i] / 2 + 1;
}

static void held(int n, double *a, int *next, const double *value) {
#pragma acc data copy(a[0:n + 1]) copyin(value[0:KEYS])
  {
    overlapping(n, a + 1, a);
    chase(n / 2, next, value, a);
  }
}

struct Pair {
  double held[KEYS], gathered[KEYS];
};

// The gather's base points at a held neighbour of its array.
static void neighbours(int n, struct Pair *pair, const int *key, double *out) {
#pragma acc data copyin(pair->held[0:KEYS])
#pragma acc kernels
  for (int i = 0; i < n; i++)
    out[i] = pair->gathered[key[i]];
}
// clang-format on

int main(void) {
  EITHER(extended(N, A));
  EITHER(chase(N, K, B, A));
  EITHER(overlapping(N, A + 1, A));
  EITHER(held(N, A, K, B));
  EITHER(neighbours(N, (struct Pair *)B, K, A));
  return 0;
}
