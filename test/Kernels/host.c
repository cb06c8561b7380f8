// What a device cannot do runs on the host, with the right data.
// RUN: %compare %s
// RUN: %acccc -ta=sim -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %fixes -ta=sim %s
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

static void members(int n, struct Pair *pair) {
#pragma acc data copyin(pair->held[0:n]) copyout(pair->gathered[0:n])
#pragma acc kernels
  for (int i = 0; i < n; i++)
    pair->gathered[i] = pair->held[i] + 1;
}

// Only the first element of `from` lies in what is held.
static void beyond(int n, double *first, double *to) {
  const double *from = first + n - 1;
#pragma acc data copyin(first[0:n])
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (i % 7 != 1)
      to[i] = from[i];
}

static void roots(int n, const int *parent, int *root) {
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    int at = i;
    while (parent[at] > at)
      at = parent[at];
    root[i] = at;
  }
}

struct __attribute__((packed)) Odd {
  int count;
};

static void misaligned(int n, const int *key, struct Odd *bins) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    bins[key[i]].count += i;
}

static void stale(int n, int *moved, const int *key, const double *a, double *b) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) {
    moved[i] += 1000;
    b[i] = a[key[i]];
  }
}

static void declared(int n, const int *key, const double *a) {
  double most[KEYS] = {0};
#pragma acc kernels loop independent reduction(max:most)
  // CHECK: host.c:[[#@LINE+1]]:3: warning: 'reduction(most)' is ignored: {{.*}} runs sequentially
  for (int i = 0; i < n; i++)
    if (a[i] > most[key[i] / 2])
      most[key[i]] = a[i];
  SHOW(most);
}

static void chosen(int n, const double *a, double *b) {
  double even[600], odd[600];
#pragma acc kernels loop independent private(even, odd)
  // CHECK: host.c:[[#@LINE+1]]:3: warning: 'private(even)' is ignored
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < 2; k++)
      even[k] = a[i + k], odd[k] = k;
    const double *mine = i & 1 ? odd : even;
    b[i] = mine[1];
  }
}
// clang-format on

int main(void) {
  EITHER(extended(N, A));
  EITHER(chase(N, K, B, A));
  EITHER(overlapping(N, A + 1, A));
  EITHER(held(N, A, K, B));
  EITHER(neighbours(N, (struct Pair *)B, K, A));
  EITHER(members(KEYS, (struct Pair *)A));
  EITHER(beyond(N, A, B));
  EITHER(roots(N, K, I));
  EITHER(misaligned(N, K, (struct Odd *)((char *)J + 1)));
  EITHER(stale(N, K, K, A, B));
  EITHER(declared(N, K, A));
  EITHER(chosen(N, A, B));
  return 0;
}
