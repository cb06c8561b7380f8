// Solves a sparse, symmetric, positive definite system of equations.
#include "../common/support.h"
#include "cg.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double tolerance = 1e-10;

/// Subtracts a x from b, and gives the length of what is left.
static double subtractProduct(const Matrix *a, const double *x, double *b) {
  double squares = 0;
  for (int i = 0; i < a->rows; i++) {
    for (int k = a->start[i]; k < a->start[i + 1]; k++)
      b[i] -= a->value[k] * x[a->column[k]];
    squares += b[i] * b[i];
  }
  return sqrt(squares);
}

int main(int argc, char **argv) {
  int side = 56, limit = 100000, rounds = 3;
  const char *input = NULL;
  parseOptions(argc, argv,
               (Option[]){{"--input", NULL, 0, &input},
                          {"--iterations", &limit, 1000000000, NULL},
                          {"--size", &side, 500, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  Matrix a = input ? readMatrix(input) : laplacian(side);
  size_t n = a.rows, bytes = n * sizeof(double);
  double *b = allocate(1, bytes), *x = allocate(1, bytes);
  double *r = allocate(1, bytes), *p = allocate(1, bytes);
  double *q = allocate(1, bytes);

  // The right-hand side comes from a random solution.
  unsigned long long seed = 1;
  for (size_t i = 0; i < n; i++)
    x[i] = uniform(&seed);
  double length = subtractProduct(&a, x, b);
  double goal = pow(tolerance * length, 2), seconds = 0;

  int iterations = 0;
  for (int round = 0; round < rounds; round++) {
    memset(x, 0, bytes);
    memcpy(r, b, bytes);
    memcpy(p, b, bytes);
    double start = secondsNow();
    iterations = solve(&a, limit, goal, x, r, p, q);
    seconds += secondsNow() - start;
  }

  printf("%d rows, %d entries, %d iterations\n", a.rows, a.start[n],
         iterations);
  bool passed = within("relative residual", subtractProduct(&a, x, b) / length,
                       100 * tolerance);
  if (!passed)
    puts("no convergence: is the matrix symmetric and positive definite?");
  // Each iteration waits for sums over all of the one before.
  double passes = (double)iterations * rounds;
  printWork((Work){.type = "double",
                   .operations = (2.0 * a.start[n] + 10.0 * a.rows) * passes,
                   .bytes = 12.0 * a.start[n] + 36.0 * a.rows,
                   .passes = passes});
  freeMatrix(a);
  double *vectors[] = {b, x, r, p, q};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
    free(vectors[i]);
  return report(seconds, passed);
}
