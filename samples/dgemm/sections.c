// The second and third steps: array notation, and then blocks for the cache.
#include "dgemm.h"

/// A row of C is a sum of rows of B, so every access has stride 1.
void dgemm_rows(int m, int n, int k, const double *a, const double *b,
                double *c) {
  for (long i = 0; i < m; i++)
    for (long p = 0; p < k; p++)
      c[i * n:n] += a[i * k + p] * b[p * n:n];
}

/// A block of B stays in the second-level cache while all rows of A pass by.
enum { DEPTH = 128, WIDTH = 256 };

void dgemm_blocked(int m, int n, int k, const double *a, const double *b,
                   double *c) {
  for (long j = 0; j < n; j += WIDTH)
    for (long first = 0; first < k; first += DEPTH) {
      long width = n - j < WIDTH ? n - j : WIDTH;
      long end = k - first < DEPTH ? k : first + DEPTH;
      for (long i = 0; i < m; i++)
        for (long p = first; p < end; p++)
          c[i * n + j:width] += a[i * k + p] * b[p * n + j:width];
    }
}
