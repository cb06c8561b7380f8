// Products and factorisations get register tiles, and keep each element's order.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: env ACCCC_MACHINE=vector=16,registers=16 %acccc -Kieee --ignore-cost --tile-size=13 %s -lm -o %t
// RUN: env ACC_NUM_CORES=3 %t | diff %t.expected -
#include "grids.h"
#include <math.h>

static void scaled(int n, int m, int p, float alpha, float c[n][m], float a[n][p], float b[p][m]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) { // says: rescheduled | !distributed | Loops tiled: at most
    for (int j = 0; j < m; j++)
      c[i][j] *= 0.3f;
    for (int k = 0; k < p; k++)   // says: Register tile of | contiguous panels: a, b | registers(
      for (int j = 0; j < m; j++) // says: vector simd
        c[i][j] += alpha * a[i][k] * b[k][j];
  }
}

static void distances(int n, int p, double *c, const double *a) {
#pragma acc kernels
  for (int i = 0; i < n; i++)     // says: rescheduled
    for (int j = i; j < n; j++) { // says: !expanded
      double sum = 0;
      for (int k = 0; k < p; k++) { // says: Register tile of | around the sum run in its tiles | ends fused
        double gap = a[i * p + k] - a[j * p + k];
        sum += gap * gap;
      }
      c[i * n + j] = c[j * n + i] = sqrt(sum);
    }
}

// The first and the last step depend on the element.
static void banded(int n, int c[n][n], int a[n][n], int b[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j < n; j++)
      for (int k = i; k <= j; k++) // says: Register tile of
        c[i][j] = c[i][j] < a[i][k] + b[k][j] ? c[i][j] : a[i][k] + b[k][j];
}

static void lu(int n, double *a) {
#pragma acc kernels
  for (int k = 0; k < n; k++)         // says: pipelined wavefront | Register tile of
    for (int i = k + 1; i < n; i++) { // says: parallel
      a[i * n + k] /= a[k * n + k];
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

static void cholesky(int n, double a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) { // says: pipelined wavefront
    for (int j = 0; j < i; j++) {
      double rest = a[i][j];
      for (int k = 0; k < j; k++) // says: Register tile of
        rest -= a[i][k] * a[j][k];
      a[i][j] = rest / a[j][j];
    }
    for (int k = 0; k < i; k++)
      a[i][i] -= a[i][k] * a[i][k];
    a[i][i] = sqrt(a[i][i]);
  }
}

// As written, this is a reduction into c.
static void summed_outside(int n, int p, int c[p][p], int x[n][p]) {
#pragma acc kernels
  for (int k = 0; k < n; k++)   // says: Register tile of
    for (int i = 0; i < p; i++) // says: parallelizable
      for (int j = 0; j < p; j++)
        c[i][j] += x[k][i] * x[k][j];
}

// The element is also read as another type, and so has to stay in memory.
static void punned(int n, int h[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: pipelined
    for (int j = 0; j < i; j++)
      for (int k = 0; k < j; k++)
        h[i][j] = (int)(((unsigned *)h[i])[j] >> 1) + (h[i][k] ^ h[j][k]) / 3;
}

// A panel would load what the program does not.
static void guarded(int n, int p, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: !rescheduled
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: !Register tile
        c[i * n + j] += k < p ? a[i * n + k] * b[k * n + j] : 0;
}

static void asked(int n, double c[n][n], double a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: !rescheduled
#pragma acc loop seq
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: !Register tile
        c[i][j] += a[i][k] * a[k][j];
}

int main(void) {
  TILED(scaled(97, 131, 401, 0.7f, floats(97 * 131), floats(97 * 401), floats(401 * 131)));
  TILED(distances(129, 67, doubles(129 * 129), doubles(129 * 67)));
  TILED(banded(113, ints(113 * 113), ints(113 * 113), ints(113 * 113)));
  TILED(lu(211, dominant(211)));
  TILED(cholesky(203, dominant(203)));
  TILED(summed_outside(301, 83, ints(83 * 83), ints(301 * 83)));
  TILED(punned(120, ints(120 * 120)));
  ANY(guarded(40, 7, doubles(40 * 40), doubles(40 * 40), doubles(7 * 40)));
  ANY(asked(33, doubles(33 * 33), doubles(33 * 33)));
  for (int n = 1; n < 30; n += 7) {
    ANY(scaled(n, 49 - n, n - 1, 2, floats(n * (49 - n)), floats(n * (n - 1)), floats((n - 1) * (49 - n))));
    ANY(distances(n, 2, doubles(n * n), doubles(n * 2)));
    ANY(lu(n, dominant(n)), cholesky(n, dominant(n)));
  }
  // The guard sends this to the loops as written.
  int *both = NULL;
  ANY(both = ints(64 * 64), banded(64, (void *)both, (void *)both, (void *)both));
}
