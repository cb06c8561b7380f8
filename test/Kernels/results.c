// What a kernel hands back is what the sequential loop leaves, however many
// blocks take part.
// RUN: %compare -ta=sim %s
// RUN: %acccc -ta=sim --emit=%t %s
// RUN: FileCheck %s < %t/results.acccc.cu
// CHECK: __shfl_down_sync
#include "../Support/cases.h"

#include <complex.h>
#include <math.h>
#undef I

static void extremes(int n, int m, const double *a) {
  double first = -100, last = -100;
  int at = -1, row = -1, seen = -1;
#pragma acc kernels
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      if (a[i * m + j] > first)
        first = a[i * m + j], at = i * m + j;
      if (a[i * m + j] >= last)
        last = a[i * m + j], row = i;
      if (a[i * m + j] == 3)
        seen = i * m + j;
    }
  show(first), show(at), show(last), show(row), show(seen);
}

// A NaN makes this form forget all that came before.
static double forgetful(int n, double *a, int spoilt, double most) {
  a[spoilt] = NAN;
  a[n / 3] = 50;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    most = most > a[i] ? most : a[i];
  return most;
}

static void odd_types(int n, const double *a, double complex start) {
  double complex sum = start;
  unsigned char bits = 0;
  short least = 0;
#pragma acc kernels loop vector(45)
  for (int i = 0; i < n; i++) {
    sum += start * a[i];
    bits ^= (unsigned char)(i * 7);
    if ((short)a[i] < least)
      least = (short)a[i];
  }
  show(creal(sum)), show(cimag(sum)), show(bits), show(least);
}

static long offsets(int n, const int *sizes, int *starts) {
  long next = 5;
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    starts[i] = (int)next;
    next += sizes[i];
  }
  return next;
}

static void histograms(int n, const int *key, const double *weight,
                       double *large) {
  unsigned char counts[KEYS] = {1};
  long most[KEYS] = {0};
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    counts[key[i]]++;
    large[key[i] * 200] -= weight[i];
    if (i > most[key[i]])
      most[key[i]] = i;
  }
  SHOW(counts), SHOW(most);
}

// The first and the last element share their words with other memory.
static void narrow(int n, const int *key, unsigned char *counts) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    counts[key[i]] += 3;
}

static void scratch(int n, int m, double *a, double *row) {
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++)
      row[j] = a[i] + j;
    a[i] = row[m - 1] * row[i % m];
  }
}

int main(void) {
  EITHER(extremes(100, 150, A));
  EITHER(extremes(1, 1, A));
  EITHER(show(forgetful(N, A, 7, 99)));
  EITHER(show(forgetful(N, A, N / 2, 0)));
  EITHER(show(forgetful(N, A, N - 1, 0)));
  EITHER(show(forgetful(N, A, N, 99)));
  EITHER(odd_types(N, A, __builtin_complex(2.0, -3.0)));
  EITHER(show(offsets(SIZE, J, K)));
  EITHER(show(offsets(0, J, K)));
  EITHER(histograms(N, K, A, B));
  EITHER(narrow(N, K, (unsigned char *)J + 1));
  EITHER(scratch(100, 700, A, B + 1));
  return 0;
}
