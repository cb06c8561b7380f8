// The first step and the last: the textbook loops, without and with a pragma.
#include "dgemm.h"

void dgemm_loops(int m, int n, int k, const double *a, const double *b,
                 double *c) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < n; j++)
      for (long p = 0; p < k; p++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
}

void dgemm_region(int m, int n, int k, const double *a, const double *b,
                  double *c) {
#pragma acc region
  for (long i = 0; i < m; i++)
    for (long j = 0; j < n; j++)
      for (long p = 0; p < k; p++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
}
