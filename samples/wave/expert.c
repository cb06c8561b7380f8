#include "wave.h"

static void step(long n, float stiffness, float to[restrict n][n][n],
                 float from[restrict n][n][n]) {
  float centre = 2 - 6 * stiffness;
#pragma omp for schedule(static)
  for (long z = 1; z < n - 1; z++)
    for (long y = 1; y < n - 1; y++)
#pragma omp simd
      for (long x = 1; x < n - 1; x++) {
        float around = from[z - 1][y][x] + from[z + 1][y][x] +
                       from[z][y - 1][x] + from[z][y + 1][x] +
                       from[z][y][x - 1] + from[z][y][x + 1];
        to[z][y][x] = centre * from[z][y][x] - to[z][y][x] + stiffness * around;
      }
}

void propagate(int n, int rounds, float stiffness, float now[n][n][n],
               float before[n][n][n]) {
#pragma omp parallel
  for (int round = 0; round < rounds; round++) {
    step(n, stiffness, before, now);
    step(n, stiffness, now, before);
  }
}
