#include "heat.h"

static void sweep(long n, double *restrict to, const double *restrict from) {
#pragma omp for schedule(static)
  for (long i = 1; i < n - 1; i++) {
    const double *row = from + i * n;
#pragma omp simd
    for (long j = 1; j < n - 1; j++)
      to[i * n + j] =
          0.25 * (row[j - n] + row[j + n] + row[j - 1] + row[j + 1]);
  }
}

void diffuse(int n, int rounds, double *plate, double *next) {
#pragma omp parallel
  for (int round = 0; round < rounds; round++) {
    sweep(n, next, plate);
    sweep(n, plate, next);
  }
}
