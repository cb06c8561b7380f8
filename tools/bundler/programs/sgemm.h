// What the plain loops and cuBLAS share: square matrices, and the check.
#ifndef BUNDLER_SGEMM_H
#define BUNDLER_SGEMM_H

#include "../../../samples/common/support.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int size;
  int rounds;
  /// By rows. c is to be a b.
  float *a, *b, *c;
} Matrices;

/// Whole numbers keep every sum exact in any order. Those of a have up to 12
/// bits, so the answer is wrong if tensor cores round them to TF32.
static inline Matrices makeMatrices(int argc, char **argv) {
  Matrices m = {.size = 4096, .rounds = 50};
  const Option options[] = {{"--size", &m.size, 4096, NULL},
                            {"--rounds", &m.rounds, 1000000, NULL},
                            {NULL, NULL, 0, NULL}};
  parseOptions(argc, argv, options);
  size_t count = (size_t)m.size * m.size;
  m.a = (float *)allocate(count, sizeof(float));
  m.b = (float *)allocate(count, sizeof(float));
  m.c = (float *)allocate(count, sizeof(float));
  unsigned long long state = 1;
  for (size_t at = 0; at < count; at++) {
    m.a[at] = (float)((int)(uniform(&state) * 8191) - 4095);
    m.b[at] = (float)((int)(uniform(&state) * 3) - 1);
  }
  return m;
}

/// Compares c x with a (b x) for a random x, which every element enters.
static inline int reportProduct(Matrices m, double seconds) {
  size_t n = m.size;
  double *x = (double *)allocate(2 * n, sizeof *x), *bx = x + n;
  unsigned long long state = 2;
  for (size_t j = 0; j < n; j++)
    x[j] = 1 + (int)(uniform(&state) * 1000);
  for (size_t k = 0; k < n; k++)
    for (size_t j = 0; j < n; j++)
      bx[k] += m.b[k * n + j] * x[j];
  int wrong = 0;
  for (size_t i = 0; i < n; i++) {
    double gap = 0;
    for (size_t j = 0; j < n; j++)
      gap += m.c[i * n + j] * x[j] - m.a[i * n + j] * bx[j];
    wrong += gap != 0;
  }
  free(x);
  free(m.a);
  free(m.b);
  free(m.c);
  printf("operations: %.0f\n", 2.0 * m.size * m.size * m.size * m.rounds);
  return report(seconds, within("wrong rows", wrong, 0));
}

#endif
