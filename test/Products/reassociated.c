// What only -Kieee forbids has a remark. The data is whole, and so is exact.
// RUN: %compare %s
// RUN: %expect %s
// RUN: %acccc -Kieee -Minfo -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=Scale --implicit-check-not=reassociated
// CHECK-COUNT-2: Register tile of
#include "../Tiles/grids.h"

static double *whole(int count) {
  double *all = doubles(count);
  for (int at = 0; at < count; at++)
    all[at] = (int)(all[at] * 4) * 2 + 1;
  return all;
}

static void scaled(int n, int p, double alpha, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j < n; j++)
      for (int k = 0; k < p; k++) // says: Scale factor moved across the sum
        c[i * n + j] -= a[i * p + k] * b[k * n + j] * alpha;
}

static void two_terms(int n, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < n; k++) // says: Sum reassociated
        c[i * n + j] -= a[i * n + k] * b[j * n + k] - b[i * n + k] * a[j * n + k];
}

int main(void) {
  TILED(scaled(90, 600, 0.5, whole(90 * 90), whole(90 * 600), whole(90 * 600)));
  TILED(two_terms(130, whole(130 * 130), whole(130 * 130), whole(130 * 130)));
}
