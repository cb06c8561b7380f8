// What tiles and fusion save, and how to turn each part of them off.
// RUN: %acccc -ta=sim %s -o %t
// RUN: for each in product small chain overlapping smooth eliminate; do \
// RUN:   ACC_TIME=1 %t $each 2>&1 >/dev/null | tail -1; done | FileCheck %s
//
// Each operand is loaded coalesced, and once for each tile. A small product gets
// the plain kernel, which is the last.
// RUN: env ACCCC_SIM_STATS=1 %t product 2>&1 | FileCheck %s --check-prefix=TILED --implicit-check-not=scattered
// RUN: env ACCCC_SIM_STATS=1 %t small 2>&1 | FileCheck %s --check-prefix=SMALL
// RUN: env ACCCC_SIM_STATS=1 %t eliminate 2>&1 | FileCheck %s --check-prefix=WIDE
//
// DEFINE: %{plan} = %acccc -ta=sim --print-plan -fsyntax-only %s
// RUN: %{plan} | FileCheck %s --check-prefix=PLAN
// RUN: %{plan} --tile-size=8 | FileCheck %s --check-prefix=EIGHT
// RUN: %{plan} --disable=register-tiling | FileCheck %s --check-prefix=SINGLE --implicit-check-not=registers
// RUN: %{plan} --disable=tiling | FileCheck %s --check-prefix=FUSED --implicit-check-not=tiles --implicit-check-not=cache
// RUN: %{plan} --disable=shrinking | FileCheck %s --check-prefix=FUSED --implicit-check-not=shrunk
// RUN: %{plan} --disable=fusion | not grep 'fused\|shrunk'
// RUN: %{plan} --disable=interchange | not grep 'tiles\|distributed'
// RUN: %compare -ta=sim %s -- all
// RUN: %compare -ta=sim --disable=all %s -- all
#include "../Support/cases.h"

// clang-format off
// The result is not sent to the device.
// CHECK: total: 1 kernels, 65536 bytes to device, 131072 bytes from device
// CHECK: total: 1 kernels
// EIGHT: tiles(8x8x8)
// SINGLE: tiles(16x16x16)
static void product(int n, int p, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) {   // PLAN: line [[#@LINE]]: i parallel, {{.*}} tiles(128x64x8)
    for (int j = 0; j < n; j++)   // PLAN: line [[#@LINE]]: j parallel, gang, vector(16)
      c[i * n + j] = 0;
    for (int k = 0; k < p; k++)   // PLAN: line [[#@LINE]]: k sequential, registers(8x4), cache(a), cache(b)
      for (int j = 0; j < n; j++) // PLAN: line [[#@LINE]]: j parallel, fused([[#@LINE-3]])
        // TILED: savings.c:[[#@LINE+2]]: loads: 2560 requests, 20480 sectors
        // SMALL: kernel_4: {{.*}}savings.c:[[#@LINE+1]]: loads
        c[i * n + j] += a[i * p + k] * b[k * n + j];
  }
}

// Neither t nor b is sent, and t does not come back. If the arguments overlap,
// each nest is a kernel.
// CHECK: total: 1 kernels, 8000 bytes to device, 16000 bytes from device
// CHECK: total: 3 kernels, 8000 bytes to device, 16000 bytes from device
static void chain(int n, double *c, double *b, const double *a) {
  double t[SIZE];
#pragma acc kernels
  {
    for (int i = 0; i < n; i++) // PLAN: line [[#@LINE]]: i parallel, {{.*}} shrunk(t)
      t[i] = a[i] * a[i];
    for (int i = 0; i < n; i++) // FUSED: line [[#@LINE]]: i parallel, fused([[#@LINE-2]])
      b[i] = t[i] + 1;
    for (int i = 0; i < n; i++)
      c[i] = b[i] * t[i];
  }
}

// CHECK: total: 1 kernels, 8000 bytes to device, 7984 bytes from device
static void smooth(int n, double *b, const double *a) {
#pragma acc kernels
  {
    double t[n];
    for (int i = 0; i < n; i++) // PLAN: line [[#@LINE]]: i parallel, {{.*}} cache(t), shrunk(t)
      t[i] = a[i] * a[i];
    for (int i = 1; i < n - 1; i++)
      b[i] = t[i - 1] + t[i + 1];
  }
}

// Alone, the inner loop cannot be shown to keep off the pivot's row.
// CHECK: total: 6 kernels
static void eliminate(int n, int pivots, double *a) {
#pragma acc kernels
  for (int k = 0; k < pivots; k++)
    for (int i = k + 1; i < n; i++) { // PLAN: line [[#@LINE]]: i parallel, {{.*}}distributed
      a[i * n + k] *= 2;
      for (int j = k + 1; j < n; j++) // PLAN: line [[#@LINE]]: j parallel, gang, vector(32)
        // WIDE: savings.c:[[#@LINE+1]]: stores: {{.*}} coalesced
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

// clang-format on

#define WHEN(name, ...)                                  \
  if (!strcmp(argv[1], name) || !strcmp(argv[1], "all")) \
  EITHER(__VA_ARGS__)

int main(int argc, char **argv) {
  WHEN("product", product(128, 32, A, B, C));
  WHEN("small", product(7, 32, A, B, C));
  WHEN("chain", chain(1000, A, B, C));
  WHEN("overlapping", chain(1000, A, B, B));
  WHEN("smooth", smooth(1000, A, B));
  WHEN("eliminate", eliminate(70, 3, A));
  return 0;
}
