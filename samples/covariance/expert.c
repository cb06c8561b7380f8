#include "covariance.h"

void covary(int n, int m, double data[restrict n][m], double mean[restrict m],
            double covariance[restrict m][m]) {
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (long j = 0; j < m; j++) {
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (long k = 0; k < n; k++)
        sum += data[k][j];
      mean[j] = sum / n;
    }

#pragma omp for schedule(static)
    for (long k = 0; k < n; k++)
#pragma omp simd
      for (long j = 0; j < m; j++)
        data[k][j] -= mean[j];

#pragma omp for schedule(dynamic, 8) nowait
    for (long i = 0; i < m; i++)
      for (long j = i; j < m; j++) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (long k = 0; k < n; k++)
          sum += data[k][i] * data[k][j];
        covariance[i][j] = sum / (n - 1);
        covariance[j][i] = sum / (n - 1);
      }
  }
}
