// With no clause, a region moves just the data that it needs, and only once.
// RUN: %compare -ta=sim %s -- all
// RUN: %acccc -ta=sim -Minfo %s -o %t 2>&1 | FileCheck %s --check-prefix=INFO
// RUN: for each in jacobi part twins corner between dead rows optional; do \
// RUN:   ACC_TIME=1 %t $each 2>&1 >/dev/null | tail -1; done | FileCheck %s
#include "../Support/cases.h"

// Of b, only the border comes from the host, and only the inside goes back.
// CHECK: total: 200 kernels, 3776 bytes to device, 5184 bytes from device
static void jacobi(int n, int steps, double *a, double *b) {
#pragma acc kernels
  for (int step = 0; step < 2 * steps; step++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        b[i * n + j] = (a[i * n + j - n] + a[i * n + j + n] + a[i * n + j - 1] +
                        a[i * n + j + 1]) /
                       4;
    double *was = a;
    a = b;
    b = was;
  }
}

// CHECK: total: 1 kernels, 816 bytes to device, 800 bytes from device
// INFO-DAG: Generating implicit copyin(b[first-1:n+2])
// INFO-DAG: Generating implicit copyout(a[first:n])
static void part(int first, int n, double *a, const double *b) {
#pragma acc kernels
  for (int i = first; i < first + n; i++)
    a[i] = b[i - 1] + b[i + 1];
}

// CHECK: total: 1 kernels, 880 bytes to device, 800 bytes from device
static void twins(int n, double *sum, const double *x, const double *y) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    sum[i] = x[i] + y[i];
}

// CHECK: total: 1 kernels, 0 bytes to device, 1600 bytes from device
static void corner(int n, int m, int lda, double *a) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * lda + j] = i - j;
}

// The host's loop takes and gives back ten elements, not the array.
// CHECK: total: 2 kernels, 8072 bytes to device, 8080 bytes from device
static void between(int n, double *a) {
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      a[i] += 1;
    for (int i = 1; i < 10; i++)
      a[i] = a[i - 1] * 2 - a[i];
    for (int i = 0; i < n; i++)
      a[i] *= 3;
  }
}

// CHECK: total: 2 kernels, 8000 bytes to device, 8000 bytes from device
// INFO-DAG: Generating implicit create(t[:1000])
static void dead(double *a) {
  double t[1000];
#pragma acc kernels
  {
    for (int i = 0; i < 1000; i++)
      t[i] = a[i] + 1;
    for (int i = 0; i < 1000; i++)
      a[i] = t[999 - i];
  }
}

// CHECK: total: 1 kernels
static void rows(int n, int m, double *to, double *from) {
  double *u[SIDE], *v[SIDE];
  for (int i = 0; i < n; i++)
    u[i] = to + (n - 1 - i) * SIDE, v[i] = from + i * SIDE;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      u[i][j] += v[i][j];
}

// CHECK: total: 1 kernels, 0 bytes to device, 800 bytes from device
static void optional(int n, double *a, const double *extra) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] = extra ? extra[i] : 1;
}

// The loop's bounds reach past the end of b, which it never touches.
static void guarded(int n, const int *key, double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (key[i] == 1000)
      b[i] = i;
  show(b[3]);
}

#define TRY(name, ...)                                                          \
  if (strcmp(argv[argc - 1], #name) == 0 || strcmp(argv[argc - 1], "all") == 0) \
  EITHER(name(__VA_ARGS__))

int main(int argc, char **argv) {
  TRY(jacobi, 20, 100, A, B);
  TRY(part, 500, 100, A, B);
  TRY(twins, 100, A, B, B + 10);
  TRY(corner, 10, 20, SIDE, A);
  TRY(between, 1000, A);
  TRY(dead, A);
  TRY(rows, 50, 70, A, B);
  TRY(optional, 100, A, NULL);
  TRY(guarded, N, (K[3] = 1000, K), before_fence(B, 80));
  return 0;
}
