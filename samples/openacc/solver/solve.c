#include "../../common/support.h"
#include "plate.h"

#include <stdlib.h>
#include <string.h>

static double sweep(int n, const Material *material, const double *before,
                    const double *u, double *next, double *k) {
  double squares = 0;
#pragma acc data present(material[0 : n * n], before[0 : n * n], u[0 : n * n], \
                         next[0 : n * n], k[0 : n * n])
  {
#pragma acc parallel
    updateConductivities(n, material, u, k);
#pragma acc parallel loop gang reduction(+ : squares)
    for (int row = 1; row < n - 1; row++)
      squares += relaxRow(n, row, before, k, u, next);
  }
  return squares;
}

int solve(int n, int mostSweeps, const Material *material, const double *before,
          double *u) {
  size_t cells = (size_t)n * n;
  double *k = allocate(cells, sizeof *k), *next = allocate(cells, sizeof *next);
  memcpy(next, u, cells * sizeof *u);
  int sweeps = 0;
#pragma acc data copyin(material[0 : cells], before[0 : cells],                \
                        next[0 : cells]) create(k[0 : cells])                  \
    copy(u[0 : cells])
  for (double squares = 1; sweeps < mostSweeps && squares > 1e-22;
       sweeps += 2) {
    sweep(n, material, before, u, next, k);
    squares = sweep(n, material, before, next, u, k);
  }
  free(k);
  free(next);
  return sweeps;
}
