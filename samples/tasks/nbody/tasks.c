#include "nbody.h"

void simulate(Cloud c, int steps, float dt) {
  int n = c.perBlock;
  for (int step = 0; step < steps; step++) {
    for (int i = 0; i < c.blocks; i++)
      move(n, dt, c.bodies + 4 * n * i, c.velocities + 3 * n * i,
           c.accelerations + 3 * n * i);
    for (int j = 0; j < c.blocks; j++)
      for (int i = 0; i < c.blocks; i++)
        attract(n, c.bodies + 4 * n * i, c.bodies + 4 * n * j,
                c.accelerations + 3 * n * i);
  }
#pragma omp taskwait
}
