// Nests that read as a matrix product does get tiles in shared memory and in
// registers, and each element keeps the order of its operations.
// RUN: %compare -ta=sim -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: %acccc -ta=sim -Kieee --ignore-cost %s -o %t && %t | diff %t.expected -
// RUN: %acccc -ta=sim -Kieee --ignore-cost --tile-size=7 %s -o %t && %t | diff %t.expected -
// RUN: %acccc -ta=sim -Kieee -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not='Loops tiled'
#include "../Support/cases.h"

// clang-format off
// CHECK-LABEL: {{^}}plain:
// CHECK: Loops tiled: 128 x 64 x 8; for a smaller result, 64 x 64 x 16 or 16 x 16 x 16
// CHECK: Register tile of 8 x 4 kept across the loop
// CHECK-NEXT: Cached references to size [128x8] block of a
// CHECK-NEXT: Cached references to size [64x8] block of b
static void plain(int n, int m, int p, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < p; k++)
        sum += a[i * p + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
}

// CHECK-LABEL: {{^}}by_rows:
// CHECK: Loops tiled: 128 x 128 x 8
// CHECK: Register tile of 8 x 8
// CHECK: Loop interchanged outwards
// CHECK-NEXT: Loop nest fused with the nest at line [[#@LINE+4]]
static void by_rows(int n, int m, int p, float alpha, float c[n][m], float a[n][p], float b[p][m]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      c[i][j] *= 0.3f;
    for (int k = 0; k < p; k++) {
      float scaled = alpha * a[i][k];
      for (int j = 0; j < m; j++)
        c[i][j] += scaled * b[k][j];
    }
  }
}

// Both operands are transposed, the sum is outermost, and two loops go down.
// CHECK-LABEL: {{^}}turned:
// CHECK: Loops tiled
static void turned(int n, int m, int p, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int k = p - 1; k >= 0; k--)
    for (int j = 1; j < m; j += 2)
      for (int i = n - 1; i > 1; i--)
        c[i * m + j] -= a[k * n + i] / 7 * b[j * p + k];
}

// CHECK-LABEL: {{^}}correlate:
// CHECK: Loops tiled
static void correlate(int n, int m, double r[m][m], double data[n][m], const double *mean) {
#pragma acc kernels
  for (int i = 0; i < m; i++) {
    r[i][i] = 1;
    for (int j = i + 1; j < m; j++) {
      r[i][j] = 0;
      for (int k = 0; k < n; k++)
        r[i][j] += (data[k][i] - mean[i] / 3) * (data[k][j] - mean[j] / 3);
      r[i][j] /= n - 1;
      r[j][i] = r[i][j];
    }
  }
}

// CHECK-LABEL: {{^}}shortest:
// CHECK: Loops tiled
static void shortest(int count, int n, int *c, const int *a) {
#pragma acc kernels
  for (int b = 0; b < count; b++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
          if (a[(b * n + i) * n + k] + a[(b * n + k) * n + j] < c[(b * n + i) * n + j])
            c[(b * n + i) * n + j] = a[(b * n + i) * n + k] + a[(b * n + k) * n + j];
}

// The sums pass through a temporary, of which only a triangle is updated.
// CHECK-LABEL: {{^}}layer:
// CHECK: Temporary array sums shrunk to 8 bytes
// CHECK: Loops tiled
static int layer(int n, int p, double *out, const double *a, const double *b) {
  int positive = 0;
#pragma acc kernels
  {
    double sums[n][n];
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        sums[i][j] = b[j];
    for (int i = 0; i < n; i++)
      for (int j = 0; j <= i; j++) {
        for (int k = 0; k < p; k++)
          sums[i][j] += a[i * p + k] * b[j * p + k] / 3;
        for (int k = 2; k < p; k++)
          sums[i][j] -= b[i * p + k] * a[j * p + k] + k;
      }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        out[i * n + j] = sums[i][j] > 0 ? sums[i][j] : 0;
        positive += sums[i][j] > 0;
      }
  }
  return positive;
}

// The operands are blocks of the array that is updated.
// CHECK-LABEL: {{^}}trailing:
// CHECK: Loops tiled
static void trailing(int n, int done, double a[n][n]) {
#pragma acc kernels
  for (int i = done; i < n; i++)
    for (int j = done; j < n; j++)
      for (int k = 0; k < done; k++)
        a[i][j] -= a[i][k] * a[k][j] / 9;
}

// No tiles from here on. A row needs the rows before it.
// CHECK-LABEL: {{^}}solve:
static void solve(int n, double x[n][n], double a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        x[i][j] -= a[i][k] * x[k][j] / 99;
}

// The loop does not read all of b.
static void sparse(int n, double *c, const double *a, const double *b, int valid) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        if (k < valid)
          c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// A point outside the matrix would divide by zero.
static void quotients(int n, int *c, const int *a, const int *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] / (b[k * n + j] + 1);
}

static void as_asked(int n, double *c, const double *a, const double *b) {
#pragma acc kernels loop gang
  for (int i = 0; i < n; i++)
#pragma acc loop vector(64)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}
// clang-format on

// With these, another order of a sum gives other bits.
static void thirds(void) {
  for (int at = 0; at < SIZE; at++)
    B[at] /= 3, G[at] /= 3;
}
#define FENCED(array, count) before_fence(array, (count) * sizeof *(array))

int main(void) {
  static float H[SIZE];
  EITHER(thirds(), plain(67, 131, 35, A, FENCED(B, 67 * 35), FENCED(C, 35 * 131)));
  EITHER(thirds(), plain(64, 64, 16, A, B, C));
  EITHER(plain(33, 40, 0, A, NULL, NULL));
  EITHER(plain(3, 50, 1, A, B, C));
  EITHER(plain(0, 50, 9, A, B, C));
  // The result overlaps an operand.
  EITHER(plain(33, 33, 33, A + 500, A, C));
  EITHER(thirds(), by_rows(131, 67, 19, 0.7f, (void *)F, (void *)G, (void *)(G + 3000)));
  EITHER(by_rows(35, 33, 0, 2, (void *)F, (void *)G, (void *)H));
  EITHER(turned(37, 139, 21, A, B, C));
  EITHER(correlate(21, 71, (void *)A, FENCED(B, 21 * 71), FENCED(C, 71)));
  EITHER(correlate(9, 1, (void *)A, (void *)B, C));
  EITHER(shortest(3, 37, I, J));
  EITHER(show(layer(69, 18, A, B, C)));
  EITHER(show(layer(33, 1, A, B, C)));
  EITHER(trailing(90, 19, (void *)A));
  EITHER(solve(33, (void *)A, (void *)B));
  EITHER(sparse(33, A, B, FENCED(C, 33 * 5), 5));
  EITHER(quotients(33, I, J, K));
  EITHER(as_asked(33, A, B, C));
  return 0;
}
