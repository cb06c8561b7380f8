#include "wave.h"

void propagate(int n, int rounds, float stiffness, float now[n][n][n],
               float before[n][n][n]) {
  float centre = 2 - 6 * stiffness;
#pragma acc kernels
  for (int round = 0; round < rounds; round++) {
    for (int z = 1; z < n - 1; z++)
      for (int y = 1; y < n - 1; y++)
        for (int x = 1; x < n - 1; x++) {
          float around = now[z - 1][y][x] + now[z + 1][y][x] +
                         now[z][y - 1][x] + now[z][y + 1][x] +
                         now[z][y][x - 1] + now[z][y][x + 1];
          before[z][y][x] =
              centre * now[z][y][x] - before[z][y][x] + stiffness * around;
        }
    for (int z = 1; z < n - 1; z++)
      for (int y = 1; y < n - 1; y++)
        for (int x = 1; x < n - 1; x++) {
          float around = before[z - 1][y][x] + before[z + 1][y][x] +
                         before[z][y - 1][x] + before[z][y + 1][x] +
                         before[z][y][x - 1] + before[z][y][x + 1];
          now[z][y][x] =
              centre * before[z][y][x] - now[z][y][x] + stiffness * around;
        }
  }
}
