// Each form of contraction gets a kernel, and keeps each element's order.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
// RUN: %clang -O1 -ffp-contract=off -w %s -lm -o %t && %t > %t.expected
// RUN: env ACCCC_MACHINE=vector=32,registers=16,l1=2K,l2=8K,l3=8K %acccc -O1 -Kieee --ignore-cost %s -lm -o %t
// RUN: env ACC_NUM_CORES=3 %t | diff %t.expected -
#include "../Tiles/grids.h"
#include <complex.h>
#include <math.h>

// The form of the reference BLAS, in columns.
static void hoisted(int m, int n, int p, double alpha, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int j = 0; j < n; j++) { // says: rescheduled | !distributed
    for (int i = 0; i < m; i++)
      c[j * m + i] = 0;
    for (int k = 0; k < p; k++) { // says: Register tile of | ends fused | !expanded
      double t = alpha * b[k * n + j];
      for (int i = 0; i < m; i++) // says: vector simd
        c[j * m + i] += t * a[k * m + i];
    }
  }
}

// The operand has changed by the time of the later steps.
static void hoisted_and_written(int n, double a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++) {
      double t = a[i][k];
      for (int j = 0; j < n; j++)
        a[i][j] -= t * a[k][j] / 64;
    }
}

static void batch(int count, int n, double *c, const double *a, const double *b) {
#pragma acc kernels
  for (int h = 0; h < count; h++) // says: rescheduled
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = 0; k < n; k++) // says: Register tile of | ends fused
          sum += a[(h * n + i) * n + k] * b[(h * n + k) * n + j];
        c[(h * n + i) * n + j] = sum / 3 + c[(h * n + i) * n + j];
      }
}

static void tensor(int n, int p, float c[n][n][n], float a[n][p][n][p], float b[p][p][n]) {
#pragma acc kernels
  for (int h = 0; h < n; h++) // says: rescheduled
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        float sum = 1;
        for (int k = 0; k < p; k++)
          for (int l = 0; l < p; l++) // says: Register tile of
            sum += a[h][k][i][l] * b[l][k][j];
        c[i][h][j] = sum;
      }
}

static void shortest(int n, float c[n][n], float a[n][n], float b[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: Register tile of
        if (a[k][i] + b[j][k] < c[i][j])
          c[i][j] = a[k][i] + b[j][k];
}

// No path is shorter than these, so the program never writes them.
static void already_shortest(void) {
  static const float lowest[99][99] = {{0}};
  float (*costs)[99] = floats(99 * 99);
  for (int at = 0; at < 99 * 99; at++)
    costs[at / 99][at % 99] += 2;
  shortest(99, (float (*)[99])lowest, costs, costs);
}

// The last statement reads some elements of d before they are written.
static void mirrored(int n, double c[n][n], double a[n][n], double d[n][n], double e[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * a[k][j];
    for (int j = 0; j < n; j++)
      d[i][j] = c[i][j];
    for (int j = 0; j < n; j++)
      e[i][j] = d[j][i];
  }
}

static void squares(int n, double c[n][n], double a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: Register tile of
        c[i][j] += pow(a[i][k] - a[j][k], 2);
}

static void conjugated(int n, double complex *c, const double complex *a, const double complex *b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: Register tile of | !reassociated
        c[i * n + j] += a[i * n + k] * conj(b[j * n + k]);
}

// C makes an infinity of this product, where the textbook has two NaNs.
static int count_infinities(int n) {
  double complex *a = doubles(2 * n * n), *c = calloc(n * n, sizeof *c);
  int count = 0;
  a[3 * n + 5] = __builtin_complex((double)INFINITY, (double)NAN);
  conjugated(n, c, a, doubles(2 * n * n));
  for (int at = 0; at < n * n; at++)
    count += isinf(creal(c[at])) && isinf(cimag(c[at]));
  free(c);
  return count;
}

static void extended(int n, int c[n][n], int a[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled
    for (int j = 0; j < n; j++) {
      long double sum = 0;
      for (int k = 0; k < n; k++) // says: Register tile of 2 x 2
        sum += (long double)a[i][k] / 7 * a[k][j];
      c[i][j] = (int)sum;
    }
}

static void by_rows(int n, double **c, double **a) {
#pragma acc kernels
  for (int i = 0; i < n; i++) // says: rescheduled | different rows of
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) // says: Register tile of
        c[i][j] += a[i][k] * a[k][j] / 64;
}

enum Rows { Apart,
            RowTwice,
            RowOfInput,
            OneTable };
static void with_rows(int n, enum Rows kind) {
  double *c[200], *a[200], *results = doubles(n * n), *inputs = doubles(n * n);
  for (int i = 0; i < n; i++)
    c[i] = results + (n - 1 - i) * n, a[i] = inputs + i * n;
  c[1] = kind == RowTwice ? c[n - 1] + 1 : kind == RowOfInput ? a[n - 2]
                                                              : c[1];
  by_rows(n, c, kind == OneTable ? c : a);
}

int main(void) {
  TILED(hoisted(133, 150, 301, 0.7, doubles(133 * 150), doubles(133 * 301), doubles(301 * 150)));
  ANY(hoisted(20, 30, 0, 2, doubles(20 * 30), doubles(0), doubles(0)));
  ANY(hoisted_and_written(70, doubles(70 * 70)));
  for (int n = 7; n <= 49; n += n % 8 ? 1 : n < 40 ? 16
                                                   : 9)
    ANY(batch(19, n, doubles(19 * n * n), doubles(19 * n * n), doubles(19 * n * n)));
  TILED(tensor(27, 19, floats(27 * 27 * 27), floats(27 * 27 * 19 * 19), floats(19 * 19 * 27)));
  TILED(shortest(171, floats(171 * 171), floats(171 * 171), floats(171 * 171)));
  ANY(already_shortest());
  ANY(mirrored(60, doubles(60 * 60), doubles(60 * 60), doubles(60 * 60), doubles(60 * 60)));
  ANY(squares(60, doubles(60 * 60), doubles(60 * 60)));
  TILED(conjugated(101, doubles(2 * 101 * 101), doubles(2 * 101 * 101), doubles(2 * 101 * 101)));
  ANY(printf("%d\n", count_infinities(29)));
  TILED(extended(75, ints(75 * 75), ints(75 * 75)));
  TILED(with_rows(130, Apart));
  for (enum Rows kind = RowTwice; kind <= OneTable; kind++)
    ANY(with_rows(30, kind));
}
