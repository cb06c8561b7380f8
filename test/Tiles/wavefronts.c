// Nests with no parallel loop run as pipelines, with lanes along diagonals.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: env ACCCC_MACHINE=vector=16,registers=16 %acccc -Kieee --ignore-cost --tile-size=23 %s -lm -o %t
// RUN: env ACC_NUM_CORES=3 %t | diff %t.expected -
#include "grids.h"
#include <math.h>

static int max(int a, int b) { return a > b ? a : b; }

static void seidel(int n, int m, int steps, double u[n][m], double f[n][m]) {
#pragma acc kernels
  for (int t = 0; t < steps; t++) // says: pipelined wavefront | skewed: t + i, t + i + j
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < m - 1; j++) // says: along its diagonals | diagonals | vector simd
        u[i][j] = (u[i - 1][j + 1] + u[i][j - 1] + u[i + 1][j - 1] + u[i][j + 1] + f[i][j]) / 4.3;
}

// Two tables, a lookup, and a reduction.
static void align(int n, int m, const unsigned char *a, const unsigned char *b, int pairs[4][4], int *h, int *e) {
  int best = 0;
#pragma acc kernels
  for (int i = 2; i < n; i++)     // says: pipelined wavefront | reduction(max:best)
    for (int j = 1; j < m; j++) { // says: along its diagonals | vector simd
      e[i * m + j] = max(e[i * m + j - 1], h[i * m + j - 1] - 9) - 3;
      int paired = h[(i - 1) * m + j - 1] + pairs[a[i]][b[j]] - 48 + (b[j] == 2);
      h[i * m + j] = max(max(paired, e[i * m + j]), h[(i - 2) * m + j] - j % 5);
      if (h[i * m + j] > best)
        best = h[i * m + j];
    }
  show(best);
}

// Only some iterations load each neighbour, and the first row has none above.
static void common(int n, int m, const unsigned char *a, const unsigned char *b, int d[n][m]) {
#pragma acc kernels
  for (int i = 0; i < n; i++)   // says: pipelined wavefront
    for (int j = 1; j < m; j++) // says: along its diagonals | vector simd
      if (a[i] == b[j] && i > 0)
        d[i][j] = d[i - 1][j - 1] + 1;
      else
        d[i][j] = i > 0 ? max(d[i - 1][j], d[i][j - 1]) : 0;
}

static void converge(int n, double change, double u[n][n]) {
#pragma acc kernels
  for (int i = 1; i < n - 1; i++)     // says: pipelined wavefront | reduction(max:change)
    for (int j = 1; j < n - 1; j++) { // says: vector simd
      double old = u[i][j];
      u[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
      double step = fabs(u[i][j] - old);
      if (step > change)
        change = step;
    }
  show(change);
}

static void upwards(int n, int m, float u[n][m]) {
#pragma acc kernels
  for (int i = n - 2; i >= 0; i--) // says: pipelined wavefront
    for (int j = 2; j < m; j++)    // says: along its diagonals
      if (u[i + 1][j] < 0.8f)
        u[i][j] += 0.3f * u[i][j - 2] - 0.2f * u[i + 1][j];
}

static void intervals(int n, int best[n][n]) {
#pragma acc kernels
  for (int i = n - 1; i >= 0; i--) // says: pipelined wavefront
    for (int j = i + 1; j < n; j++)
      for (int k = i; k < j; k++)
        best[i][j] = max(best[i][j], best[i][k] + best[k + 1][j] - 90);
}

static void paths(int n, float *d) {
#pragma acc kernels
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)   // says: split around the one iteration
      for (int j = 0; j < n; j++) // says: split around the one iteration | vector simd
        d[i * n + j] = 0.9f * d[i * n + j] + 0.1f * d[i * n + k] - 0.1f * d[k * n + j] + 0.01f;
}

// Each row needs the whole of the row above.
static void mirrored(int n, double u[n][n]) {
#pragma acc kernels
  for (int i = 1; i < n; i++) // says: !pipelined
    for (int j = 1; j < n; j++)
      u[i][j] = 0.4 * (u[i][j - 1] + u[i - 1][n - j]);
}

int main(void) {
  TILED(seidel(131, 203, 7, doubles(131 * 203), doubles(131 * 203)));
  TILED(align(259, 1021, letters(259), letters(1021), ints(16), ints(259 * 1021), ints(259 * 1021)));
  TILED(common(301, 1003, letters(301), letters(1003), ints(301 * 1003)));
  TILED(converge(403, 0, doubles(403 * 403)));
  ANY(converge(403, NAN, doubles(403 * 403)));
  TILED(upwards(300, 513, floats(300 * 513)));
  TILED(intervals(141, ints(141 * 141)));
  TILED(paths(401, floats(401 * 401)));
  ANY(mirrored(50, doubles(50 * 50)));
  for (int n = 1; n < 70; n += 17) {
    ANY(seidel(n, 90 - n, 3, doubles(n * (90 - n)), doubles(n * (90 - n))));
    ANY(align(n, 71 - n, letters(n), letters(71 - n), ints(16), ints(n * (71 - n)), ints(n * (71 - n))));
    ANY(upwards(n, 9, floats(n * 9)), intervals(n, ints(n * n)), paths(n, floats(n * n)));
  }
}
