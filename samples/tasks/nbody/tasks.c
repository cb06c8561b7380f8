#include "nbody.h"

/// Changes the velocities by the accelerations, which it then clears, and the
/// positions by the velocities. On a device, the loop becomes a kernel.
#pragma omp target device(smp, cuda)
#pragma omp task inout([4 * n]bodies, [3 * n]velocities, [3 * n]accelerations) label("move") cost(12.0 * n)
static void move(int n, float dt, float *bodies, float *velocities,
                 float *accelerations) {
#pragma acc kernels
  for (int i = 0; i < 3 * n; i++) {
    velocities[i] += dt * accelerations[i];
    bodies[i] += dt * velocities[i];
    accelerations[i] = 0;
  }
}

/// Each block starts with its own bodies and goes round the others, so no block
/// is wanted by all devices at once.
void simulate(Cloud c, int steps, float dt) {
  int n = c.perBlock;
  for (int step = 0; step < steps; step++) {
    for (int i = 0; i < c.blocks; i++)
      move(n, dt, c.bodies + 4 * n * i, c.velocities + 3 * n * i,
           c.accelerations + 3 * n * i);
    for (int ahead = 0; ahead < c.blocks; ahead++)
      for (int i = 0; i < c.blocks; i++)
        attract(n, c.bodies + 4 * n * i,
                c.bodies + 4 * n * ((i + ahead) % c.blocks),
                c.accelerations + 3 * n * i);
  }
#pragma omp taskwait
}
