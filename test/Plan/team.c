// One team serves a whole region, with whatever stands between its loops.
// RUN: %acccc --emit=%t %s
// RUN: FileCheck %s < %t/team.acccc.c
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

// CHECK-LABEL: void acccc_time_loop_
// CHECK: #pragma omp parallel
// CHECK-NOT: #pragma omp parallel
// CHECK-LABEL: int acccc_time_loop_
static void time_loop(int steps, int n, double *a, double *b) {
#pragma acc region
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) // says: i parallel
      b[i] = (a[i - 1] + a[i + 1]) / 2;
    for (int i = 1; i < n - 1; i++) // says: i parallel
      a[i] = b[n - 1 - i];
  }
}

// CHECK-LABEL: void acccc_swaps_
// CHECK: #pragma omp parallel
// CHECK-NOT: #pragma omp parallel
// CHECK-LABEL: int acccc_swaps_
static void swaps(int steps, int n, double *a, double *b) {
#pragma acc region
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) // says: i parallel
      b[i] = a[i - 1] - a[i + 1];
    double *old = a;
    a = b;
    b = old;
  }
  show(a == A);
}

static void sequential_between(int steps, int n) {
  double carried = 0;
#pragma acc region
  for (int t = 0; t < steps; t++) {
    double sum = 0;
    for (int i = 0; i < n; i++) // says: i parallel
      sum += A[i];
    C[t] += sum;
    A[0] = A[n - 1] + 1;
    for (int j = 1; j < 50; j++)
      B[j] = carried = A[j] - carried;
    for (int i = 0; i < n; i++) // says: i parallel
      A[i] = (int)(A[i] + B[49] + C[t]) % 10;
    I[t]++;
  }
  show(carried);
}

static void shared_storage(int steps, int n) {
#pragma acc region
  for (int t = 0; t < steps; t++) {
    double next[N];
    for (int i = 0; i < n; i++) // says: i parallel
      next[i] = A[n - 1 - i] + t;
    for (int i = 0; i < n; i++) // says: i parallel
      A[i] = next[(i + 1) % n];
  }
}

static void converges(int n) {
  int steps = 0;
  double change = 1;
#pragma acc region
  while (change > 0) {
    change = 0;
    for (int i = 0; i < n; i++) { // says: i parallel | reduction(max:change)
      int half = I[i] / 2, step = abs(I[i] - half);
      if (step > change)
        change = step;
      I[i] = half;
    }
    steps++;
  }
  show(steps);
}

static void leaves_early(int n) {
  int t;
#pragma acc region
  for (t = 0; t < 40; t++) {
    double next[N];
    for (int i = 0; i < n; i++) // says: i parallel
      next[i] = A[i] + 1;
    if (next[n - 1] > 20)
      break;
    if (J[t]++ > 3)
      continue;
    for (int i = 0; i < n; i++) // says: i parallel
      A[i] = next[i];
    if (++I[0] == 25)
      break;
  }
  show(t);
}

static int returns_early(int n) {
#pragma acc region
  for (int t = 0; t < 40; t++) {
    for (int i = 0; i < n; i++) // says: i parallel
      A[i] += 1;
    if (A[7] > 12)
      return t;
  }
  return -1;
}

static void prints_between(int n) {
#pragma acc region
  for (int t = 0; t < 3; t++) {
    for (int i = 0; i < n; i++) // says: i parallel
      A[i] += t;
    printf(" %g", A[n - 1]);
  }
}

static void bound_in_memory(int n) {
#pragma acc region
  for (int t = 0; t < K[0]; t++)
    if (I[n - 1] % 2)
      for (int i = 0; i < n; i++) // says: i parallel
        I[i] += 1, K[i] -= 1;
    else
      for (int i = 0; i < n; i++) // says: i parallel
        I[i] += 3;
}

// The guard passes in some steps only.
static void guard_changes(int n, double *a) {
#pragma acc region
  for (int t = 0; t < 6; t++) {
    double *to = a + (t % 2 ? 1 : n);
    for (int i = 0; i < n; i++) // says: i parallel | guarded
      to[i] = a[i] + t;
  }
}

// What a check of the rows found does not outlast a change to the table.
static void rows_change(int n, double **rows) {
#pragma acc region
  for (int t = 0; t < 4; t++) {
    for (int i = 0; i < n; i++) // says: i parallel
      for (int j = 0; j < n; j++)
        rows[i][j] = i - rows[i][j];
    rows[n - 1 - t] = rows[t];
  }
}

int main(void) {
  double *rows[SIDE];
  for (int i = 0; i < SIDE; i++)
    rows[i] = A + i * SIDE;
  SHARED(time_loop(9, N, A, B));
  EITHER(time_loop(2, 20, A, A + 1));
  ALONE(time_loop(0, N, 0, 0));
  SHARED(swaps(9, N, A, B));
  ALONE(swaps(2, 20, A, A));
  SHARED(sequential_between(9, N));
  SHARED(shared_storage(9, N));
  SHARED(converges(N));
  SHARED(leaves_early(N));
  SHARED(I[0] = 22, leaves_early(N));
  SHARED(show(returns_early(N)));
  SHARED(prints_between(N));
  SHARED(K[0] = 9, bound_in_memory(N));
  SHARED(guard_changes(N, A));
  SHARED(rows_change(SIDE, rows));
}
