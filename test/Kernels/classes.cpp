// Tiles and fusion see through classes, with bounds in memory and data that a
// clause holds.
// RUN: %compare -ta=sim -Kieee --ignore-cost %s
// RUN: %accccxx -ta=sim -Kieee -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=shrunk
#include "../Support/cases.h"

#include <cmath>
#include <complex>
#include <vector>

// clang-format off
struct Matrix {
  int rows, columns;
  double *at;
  double &operator()(int i, int j) const { return at[i * columns + j]; }
};

// CHECK-LABEL: {{^}}multiply
// CHECK: Loops tiled: 128 x 64 x 8
static void multiply(const Matrix &c, const Matrix &a, const Matrix &b) {
#pragma acc kernels
  for (int i = 0; i < c.rows; i++)
    for (int j = 0; j < c.columns; j++)
      for (int k = 0; k < a.columns; k++)
        c(i, j) += a(i, k) * b(k, j) / 3;
}

using Complex = std::complex<double>;
// CHECK-LABEL: {{^}}rotate
// CHECK: Loops tiled: 64 x 64 x 8
static void rotate(size_t n, Complex *c, const Complex *a, const Complex *b) {
#pragma acc data copy(c[0:n * n]) copyin(a[0:n * n], b[0:n * n])
#pragma acc kernels
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      for (size_t k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// CHECK-LABEL: {{^}}nearest
// CHECK: Loops tiled
static void nearest(int n, int *where, const float *a, const float *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float best = 99;
      int place = -1;
      for (int k = 0; k < n; k++)
        if (float gap = std::fabs(a[i * n + k] - b[j * n + k]); gap < best)
          best = gap, place = k;
      where[i * n + j] = place;
    }
}

// CHECK-LABEL: {{^}}lengths
// CHECK: Loop nest fused
static void lengths() {
  std::vector<double> a(A, A + 999), b(B, B + 777);
#pragma acc kernels
  {
    for (size_t i = 0; i < a.size(); i++)
      a[i] /= 3;
    for (size_t i = 0; i < b.size(); i++)
      b[i] += a[i];
  }
  show(a.back() + b.back());
}

// A fused kernel still stages what it reads across the rows.
// CHECK-LABEL: {{^}}transposed
// CHECK: Cached references to size [32x8] block of from
// CHECK: Loop nest fused
static void transposed(int n, int m, double *to, const double *from) {
#pragma acc kernels
  {
    for (int i = 2; i < n; i++)
      for (int j = 3; j < m - 1; j++)
        to[i * m + j] = from[j * n + i];
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++)
        to[i * m + j] /= 3;
  }
}

// Neither array is a temporary: a pointer reaches one, and a later region the
// other.
static void used_elsewhere(int n, double *a) {
  double t[SIZE], u[SIZE];
  const double *alias = t;
#pragma acc data create(u[0:n])
  {
#pragma acc kernels
    {
      for (int i = 0; i < n; i++)
        t[i] = u[i] = a[i] / 3;
      for (int i = 0; i < n; i++)
        a[i] = t[i] * u[i];
      for (int i = 1; i < n; i++)
        a[i] += a[i - 1] / 2 + alias[i];
    }
#pragma acc kernels
    for (int i = 0; i < n; i++)
      a[i] += u[n - 1 - i];
  }
}
// clang-format on

int main() {
  EITHER(multiply({45, 70, A}, {45, 37, B}, {37, 70, C}));
  EITHER(rotate(37, (Complex *)A, (Complex *)B, (Complex *)C));
  EITHER(nearest(41, I, F, G));
  EITHER(lengths());
  EITHER(transposed(45, 70, A, B));
  EITHER(used_elsewhere(700, A));
  return 0;
}
