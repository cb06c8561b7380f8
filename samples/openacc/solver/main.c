// A solver in several files, whose kernels call routines of other files and of
// a static library:
//
//   acccc -acc -c materials/materials.c && ar rcs libmaterials.a materials.o
//   acccc -acc *.c ../../common/support.c -L. -lmaterials
#include "../../common/support.h"
#include "plate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/// Runs the time step backwards, so that its answer is known.
static double *stepBack(int n, const Material *material, const double *after) {
  size_t cells = (size_t)n * n;
  double *before = allocate(cells, sizeof *before);
  double *k = allocate(cells, sizeof *k);
  updateConductivities(n, material, after, k);
  for (int row = 1; row < n - 1; row++)
    for (int cell = (row * n) + 1; cell < ((row + 1) * n) - 1; cell++) {
      Coupling around = couplingAt(n, k, after, cell);
      before[cell] = (after[cell] * (1 + around.conductance)) - around.inflow;
    }
  free(k);
  return before;
}

int main(int argc, char **argv) {
  int inside = 766, mostSweeps = 1000;
  parseOptions(argc, argv,
               (Option[]){{"--size", &inside, 20000, NULL},
                          {"--sweeps", &mostSweeps, 1000000, NULL},
                          {0}});
  int n = inside + 2;
  size_t cells = (size_t)n * n;
  Material *material = allocate(cells, sizeof *material);
  double *exact = allocate(cells, sizeof *exact);
  double *u = allocate(cells, sizeof *u);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      int cell = (row * n) + column;
      bool isRim = row % (n - 1) == 0 || column % (n - 1) == 0;
      material[cell] = (Material)(((row / 8) + (column / 8)) % MaterialCount);
      exact[cell] = 0.5 + (0.4 * sin(7.0 * row / n) * cos(11.0 * column / n));
      u[cell] = isRim ? exact[cell] : 0.5;
    }
  double *before = stepBack(n, material, exact);

  double start = secondsNow();
  int sweeps = solve(n, mostSweeps, material, before, u);
  double seconds = secondsNow() - start;

  double error = 0;
  for (size_t cell = 0; cell < cells; cell++)
    error = worse(error, fabs(u[cell] - exact[cell]));
  printf("%d x %d cells, %d sweeps\n", n, n, sweeps);
  free(material);
  free(exact);
  free(u);
  free(before);
  return report(seconds, within("greatest error", error, 1e-9));
}
