// Consecutive nests become one kernel if their dependences stay within a thread,
// or pass through a temporary that a block can compute for itself.
// RUN: %compare -ta=sim -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: %acccc -ta=sim -Kieee --ignore-cost --tile-size=3 %s -o %t && %t | diff %t.expected -
// RUN: %acccc -ta=sim -Kieee -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=fused --implicit-check-not=shrunk
#include "../Support/cases.h"

// clang-format off
// CHECK-LABEL: {{^}}chain:
// CHECK: Loop nest fused with the nest at line [[#@LINE+6]]
// CHECK: Loop nest fused with the nest at line [[#@LINE+5]]
static int chain(int n, int m, double *a, double *b, const double *c) {
  int count;
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      b[i] = c[i] / 3;
    for (int i = 2; i < m; i++)
      a[i] = b[i] * a[i];
    count = 5;
    for (int i = 1; i < n; i++)
      count += a[i] > b[i];
  }
  return count;
}

// CHECK-LABEL: {{^}}in_register:
// CHECK: Temporary array t shrunk to 8 bytes
// CHECK: Loop nest fused
static void in_register(int n, int m, double a[n][m], double b[n][m]) {
  double t[SIDE][SIDE];
#pragma acc kernels
  for (int step = 0; step < 3; step++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++)
        t[i][j] = b[n - 1 - i][j] / 3 + a[i][j];
    for (int j = 1; j < m; j++)
      for (int i = j; i < n; i++)
        a[i][j] = t[i][j] * t[i][j];
  }
}

// CHECK-LABEL: {{^}}blur:
// CHECK: Cached references to size [18x35] block of across
// CHECK: Temporary array across shrunk
// CHECK: Loop nest fused
// CHECK: Temporary array down shrunk to 4 bytes
// CHECK: Loop nest fused
// CHECK: Cached references to size [16x35] block of squared
// CHECK: Temporary array squared shrunk
// CHECK: Loop nest fused
static void blur(int n, int m, float *to, const float *from) {
#pragma acc kernels
  {
    float across[n][m];
    for (int y = 0; y < n; y++)
      for (int x = 1; x < m - 1; x++)
        across[y][x] = (from[y * m + x - 1] + from[y * m + x] + from[y * m + x + 1]) / 3;
    float down[n][m], squared[n * m];
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < m - 1; x++) {
        float sum = 0;
        for (int dy = -1; dy <= 1; dy++)
          sum += across[y + dy][x];
        down[y][x] = sum / 3;
      }
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < m - 1; x++)
        squared[y * m + x] = down[y][x] * down[y][x];
    for (int y = 1; y < n - 1; y++)
      for (int x = 2; x < m - 3; x++)
        to[y * m + x] = squared[y * m + x + 2] - squared[y * m + x - 1];
  }
}

// CHECK-LABEL: {{^}}fluxes:
// CHECK: Temporary array flux shrunk
// CHECK: Loop nest fused
static int fluxes(int n, double *to, const double *from) {
  double flux[SIZE];
  int rising = 0;
#pragma acc kernels
  {
    for (int i = 0; i < n - 1; i++)
      flux[i] = (from[i + 1] - from[i]) / 3;
    for (int i = 1; i < n - 1; i++) {
      to[i] = flux[i] - flux[i - 1];
      rising += to[i] > 0;
    }
  }
  return rising;
}

// CHECK-LABEL: {{^}}in_space:
// CHECK: Cached references to size [5x5x33] block of t
// CHECK: Temporary array t shrunk
// CHECK: Loop nest fused
static void in_space(int n, double to[n][n][2 * n], double from[n][n][2 * n]) {
#pragma acc kernels
  {
    double t[20][20][40];
    for (int z = 0; z < n; z++)
      for (int y = 0; y < n; y++)
        for (int x = 0; x < 2 * n; x++)
          t[z][y][x] = from[z][y][x] / 3;
    for (int z = 1; z < n; z++)
      for (int y = 0; y < n - 1; y++)
        for (int x = 1; x < 2 * n; x++)
          to[z][y][x] = t[z - 1][y][x] + t[z][y + 1][x] * t[z][y][x - 1];
  }
}

// The array is read later, or was written before, and so is stored.
// CHECK-LABEL: {{^}}kept:
// CHECK: Loop nest fused
static double kept(int n, double *a) {
  double t[SIZE], u[SIZE] = {1, 2}, v[SIZE] = {0};
#pragma acc kernels
  {
    for (int i = 2; i < n; i++) {
      t[i] = u[i] = a[i] / 3;
      if (a[i] > 0)
        v[i] = a[i];
    }
    for (int i = 0; i < n; i++)
      a[i] = u[i] + v[i];
  }
  return t[n - 1];
}

// No fusion from here on. A neighbour's value goes through an argument.
// CHECK-LABEL: {{^}}neighbours:
static void neighbours(int n, double *a, double *b, const double *c) {
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      b[i] = c[i] / 3;
    for (int i = 1; i < n; i++)
      a[i] = b[i - 1] + b[i];
  }
}

// A halo would read what another block overwrites.
static void in_place(int n, double *a) {
#pragma acc kernels
  {
    double t[n];
    for (int i = 0; i < n; i++)
      t[i] = a[i] / 3;
    for (int i = 1; i < n; i++)
      a[i] = t[i - 1] + t[i];
  }
}

// The first element comes from before the region.
static void with_border(int n, double *a, const double *b) {
  double t[SIZE] = {7};
#pragma acc kernels
  {
    for (int i = 1; i < n; i++)
      t[i] = b[i] / 3;
    for (int i = 1; i < n; i++)
      a[i] = t[i - 1] + t[i];
  }
}

static void normalise(int n, int *a, const int *b) {
  int sum = 0;
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      sum += b[i];
    for (int i = 0; i < n; i++)
      a[i] = b[i] - sum;
  }
}

static void as_asked(int n, double *a, double *b) {
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      b[i] /= 3;
#pragma acc loop vector(64)
    for (int i = 0; i < n; i++)
      a[i] += b[i];
  }
}
// clang-format on

#define FENCED(array, count) before_fence(array, (count) * sizeof *(array))

int main(void) {
  EITHER(show(chain(N, 700, A, B, FENCED(C, N))));
  EITHER(show(chain(300, 1001, A, B, C)));
  EITHER(show(chain(0, 3, A, B, NULL)));
  // The guard fails.
  EITHER(show(chain(700, 700, A + 1, A, C)));
  EITHER(in_register(45, 70, (void *)A, (void *)B));
  EITHER(blur(35, 71, F, FENCED(G, 35 * 71)));
  EITHER(blur(3, 6, F, G));
  EITHER(blur(2, 2, F, G));
  EITHER(blur(20, 40, F, F));
  EITHER(show(fluxes(1027, A, FENCED(B, 1027))));
  EITHER(in_space(17, (void *)A, (void *)B));
  EITHER(show(kept(700, A)));
  EITHER(neighbours(700, A, B, C));
  EITHER(in_place(700, A));
  EITHER(with_border(700, A, B));
  EITHER(normalise(700, I, J));
  EITHER(as_asked(700, A, B));
  return 0;
}
