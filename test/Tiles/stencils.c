// Time loops are tiled in diamonds, which all start at once.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: env ACCCC_MACHINE=vector=16,registers=16 %acccc -Kieee --ignore-cost --tile-size=5 %s -lm -o %t
// RUN: env ACC_NUM_CORES=3 %t | diff %t.expected -
#include "grids.h"

static void jacobi(int n, int m, int steps, double u[n][m], double v[n][m]) {
#pragma acc kernels
  for (int t = 0; t < steps; t++) { // says: concurrent start | time tiles | skewed: 2*t - i, 2*t + i, 2*t + j
    for (int i = 1; i < n - 1; i++) // says: parallel
      for (int j = 1; j < m - 1; j++)
        v[i][j] = 0.24 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < m - 1; j++) // says: vector simd
        u[i][j] = v[i][j];
  }
}

// Each sweep updates in place, and one is a single row.
static void staggered(int n, int m, int steps, float *e, float *h, const float *source) {
#pragma acc kernels
  for (int t = 0; t < steps; t++) { // says: concurrent start
    for (int j = 0; j < m; j++)
      e[j] = source[t];
    for (int i = 1; i < n; i++) // says: parallelizable
      for (int j = 0; j < m; j++)
        e[i * m + j] -= 0.5f * (h[i * m + j] - h[(i - 1) * m + j]);
    for (int i = 0; i < n - 1; i++) // says: parallelizable
      for (int j = 2; j < m; j++)
        h[i * m + j] -= 0.3f * (e[(i + 1) * m + j] - e[i * m + j - 2]);
  }
}

static void wide(int n, int steps, int *u, int *v) {
  long total = 0;
#pragma acc kernels
  for (int t = 0; t < steps; t++) { // says: concurrent start | reduction(+:total)
    for (int i = 3; i < n - 2; i++) // says: parallelizable
      v[i] = (u[i - 3] + u[i + 2] + t + i) % 101;
    for (int i = 3; i < n - 2; i++) { // says: parallelizable
      u[i] = v[i - 1] ^ v[i + 1];
      total += u[i];
    }
  }
  show(total);
}

static void rotating(int n, int m, int steps, double *now, double *before, double *next) {
#pragma acc kernels
  for (int t = steps; t > 0; t--) { // says: unrolled 3 times | concurrent start
    for (int i = 1; i < n - 1; i++) // says: parallelizable
      for (int j = 1; j < m - 1; j++)
        next[i * m + j] = 0.3 * (now[(i - 1) * m + j] + now[(i + 1) * m + j - 1]) - 0.4 * before[i * m + j] + t;
    double *spare = before;
    before = now, now = next, next = spare;
  }
  show(now[0]);
}

static void held_ends(int n, int steps, float *u, float *v) {
#pragma acc kernels
  for (int t = 0; t < steps; t++) { // says: concurrent start
    for (int i = 1; i < n - 1; i++) // says: parallelizable
      v[i] = 0.4f * (u[i - 1] + u[i + 1]);
    v[0] = 1;
    v[n - 1] = v[n - 2];
    for (int i = 0; i < n; i++) // says: parallelizable
      u[i] = v[i];
  }
}

// The ends depend on each other, so no tile could take a second step.
static void ring(int n, int steps, double *u, double *v) {
#pragma acc kernels
  for (int t = 0; t < steps; t++) { // says: !concurrent start
    for (int i = 0; i < n; i++)
      v[i] = 0.5 * (u[i] + u[n - 1 - i]) + 0.1;
    for (int i = 1; i < n; i++)
      u[i] = v[i] - 0.3 * v[i - 1];
  }
}

int main(void) {
  TILED(jacobi(301, 1023, 9, doubles(301 * 1023), doubles(301 * 1023)));
  TILED(staggered(257, 2051, 5, floats(257 * 2051), floats(257 * 2051), floats(5)));
  TILED(wide(600011, 3, ints(600011), ints(600011)));
  TILED(rotating(201, 901, 11, doubles(201 * 901), doubles(201 * 901), doubles(201 * 901)));
  TILED(held_ends(500009, 4, floats(500009), floats(500009)));
  ANY(ring(101, 4, doubles(101), doubles(101)));
  for (int n = 1; n < 40; n += 9) {
    ANY(jacobi(n, 42 - n, 23, doubles(n * (42 - n)), doubles(n * (42 - n))));
    ANY(staggered(n, 19, n - 1, floats(n * 19), floats(n * 19), floats(n - 1)));
    ANY(wide(n, 11, ints(n), ints(n)), held_ends(n + 1, 7, floats(n + 1), floats(n + 1)));
    ANY(rotating(n, 21, n / 4, doubles(n * 21), doubles(n * 21), doubles(n * 21)));
  }
}
