// Multiplies two matrices in five ways, from three loops to three loops and a
// pragma, and prints the speed of each.
#include "../common/support.h"
#include "dgemm.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name;
  Dgemm *multiply;
} steps[] = {{"three loops", dgemm_loops},
             {"array notation", dgemm_rows},
             {"blocked", dgemm_blocked},
             {"packed, on all cores", dgemm_packed},
             {"three loops, one pragma", dgemm_region}};
enum { STEPS = sizeof steps / sizeof *steps };

static double *randomMatrix(int rows, int columns, unsigned long long seed) {
  double *values = allocate((size_t)rows * columns, sizeof *values);
  for (size_t i = 0; i < (size_t)rows * columns; i++)
    values[i] = 1 + uniform(&seed);
  return values;
}

/// Replaces x by the product of a matrix and x.
static double *apply(int rows, int columns, const double *matrix, double *x) {
  double *y = allocate(rows, sizeof *y);
  for (long i = 0; i < rows; i++)
    for (long j = 0; j < columns; j++)
      y[i] += matrix[i * columns + j] * x[j];
  free(x);
  return y;
}

/// Compares C x with A (B x), which takes no product of matrices.
static double errorOf(int m, int n, int k, const double *a, const double *b,
                      const double *c, int rounds) {
  double *expected = apply(m, k, a, apply(k, n, b, randomMatrix(n, 1, 3)));
  double *found = apply(m, n, c, randomMatrix(n, 1, 3));
  double greatest = 0;
  for (int i = 0; i < m; i++)
    greatest = worse(greatest, fabs(found[i] / (rounds * expected[i]) - 1));
  free(expected);
  free(found);
  return greatest;
}

int main(int argc, char **argv) {
  int size = 1000, m = 0, n = 0, k = 0, rounds = 3, first = 1;
  parseOptions(argc, argv,
               (Option[]){{"--size", &size, 40000, NULL},
                          {"--rows", &m, 1000000, NULL},
                          {"--columns", &n, 1000000, NULL},
                          {"--depth", &k, 1000000, NULL},
                          {"--rounds", &rounds, 1000, NULL},
                          {"--from-step", &first, STEPS, NULL},
                          {0}});
  m = m ? m : size;
  n = n ? n : size;
  k = k ? k : size;
  double *a = randomMatrix(m, k, 1), *b = randomMatrix(k, n, 2);
  double *c = allocate((size_t)m * n, sizeof *c), total = 0, error = 0;

  for (int step = first - 1; step < STEPS; step++) {
    memset(c, 0, sizeof *c * m * n);
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
      double start = secondsNow();
      steps[step].multiply(m, n, k, a, b, c);
      double seconds = secondsNow() - start;
      best = fmin(best, seconds);
      total += seconds;
    }
    double own = errorOf(m, n, k, a, b, c, rounds);
    printf("%d. %-24s %8.1f GFLOPS, error %.1e\n", step + 1, steps[step].name,
           2e-9 * m * n * k / best, own);
    error = worse(error, own);
  }

  free(a);
  free(b);
  free(c);
  return report(total, within("greatest error", error, 1e-11));
}
