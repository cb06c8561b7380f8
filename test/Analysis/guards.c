// A guard reads nothing that its loop would not, and does not overflow. Both
// would stop these runs: the data end at a fence, and overflow traps.
// RUN: %compare -fsanitize=signed-integer-overflow,integer-divide-by-zero -fsanitize-trap=all -O1 %s
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"
#include <limits.h>

typedef struct {
  int columns;
  double *at;
} Table;

static void no_trips(int n, const Table *t, const double *factor) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    t->at[i * t->columns] *= *factor;
}

static void inner_bound_unread(int n, const Table *t) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < t->columns; j++)
      t->at[i * t->columns + j] += 1;
}

static void empty_rows(int n, int m, double **rows) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < m; j++)
      rows[i][j] += 1;
}

static void optional(int n, double *a, const Table *extra) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    a[i] += extra ? extra->at[i] : 1;
}

static void rarely_read(int n, double *a, const int *offset) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    if (B[i] > 50)
      a[i + *offset] = 1;
}

static void some_rows(int n, int m, int used, double **rows) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (i < used)
      for (int j = 0; j < m; j++)
        rows[i][j] += 1;
}

static void null_rows(int n, int m, double **rows) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (rows[i])
      for (int j = 0; j < m; j++)
        rows[i][j] += 1;
}

static void some_keys(int n, double *to, const double *from, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (B[i] > 50)
      to[i] = from[key[i]];
}

static void gather(int n, double *to, const double *from, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = from[key[i]];
}

static void two_levels(int n, int *to, const int *from, const int *outer, const int *inner) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[i] = from[outer[inner[i]]];
}

static void histogram(int n, double *h, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (key[i] < KEYS)
      h[key[i]] += 1;
}

static void masked_histogram(int n, double *h, const int *key) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    h[key[i] & 255] += 1;
}

static void sum_if_any(int n, double *sum) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    if (A[i] > 50)
      *sum += A[i];
}

static void shrinking_bound(const int *n, int *to, const int *key) {
#pragma acc region
  for (int i = 0; i < *n; i++) // says: Loop
    to[i] = J[key[i]] * 0;
}

static void divides(int n, int m, int parts, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    for (int j = 0; j < m; j++)
      a[i * (N / parts) + j] += 1;
}

static void strides(long n, long m, long lda, double *to, const double *from) {
#pragma acc region
  for (long i = 0; i < n; i++) // says: parallelizable
    for (long j = 0; j < m; j++)
      to[i * lda + j] = from[i * lda + j] + 1;
}

static void far_offsets(long first, long end, long shift, double *a, const double *b) {
#pragma acc region
  for (long i = first; i < end; i++) // says: parallelizable
    a[i - shift] = b[i - shift] + 1;
}

static void cube(int n, int ny, int nz, int used, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    for (int j = 0; j < used; j++)
      for (int k = 0; k < used; k++)
        a[(i * ny + j) * nz + k] += 1;
}

int main(void) {
  void *fence = before_fence("", 0);
  double *rows[SIDE];
  for (int i = 0; i < SIDE; i++)
    rows[i] = A + i * SIDE;

  SHARED(no_trips(N, &(Table){2, A}, B));
  EITHER(no_trips(0, 0, 0), no_trips(-1, fence, fence));
  SHARED(inner_bound_unread(70, &(Table){90, A}));
  EITHER(inner_bound_unread(0, 0));
  EITHER(inner_bound_unread(70, before_fence(&(int){0}, sizeof(int))));
  SHARED(empty_rows(SIDE, SIDE, before_fence(rows, sizeof rows)));
  EITHER(empty_rows(N, 0, 0), empty_rows(0, N, fence));
  SHARED(optional(N, A, &(Table){0, B}));
  SHARED(optional(N, A, 0));
  ALONE(optional(N, A + 1, &(Table){0, A}));
  EITHER(rarely_read(N, A, 0), rarely_read(N, A, fence));
  SHARED(some_rows(N, SIDE, SIDE, before_fence(rows, sizeof rows)));
  SHARED(rows[3] = rows[50] = 0, null_rows(SIDE, SIDE, rows));
  SHARED(B[3] = 99, some_keys(N, A, C, before_fence(K, 4 * sizeof *K)));
  SHARED(gather(N, A, before_fence(B, KEYS * sizeof *B), before_fence(K, N * sizeof *K)));
  SHARED(two_levels(N, I, J, K, K));
  // Until the loop has stored them, the inner keys point far outside.
  ALONE(memset(I + 1, 127, N * sizeof *I), I[0] = 0, two_levels(N, I + 1, K, K, I));
  SHARED(K[7] = INT_MAX, histogram(N, before_fence(A, KEYS * sizeof *A), K));
  SHARED(masked_histogram(N, before_fence(A, KEYS * sizeof *A), K));
  EITHER(sum_if_any(N, 0), sum_if_any(N, fence));
  ALONE(I[3] = N, shrinking_bound(I + 3, I, before_fence(K, 4 * sizeof *K)));
  EITHER(divides(N, 0, 0, A), divides(0, N, 0, A));
  SHARED(divides(50, 90, 50, A));
  EITHER(strides(1, N, LONG_MAX, A, B), strides(1, N, LONG_MIN, A + 1, A));
  EITHER(strides(0, LONG_MAX, LONG_MAX, 0, 0), strides(LONG_MIN, LONG_MIN, -1, 0, 0));
  EITHER(far_offsets(LONG_MAX - N, LONG_MAX, LONG_MAX - N, A, B));
  ALONE(far_offsets(LONG_MAX - N, LONG_MAX, LONG_MAX - N, A + 1, A));
  ALONE(far_offsets(LONG_MIN, LONG_MIN + N, LONG_MIN, A + 1, A));
  EITHER(cube(1, INT_MAX, INT_MAX, 1, A), cube(N, INT_MAX, INT_MAX, 0, A));
}
