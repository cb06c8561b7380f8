// A square plate with a hot and a cold side settles, by Gauss-Seidel sweeps.
#include "../../common/support.h"
#include "heat.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/// The slope is steady. The wave is the slowest way in which Gauss-Seidel
/// sweeps settle: each only scales it, so it is known in closed form at any
/// time.
static double temperature(int n, int i, int j, int sweeps) {
  double angle = acos(-1) / (n - 1);
  double wave = sin(angle * i) * sin(angle * j);
  return 80.0 * j / (n - 1) + 50 * pow(cos(angle), i + j + 2 * sweeps) * wave;
}

int main(int argc, char **argv) {
  int inside = 1024, tile = 128, sweeps = 100;
  parseOptions(argc, argv,
               (Option[]){{"--size", &inside, 32766, NULL},
                          {"--tile", &tile, 32766, NULL},
                          {"--rounds", &sweeps, 1000000, NULL},
                          {0}});
  int n = inside + 2;
  double (*plate)[n] = allocate(n, sizeof *plate);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      plate[i][j] = temperature(n, i, j, 0);

  double start = secondsNow();
  double change = relax(n, plate, tile, sweeps);
  double seconds = secondsNow() - start;

  double error = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      error = hypot(error, plate[i][j] - temperature(n, i, j, sweeps));
  printf("largest change in a sweep: %.9g\n", change);
  printDigest(plate, n * sizeof *plate);
  free(plate);
  return report(seconds, within("error of the temperatures", error, 1e-9 * n));
}
