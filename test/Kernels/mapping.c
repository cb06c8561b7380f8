// Loops go on the grid with the stride-1 loop on threadIdx.x, unless a clause
// says otherwise.
// RUN: %compare -ta=sim %s
// RUN: %acccc -ta=sim -Minfo -fsyntax-only %s 2>&1 | FileCheck %s
#include "../Support/cases.h"

// clang-format off
// CHECK-LABEL: by_columns:
static void by_columns(int n, int m, double *a, const double *b) {
#pragma acc kernels
  for (int j = 0; j < m; j++)   // CHECK: [[#@LINE]], #pragma acc loop gang, vector(32) /* blockIdx.x threadIdx.x */
    for (int i = 0; i < n; i++) // CHECK: [[#@LINE]], #pragma acc loop gang, vector(8) /* blockIdx.y threadIdx.y */
      a[i * m + j] += b[i * m + j];
}

// CHECK-LABEL: five_deep:
static void five_deep(double a[3][4][5][6][7]) {
#pragma acc kernels
  for (int i = 0; i < 3; i++)         // CHECK: [[#@LINE]], {{.*}} collapse(3) /* blockIdx.z threadIdx.z */
    for (int j = 0; j < 4; j++)       // CHECK: [[#@LINE]], {{.*}} collapsed */
      for (int k = 4; k >= 0; k--)    // CHECK: [[#@LINE]], {{.*}} collapsed */
        for (int l = 0; l < 6; l += 2) // CHECK: [[#@LINE]], {{.*}} threadIdx.y */
          for (int m = 0; m < 7; m++) // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
            a[i][j][k][l][m] += i - j * k + l * m;
}

// CHECK-LABEL: product:
static void product(int n, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)     // CHECK: [[#@LINE]], {{.*}} threadIdx.y */
    for (int k = 0; k < n; k++)   // CHECK: [[#@LINE]], #pragma acc loop seq
      for (int j = 0; j < n; j++) // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// CHECK-LABEL: down_columns:
static void down_columns(int n, int m, double *a) {
#pragma acc kernels
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m; j++) // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
      a[i * m + j] -= a[(i - 1) * m + j]; // CHECK: [[#@LINE-2]], #pragma acc loop seq
}

// CHECK-LABEL: row_sums:
static double row_sums(int n, int m, double *y, double *a, const double *x) {
  double total = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++) { // CHECK: [[#@LINE]], #pragma acc loop gang /* blockIdx.x */
    y[i] = x[i];
    for (int j = 0; j < m; j++) // CHECK: [[#@LINE]], #pragma acc loop vector(128) /* threadIdx.x */
      y[i] += a[i * m + j] * x[j];
    double scale = y[i]--;
    for (int j = 0; j < m; j++) // CHECK: [[#@LINE]], #pragma acc loop vector(128) /* threadIdx.x */
      total += a[i * m + j] *= scale;
  }
  return total;
}

// CHECK-LABEL: as_asked:
static double as_asked(int n, int m, double *a) {
  double sum = 0;
#pragma acc kernels loop gang(3) vector(5)
  for (int i = 0; i < n; i++) // CHECK: [[#@LINE]], #pragma acc loop gang(3), vector(5) /* blockIdx.x threadIdx.x */
#pragma acc loop seq
    for (int j = 0; j < m; j++) // CHECK: [[#@LINE]], #pragma acc loop seq
      sum += a[i * m + j]++;
  return sum;
}

// CHECK-LABEL: too_wide:
static void too_wide(int n, double *a) {
#pragma acc kernels loop vector(4096)
  for (int i = 0; i < n; i++) // CHECK: The size in vector(4096) is ignored: a block has room for 1024
    a[i] += i;
}

// The host checks the inner loop's guard for each row.
// CHECK-LABEL: by_pointers:
static void by_pointers(unsigned n, double *to, double *from) {
  double *u[SIDE], *v[SIDE];
  for (unsigned i = 0; i < n; i++)
    u[i] = to + (size_t)i * SIDE, v[i] = from + (size_t)i * SIDE;
#pragma acc kernels
  for (unsigned i = 0; i < n; i++)   // CHECK: [[#@LINE]], {{.*}} threadIdx.y */
    for (unsigned j = 1; j < n; j++) // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
      u[i][j] = v[i][j - 1] + 1;
}

// CHECK-LABEL: few_rows:
static void few_rows(int n, double *a, double *marks) {
#pragma acc kernels
  for (int c = 0; c < 3; c++) { // CHECK: too short to fill a device
    marks[c] = c;
    for (int j = 0; j < n; j++) // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
      a[c * n + j] *= marks[c];
  }
}

// CHECK-LABEL: until_small:
static void until_small(int n, double *a) {
  double largest;
#pragma acc kernels
  do {
    largest = 0;
    for (int i = 0; i < n; i++) { // CHECK: [[#@LINE]], {{.*}} threadIdx.x */
      a[i] /= 2;
      if (a[i] > largest) largest = a[i];
    }
  } while (largest > 1);
}

// More rows than a grid has blocks along y.
static void tall(int n, char a[][2]) {
#pragma acc kernels loop gang
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 0; j < 2; j++)
      a[i][j] = (char)(i + j);
}

static long past_int(long n) {
  long count = 0;
#pragma acc kernels
  for (long i = 0; i < n; i++)
    count += i >> 31;
  return count;
}

// These names mean something else in CUDA.
static void names(int class, double *threadIdx, double exp, double M_PI) {
#pragma acc kernels
  for (int new = 0; new < class; new++)
    threadIdx[new] = __builtin_exp(exp * 0) + M_PI;
}
// clang-format on

static char Tall[70000][2];

int main(void) {
  EITHER(by_columns(70, 90, A, B));
  EITHER(by_columns(0, 90, NULL, NULL));
  EITHER(five_deep((void *)A));
  EITHER(product(37, C, A, B));
  EITHER(down_columns(9, 300, A));
  EITHER(show(row_sums(23, 300, C, A, B)));
  EITHER(show(row_sums(23, 0, C, A, B)));
  EITHER(show(as_asked(70, 9, A)));
  EITHER(too_wide(N, A));
  EITHER(by_pointers(70, A, B));
  EITHER(by_pointers(70, A, A));
  EITHER(few_rows(N, A, B));
  EITHER(until_small(N, A));
  EITHER(tall(70000, Tall), SHOW(Tall));
  EITHER(show(past_int((1L << 31) + 1000)));
  EITHER(names(N, A, 2, 3));
  return 0;
}
