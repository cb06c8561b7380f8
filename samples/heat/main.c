// Heat flows through a square plate whose rim is held at fixed temperatures.
#include "../common/pgm.h"
#include "../common/support.h"
#include "heat.h"

#include <math.h>
#include <stdlib.h>

/// The plate starts as a steady slope plus sine waves. A sweep only scales
/// each wave, so the temperatures are known in closed form at any time.
static const struct {
  int down, across;
  double height;
} waves[] = {{1, 1, 40}, {3, 2, 15}, {5, 8, 10}, {17, 13, 8}, {41, 47, 5}};

static double *exactPlate(int n, int sweeps) {
  double *plate = allocate((size_t)n * n, sizeof *plate);
  double *profile = allocate(n, sizeof *profile);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      plate[i * n + j] = 20 + 30.0 * (i + j) / (n - 1);

  double angle = acos(-1) / (n - 1);
  for (size_t w = 0; w < sizeof waves / sizeof *waves; w++) {
    double down = waves[w].down * angle, across = waves[w].across * angle;
    double height =
        waves[w].height * pow((cos(down) + cos(across)) / 2, sweeps);
    for (int j = 0; j < n; j++)
      profile[j] = height * sin(across * j);
    for (int i = 0; i < n; i++) {
      double scale = sin(down * i);
      for (int j = 0; j < n; j++)
        plate[i * n + j] += scale * profile[j];
    }
  }
  free(profile);
  return plate;
}

static double distanceFromExact(int n, int sweeps, const double *plate) {
  double *exact = exactPlate(n, sweeps);
  double squares = 0;
  for (int i = 0; i < n * n; i++)
    squares += (plate[i] - exact[i]) * (plate[i] - exact[i]);
  free(exact);
  return sqrt(squares);
}

static void drawPlate(const char *path, int n, const double *plate) {
  Picture picture = blackPicture(n, n);
  for (int i = 0; i < n * n; i++)
    picture.pixels[i] = (unsigned char)fmin(fmax(2 * plate[i], 0), 255);
  writePicture(path, picture);
  free(picture.pixels);
}

int main(int argc, char **argv) {
  int inside = 766, rounds = 1000;
  const char *output = "heat.pgm";
  parseOptions(argc, argv,
               (Option[]){{"--size", &inside, LongestSide - 2, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {"--output", NULL, 0, &output},
                          {0}});
  int n = inside + 2;
  double *plate = exactPlate(n, 0), *next = exactPlate(n, 0);

  double start = secondsNow();
  diffuse(n, rounds, plate, next);
  double seconds = secondsNow() - start;

  drawPlate(output, n, plate);
  bool passed = within("distance from the exact temperatures",
                       distanceFromExact(n, 2 * rounds, plate), 1e-9 * n);
  printWork((Work){.type = "double",
                   .operations = 4.0 * inside * inside * 2 * rounds,
                   .bytes = 2.0 * n * n * sizeof *plate,
                   .passes = 1});
  free(plate);
  free(next);
  return report(seconds, passed);
}
