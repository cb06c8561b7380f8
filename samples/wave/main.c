// Sound rings in a cube whose walls are held at zero pressure.
#include "../common/support.h"
#include "wave.h"

#include <math.h>
#include <stdlib.h>

/// Exact in a float, and so is the weight of the centre.
static const float stiffness = 0.25f;

/// The pressure is a sum of standing waves. The scheme only turns the phase of
/// each, so the pressure is known in closed form at any step.
enum { Modes = 4 };
static const struct {
  int humps[3];
  double height;
} modes[Modes] = {
    {{1, 2, 1}, 1}, {{5, 3, 4}, 0.7}, {{11, 17, 13}, 0.5}, {{47, 31, 41}, 0.3}};

static float *exactPressure(int n, int step) {
  float (*pressure)[n][n] = allocate(n, sizeof *pressure);
  double (*profile)[3][n] = allocate(Modes, sizeof *profile);
  double heights[Modes];
  for (int m = 0; m < Modes; m++) {
    double cosine = 1;
    for (int axis = 0; axis < 3; axis++) {
      double angle = modes[m].humps[axis] * acos(-1) / (n - 1);
      cosine -= stiffness * (1 - cos(angle));
      for (int i = 0; i < n; i++)
        profile[m][axis][i] = sin(angle * i);
    }
    heights[m] = modes[m].height * cos(acos(cosine) * step);
  }
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++)
      for (int m = 0; m < Modes; m++) {
        double scale = heights[m] * profile[m][0][z] * profile[m][1][y];
        for (int x = 1; x < n - 1; x++)
          pressure[z][y][x] += (float)(scale * profile[m][2][x]);
      }
  free(profile);
  return (float *)pressure;
}

static double greatestError(int n, int step, const float *pressure) {
  float *exact = exactPressure(n, step);
  double greatest = 0;
  for (size_t i = 0; i < (size_t)n * n * n; i++)
    greatest = worse(greatest, fabsf(pressure[i] - exact[i]));
  free(exact);
  return greatest;
}

int main(int argc, char **argv) {
  int inside = 238, rounds = 30;
  parseOptions(argc, argv,
               (Option[]){{"--size", &inside, 2046, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  int n = inside + 2;
  void *now = exactPressure(n, 0), *before = exactPressure(n, -1);

  double start = secondsNow();
  propagate(n, rounds, stiffness, now, before);
  double seconds = secondsNow() - start;

  // Rounding errors add up as a random walk does.
  bool passed = within("greatest error of the pressure",
                       greatestError(n, 2 * rounds, now), 1e-5 * sqrt(rounds));
  printWork((Work){.type = "float",
                   .operations = 9 * pow(inside, 3) * 2 * rounds,
                   .bytes = 2 * pow(n, 3) * sizeof(float),
                   .passes = 1});
  free(now);
  free(before);
  return report(seconds, passed);
}
