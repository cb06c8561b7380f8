// Products read and write device memory coalesced in each transposition, and the
// sizes choose the tile.
// RUN: %acccc -ta=sim --ignore-cost %s -o %t
// RUN: env ACCCC_SIM_STATS=1 %t 128 128 1 2>&1 | FileCheck %s --implicit-check-not=scattered
//
// DEFINE: %{launch} = env ACC_NOTIFY=1 %t
// RUN: %acccc -ta=sim %s -o %t
// RUN: %{launch} 16 16 5 2>&1 | FileCheck %s --check-prefix=BATCH
// RUN: %{launch} 64 1 40 2>&1 | FileCheck %s --check-prefix=MEDIUM
// RUN: %{launch} 128 1 120 2>&1 | FileCheck %s --check-prefix=LARGE
// BATCH: function=batch {{.*}} grid=1x1x5 block=8x8
// MEDIUM: function=batch {{.*}} grid=1x1x40 block=16x16
// LARGE: function=batch {{.*}} grid=1x1x120 block=16x16
#include <stdlib.h>

#define PRODUCT(name, x, y)                                                  \
  static void name(int n, int p, float *c, const float *a, const float *b) { \
    _Pragma("acc kernels") for (int i = 0; i < n; i++) {                     \
      for (int j = 0; j < n; j++) {                                          \
        float sum = 0;                                                       \
        for (int k = 0; k < p; k++)                                          \
          sum += a[x] * b[y];                                                \
        c[i * n + j] = sum;                                                  \
      }                                                                      \
    }                                                                        \
  }

// Each operand is read once: 2 * 128 * 128 floats are 4,096 sectors.
// CHECK-DAG: _nn_{{.*}}kernel_1: {{.*}} loads: 1024 requests, 4096 sectors
// CHECK-DAG: _nn_{{.*}}kernel_1: {{.*}} stores: 512 requests, 2048 sectors
// CHECK-DAG: _nt_{{.*}}kernel_1: {{.*}} loads: 1024 requests, 4096 sectors
// CHECK-DAG: _tn_{{.*}}kernel_1: {{.*}} loads: 1024 requests, 4096 sectors
// CHECK-DAG: _tt_{{.*}}kernel_1: {{.*}} loads: 1024 requests, 4096 sectors
PRODUCT(nn, (i * p) + k, (k * n) + j)
PRODUCT(nt, (i * p) + k, (j * p) + k)
PRODUCT(tn, (k * n) + i, (k * n) + j)
PRODUCT(tt, (k * n) + i, (j * p) + k)

// CHECK-DAG: _by_rows_{{.*}} loads: {{.*}} coalesced
// CHECK-DAG: _by_columns_{{.*}} loads: {{.*}} coalesced
static void by_rows(int n, int p, float *y, const float *a, const float *x) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int k = 0; k < p; k++)
      y[i] += a[i * p + k] * x[k];
}

static void by_columns(int n, int p, float *y, const float *a, const float *x) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int k = 0; k < p; k++)
      y[i] += a[k * n + i] * x[k];
}

static void batch(int count, int n, int p, float *c, const float *a,
                  const float *b) {
#pragma acc kernels
  for (int h = 0; h < count; h++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        for (int k = 0; k < p; k++)
          c[(h * n + i) * n + j] +=
              a[(h * n + i) * p + k] * b[(h * p + k) * n + j];
}

int main(int argc, char **argv) {
  enum { Room = 1 << 21 };
  static _Alignas(256) float a[Room], b[Room], c[Room];
  if (argc != 4)
    return 2;
  const int n = (int)strtol(argv[1], NULL, 10);
  const int p = (int)strtol(argv[2], NULL, 10);
  batch((int)strtol(argv[3], NULL, 10), n, p, c, a, b);
  nn(n, p, c, a, b);
  nt(n, p, c, a, b);
  tn(n, p, c, a, b);
  tt(n, p, c, a, b);
  by_rows(n, p, c, a, b);
  by_columns(n, p, c, a, b);
  return 0;
}
