#include "lu.h"

void factor(int n, double *a) {
#pragma omp parallel
  for (long k = 0; k < n; k++) {
    const double *restrict pivotRow = a + k * n;
#pragma omp for schedule(static)
    for (long i = k + 1; i < n; i++) {
      double *restrict row = a + i * n;
      double multiplier = row[k] /= pivotRow[k];
#pragma omp simd
      for (long j = k + 1; j < n; j++)
        row[j] -= multiplier * pivotRow[j];
    }
  }
}
