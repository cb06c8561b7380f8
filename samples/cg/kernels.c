#include "cg.h"

int solve(const Matrix *a, int limit, double goal, double *x, double *r,
          double *p, double *q) {
  int n = a->rows, iterations = 0;
#pragma acc kernels
  {
    double residual = 0;
    for (int i = 0; i < n; i++)
      residual += r[i] * r[i];

    while (iterations < limit && residual > goal) {
      double curvature = 0;
      for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = a->start[i]; k < a->start[i + 1]; k++)
          sum += a->value[k] * p[a->column[k]];
        q[i] = sum;
        curvature += p[i] * sum;
      }

      double alpha = residual / curvature, previous = residual;
      residual = 0;
      for (int i = 0; i < n; i++) {
        x[i] += alpha * p[i];
        r[i] -= alpha * q[i];
        residual += r[i] * r[i];
      }

      double beta = residual / previous;
      for (int i = 0; i < n; i++)
        p[i] = r[i] + beta * p[i];
      iterations++;
    }
  }
  return iterations;
}
