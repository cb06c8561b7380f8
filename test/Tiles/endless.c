// No tiles cross this periodic boundary, and isl's search for them does not end.
// RUN: %acccc -Minfo --ignore-cost -fsyntax-only %s 2>&1 | FileCheck %s
// CHECK: Loop nest not rescheduled: it is over the solver's budget
// CHECK: Generating Multicore code
void fields(int steps, double *ei0, double *ej0, double *ek0, double *h0) {
  const int m = 10;
  const int n = 11;
  const int p = 13;
  double (*ei)[m][p] = (double (*)[m][p])ei0;
  double (*ej)[m][p] = (double (*)[m][p])ej0;
  double (*ek)[m][p] = (double (*)[m][p])ek0;
  double (*h)[m][p] = (double (*)[m][p])h0;
#pragma acc kernels
  {
    for (long t = 0; t < steps; t++) {
      if (m > 2) {
        for (long i = 1; i < n - 1; i++) {
          for (long k = 1; k <= p - 1 - 1; k++) {
            ei[i][0][k] = ei[i][m - 2][k];
          }
        }
      }
      for (long i = 1; i < n; i++) {
        for (long j = 0; j < m; j++) {
          for (long k = 0; k <= p - 1; k++) {
            ei[i][j][k] = (int)(7 * ei[i][j][k] + 3 * h[i][j][k] + 7 * h[i - 1][j][k]) % 31;
          }
        }
      }
      for (long i = 0; i < n; i++) {
        for (long j = 1; j < m; j++) {
          for (long k = 0; k < p; k++) {
            ej[i][j][k] = (int)(3 * ej[i][j][k] + 5 * h[i][j][k] + 3 * h[i][j - 1][k]) % 31;
          }
        }
      }
      for (long i = 0; i <= n - 1; i++) {
        for (long j = 0; j < m; j++) {
          for (long k = 1; k < p; k++) {
            ek[i][j][k] = ((int)(7 * ek[i][j][k] + 5 * h[i][j][k] + 5 * h[i][j][k - 1]) & 63) - 31;
          }
        }
      }
      for (long i = 0; i < n - 1; i++) {
        for (long j = 0; j < m - 1; j++) {
          for (long k = 0; k < p - 1; k++) {
            h[i][j][k] = (int)(3 * h[i][j][k] + 5 * ei[i + 1][j][k] + 7 * ej[i][j + 1][k] + 3 * ek[i][j][k + 1] + 3 * ei[i][j][k] + 3 * ej[i][j][k] + 5 * ek[i][j][k]) % 31;
          }
        }
      }
    }
  }
}
