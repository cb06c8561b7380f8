// Shared memory holds what a block reads often or across its rows.
// RUN: %compare -ta=sim %s
// RUN: %acccc -ta=sim -Minfo -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %acccc -ta=sim --print-plan -fsyntax-only %s | grep -c 'cache(from)' | grep -x 4
// With no tiling, only the clauses stage an array.
// RUN: %acccc -ta=sim --print-plan --disable=tiling -fsyntax-only %s | grep -c 'cache(from)' | grep -x 2
#include "../Support/cases.h"

// clang-format off
// CHECK-LABEL: five_points:
// CHECK-NOT: Cached
static void five_points(int n, double *to, const double *from) {
#pragma acc kernels
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      to[i * n + j] = from[i * n + j - n] + from[i * n + j + n] + from[i * n + j - 1] + from[i * n + j + 1];
}

// The corners of the first and last tile lie outside what is read.
// CHECK-LABEL: in_tiles:
// CHECK: Cached references to size [6x18] block of from
static void in_tiles(int n, double *to, const double *from) {
#pragma acc kernels loop tile(16, 4)
  for (int i = n - 2; i > 0; i--)
    for (int j = 1; j < n - 1; j++)
      to[i * n + j] = from[i * n + j - n] - from[i * n + j + n] + from[i * n + j - 1] * from[i * n + j + 1];
}

// CHECK-LABEL: convolve:
// CHECK: Cached references to size [8x36] block of from
static void convolve(int n, float *to, const float *from, const int *weights) {
#pragma acc kernels
  for (int i = 2; i < n - 2; i++)
    for (int j = 2; j < n - 2; j++) {
      float sum = 0;
      for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++)
          sum += from[(i + y) * n + j + x] * (float)weights[y * 5 + x + 12];
      to[i * n + j] = sum;
    }
}

// CHECK-LABEL: transpose:
// CHECK: Cached references to size [32x8] block of from
static void transpose(int n, int m, double *to, const double *from) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      to[i * m + j] = from[j * n + i];
}

// CHECK-LABEL: on_request:
// CHECK-DAG: Cached references to size [258] block of from
// CHECK-DAG: References to far are not cached
static void on_request(int n, double *to, const double *from, const double *far, const int *key) {
#pragma acc region for cache(from, far)
  for (int i = 1; i < n - 1; i++)
    to[i] = from[i - 1] - from[i + 1] + far[key[i]];
}
// clang-format on

int main(void) {
  EITHER(five_points(101, A, B));
  EITHER(in_tiles(101, A, before_fence(B, (101 * 101 - 1) * sizeof *B)));
  EITHER(in_tiles(3, A, B));
  EITHER(convolve(77, F, G, I));
  EITHER(transpose(45, 70, A, B));
  EITHER(on_request(N, A, B, C, K));
  return 0;
}
