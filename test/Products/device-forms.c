// Contractions other than a full matrix product get tiles on a device too, and
// each element keeps the order of its operations.
// RUN: %compare -ta=sim -Kieee --ignore-cost %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: %acccc -ta=sim -Kieee --ignore-cost --tile-size=6 %s -o %t && %t | diff %t.expected -
// RUN: %acccc -ta=sim -Kieee -Minfo -fsyntax-only %s 2>&1 | FileCheck %s
#include "../Support/cases.h"

// clang-format off
// The first row has no terms, and keeps its scaled value.
// CHECK-LABEL: {{^}}lower:
// CHECK: Register tile
static void lower(int n, int m, float *c, const float *a, const float *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float sum = c[i * m + j] / 3;
      for (int k = 0; k < i; k++)
        sum += a[i * n + k] * b[k * m + j];
      c[i * m + j] = sum;
    }
}

// CHECK-LABEL: {{^}}between:
// CHECK: Register tile
static void between(int n, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int k = i; k < n; k++)
      for (int j = k; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j] / 7;
}

// The last row index that the second operand ignores is not the last but one.
// CHECK-LABEL: {{^}}tensor:
// CHECK: Register tile
static void tensor(int n, int m, int p, int q, double c[q][n][q][m], double a[p][n][q][q], double b[q][q][p][m]) {
#pragma acc kernels
  for (int h = 0; h < q; h++)
    for (int i = 0; i < n; i++)
      for (int r = 0; r < q; r++)
        for (int l = 0; l < q; l++)
          for (int k = 0; k < p; k++)
            for (int j = 0; j < m; j++)
              c[h][i][r][j] += a[k][i][l][h] / 3 * b[r][l][k][j];
}

// CHECK-LABEL: {{^}}reaches:
// CHECK: Register tile
static void reaches(int n, int p, int *c, const int *a, const int *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < p; k++)
        if (a[i * p + k] > 7 && b[k * n + j] > 7)
          c[i * n + j] = k;
}

// CHECK-LABEL: {{^}}skipping:
// CHECK: Register tile
static void skipping(int n, int p, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < p; k++)
        if (a[i * p + k] != 0)
          c[i * n + j] += a[i * p + k] * b[k * n + j];
}

static double Short[5][40];
// CHECK-LABEL: {{^}}skipping_object:
// CHECK: Register tile
static void skipping_object(int n, int p, double *c, const double *a) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < p; k++)
        if (a[i * p + k] != 0)
          c[i * n + j] += a[i * p + k] * Short[k][j];
}

struct Problem {
  float scale, a[40][33], b[33][50], c[40][50];
};
// CHECK-LABEL: {{^}}members:
// CHECK: Register tile
static void members(struct Problem *x) {
#pragma acc kernels
  for (int i = 0; i < 40; i++)
    for (int j = 0; j < 50; j++)
      for (int k = 0; k < 33; k++)
        x->c[i][j] += x->scale * x->a[i][k] * x->b[k][j];
}

static void members_held(struct Problem *x) {
#pragma acc data copyin(x->b[0:33]) copy(x->c[0:40])
  members(x);
}

// CHECK-LABEL: {{^}}transposed:
// CHECK: Loops tiled: 32 x 64
static double transposed(int n, int p, double *y, const double *a, const double *x) {
  double greatest = 0;
#pragma acc kernels
  {
    for (int i = 0; i < n; i++)
      y[i] /= 3;
    for (int k = 0; k < p; k++)
      for (int i = 0; i < n; i++)
        y[i] += a[k * n + i] * (x[k] / 3);
  }
  for (int i = 0; i < n; i++)
    greatest = y[i] > greatest ? y[i] : greatest;
  return greatest;
}

// CHECK-LABEL: {{^}}counted:
// CHECK: Loops tiled: 32 x 128
static int counted(int n, float *y, const float *a, const float *x) {
  int positive = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = i; k < n; k++)
      sum += a[k * n + i] * x[k];
    y[i] = sum;
    positive += sum > 0;
  }
  return positive;
}
// clang-format on

// Only the first five rows of the second operand are ever used, and in each case
// the kernel could not read the others.
static void skip_missing(int how) {
  for (int at = 0; at < 40 * 20; at++)
    B[at] = at % 20 < 5 ? B[at] : 0;
  memcpy(Short, C, sizeof Short);
  if (how == 0)
    skipping(40, 20, A, B, before_fence(C, sizeof Short));
  if (how == 1)
    skipping_object(40, 20, A, B);
  if (how == 2) {
#pragma acc data copyin(C[0 : 5 * 40])
    skipping(40, 20, A, B, C);
  }
}

int main(void) {
  static float H[SIZE];
  EITHER(lower(127, 70, F, G, G + 99));
  EITHER(lower(1, 9, F, G, G));
  EITHER(between(113, A, B, C));
  EITHER(tensor(19, 37, 41, 3, (void *)A, (void *)B, (void *)C));
  EITHER(reaches(70, 33, K, I, J));
  EITHER(skipping(70, 33, A, B, C));
  EITHER(memcpy(Short, C, sizeof Short), skipping_object(40, 5, A, B));
  EITHER(skip_missing(0));
  EITHER(skip_missing(1));
  EITHER(skip_missing(2));
  EITHER(members((void *)(F + 1)));
  EITHER(members_held((void *)(F + 1)));
  EITHER(show(transposed(45, 333, A, B, C)));
  EITHER(show(transposed(45, 0, A, B, C)));
  EITHER(show(counted(127, H, F, G)), SHOW(H));
  return 0;
}
