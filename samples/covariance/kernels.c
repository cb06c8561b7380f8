#include "covariance.h"

void covary(int n, int m, double data[n][m], double mean[m],
            double covariance[m][m]) {
#pragma acc kernels
  {
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += data[k][j];
      mean[j] = sum / n;
    }

    for (int k = 0; k < n; k++)
      for (int j = 0; j < m; j++)
        data[k][j] -= mean[j];

    for (int i = 0; i < m; i++)
      for (int j = i; j < m; j++) {
        double sum = 0;
        for (int k = 0; k < n; k++)
          sum += data[k][i] * data[k][j];
        covariance[i][j] = sum / (n - 1);
        covariance[j][i] = sum / (n - 1);
      }
  }
}
