// Threads are kept where ranges overlap but elements do not.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

static void add_block(int n, int m, int lda, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | do not overlap
    for (int j = 1; j < m; j++)
      to[i * lda + j] = to[i * lda + j - 1] + from[i * lda + j];
}

static void interleaved(int n, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    to[3 * i] = from[3 * i] + 1;
}

static void far_ahead(int n, double *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: different parts of a
    a[i + 700] = a[i] + 1;
}

static void next_row(int n, int m, double *to, const double *from) {
#pragma acc region
  for (int i = 0; i < n; i++)   // says: parallelizable
    for (int j = 0; j < m; j++) // says: parallelizable
      to[i * m + j] = from[i * m + j] + 1;
}

static void many_short_rows(int steps, int m, double *sums, const double *x) {
#pragma acc region
  for (int t = 0; t < steps; t++) // says: too short to have the threads
    for (int j = 0; j < m; j++)
      sums[j] += x[j] * t;
}

int main(void) {
  SHARED(add_block(90, 40, SIDE, A, A + 50));
  SHARED(add_block(90, 50, SIDE, A + 350, A));
  ALONE(add_block(90, 40, SIDE, A + SIDE + 38, A));
  ALONE(add_block(90, 40, SIDE, A, A + 62));
  SHARED(interleaved(N, A + 4, A));
  ALONE(interleaved(N, A + 3, A));
  SHARED(far_ahead(700, A));
  ALONE(far_ahead(701, A));
  SHARED(next_row(3, 4000, A + 4000, A));
  ALONE(next_row(3, 4000, A + 1, A));
  SHARED(many_short_rows(N, 8, A, B));
  return 0;
}
