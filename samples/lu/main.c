// Factors a dense matrix, and solves a system of equations with the factors.
#include "../common/support.h"
#include "lu.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Its diagonal is large enough that no pivoting is needed.
static double *randomMatrix(int n) {
  double *a = allocate((size_t)n * n, sizeof *a);
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * n + j] = uniform(&seed) + (i == j ? n : 0);
  return a;
}

/// Replaces the right-hand side by the solution.
static void solve(int n, const double *factors, double *x) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      x[i] -= factors[i * n + j] * x[j];
  for (int i = n - 1; i >= 0; i--) {
    for (int j = i + 1; j < n; j++)
      x[i] -= factors[i * n + j] * x[j];
    x[i] /= factors[i * n + i];
  }
}

static double errorOfSolution(int n, const double *a, const double *factors) {
  double *known = allocate(n, sizeof *known), *x = allocate(n, sizeof *x);
  unsigned long long seed = 2;
  for (int j = 0; j < n; j++)
    known[j] = 1 + uniform(&seed);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i] += a[i * n + j] * known[j];
  solve(n, factors, x);
  double greatest = 0;
  for (int j = 0; j < n; j++)
    greatest = worse(greatest, fabs(x[j] - known[j]));
  free(known);
  free(x);
  return greatest;
}

int main(int argc, char **argv) {
  int n = 1500, rounds = 2;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 40000, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  size_t bytes = sizeof(double) * n * n;
  double *a = randomMatrix(n), *factors = allocate(1, bytes), seconds = 0;

  for (int round = 0; round < rounds; round++) {
    memcpy(factors, a, bytes);
    double start = secondsNow();
    factor(n, factors);
    seconds += secondsNow() - start;
  }

  bool passed = within("error of a known solution",
                       errorOfSolution(n, a, factors), 1e-12);
  printWork((Work){.type = "double",
                   .operations = 2 * pow(n, 3) / 3 * rounds,
                   .bytes = (double)bytes,
                   .passes = rounds});
  free(a);
  free(factors);
  return report(seconds, passed);
}
