// Factors a matrix in which most blocks are zero, and solves a system with it.
#include "../../common/support.h"
#include "lu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double *fillIn(Matrix m, int row, int column) {
  double **block = &m.blocks[row * m.count + column];
  if (!*block)
    *block = allocate(m.side * m.side, sizeof **block);
  return *block;
}

/// Three diagonals of blocks, and one in twenty of the others.
static Matrix randomMatrix(int count, int side) {
  Matrix m = {count, side, (double **)allocate(count * count, sizeof(void *))};
  unsigned long long seed = 1;
  for (int row = 0; row < count; row++)
    for (int column = 0; column < count; column++) {
      if (abs(row - column) > 1 && uniform(&seed) > 0.05)
        continue;
      double *block = fillIn(m, row, column);
      for (int i = 0; i < side * side; i++)
        block[i] = (uniform(&seed) - 0.5) / (count * side) +
                   (row == column && i % (side + 1) == 0);
    }
  return m;
}

static double entry(Matrix m, int i, int j) {
  const double *block = m.blocks[i / m.side * m.count + j / m.side];
  return block ? block[i % m.side * m.side + j % m.side] : 0;
}

/// The product of x and a row, from one column up to another.
static double dot(Matrix m, int row, int from, int to, const double *x) {
  double sum = 0;
  for (int j = from; j < to; j++)
    sum += entry(m, row, j) * x[j];
  return sum;
}

static void solve(Matrix lu, int n, double *x) {
  for (int i = 0; i < n; i++)
    x[i] -= dot(lu, i, 0, i, x);
  for (int i = n - 1; i >= 0; i--)
    x[i] = (x[i] - dot(lu, i, i + 1, n, x)) / entry(lu, i, i);
}

static int blocksInUse(Matrix m) {
  int used = 0;
  for (int i = 0; i < m.count * m.count; i++)
    used += m.blocks[i] != NULL;
  return used;
}

int main(int argc, char **argv) {
  int count = 48, side = 64;
  parseOptions(argc, argv,
               (Option[]){{"--size", &count, 4096, NULL},
                          {"--block", &side, 4096, NULL},
                          {0}});
  Matrix m = randomMatrix(count, side);
  int n = count * side, before = blocksInUse(m);
  double *exact = allocate(n, sizeof *exact), *x = allocate(n, sizeof *x);
  for (int i = 0; i < n; i++)
    exact[i] = cos(i);
  for (int i = 0; i < n; i++)
    x[i] = dot(m, i, 0, n, exact);

  double start = secondsNow();
  factor(m);
  double seconds = secondsNow() - start;

  solve(m, n, x);
  double error = 0;
  for (int i = 0; i < n; i++)
    error = hypot(error, x[i] - exact[i]);
  printf("blocks in use: %d, then %d\n", before, blocksInUse(m));
  printDigest(x, n * sizeof *x);
  for (int i = 0; i < count * count; i++)
    free(m.blocks[i]);
  free((void *)m.blocks);
  free(exact);
  free(x);
  return report(seconds, within("error of the solution", error, 1e-14 * n));
}
