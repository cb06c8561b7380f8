#include "cg.h"

static inline double rowTimes(const int *restrict start,
                              const int *restrict column,
                              const double *restrict value,
                              const double *restrict p, long row) {
  double sum = 0;
  // Rows are too short to repay vectors or an unrolled loop's remainder.
#pragma clang loop vectorize(disable) unroll(disable)
  for (long k = start[row]; k < start[row + 1]; k++)
    sum += value[k] * p[column[k]];
  return sum;
}

int solve(const Matrix *a, int limit, double goal, double *restrict x,
          double *restrict r, double *restrict p, double *restrict q) {
  const Matrix m = *a;
  const long n = m.rows;
  int iterations = 0;
  double curvature = 0, squares = 0;
#pragma omp parallel firstprivate(m, n, x, r, p, q)
  {
#pragma omp for simd schedule(static) reduction(+ : squares)
    for (long i = 0; i < n; i++)
      squares += r[i] * r[i];
    double residual = squares;
#pragma omp barrier

    // Each shared sum is cleared while the other is in use, which saves the
    // barriers that clearing it on the spot would need.
    int done = 0;
    for (; done < limit && residual > goal; done++) {
#pragma omp masked
      squares = 0;
#pragma omp for schedule(static) reduction(+ : curvature)
      for (long i = 0; i < n; i++) {
        q[i] = rowTimes(m.start, m.column, m.value, p, i);
        curvature += p[i] * q[i];
      }

      double alpha = residual / curvature;
#pragma omp for simd schedule(static) reduction(+ : squares)
      for (long i = 0; i < n; i++) {
        x[i] += alpha * p[i];
        r[i] -= alpha * q[i];
        squares += r[i] * r[i];
      }

      double beta = squares / residual;
      residual = squares;
#pragma omp masked
      curvature = 0;
#pragma omp for simd schedule(static)
      for (long i = 0; i < n; i++)
        p[i] = r[i] + beta * p[i];
    }
#pragma omp masked
    iterations = done;
  }
  return iterations;
}
