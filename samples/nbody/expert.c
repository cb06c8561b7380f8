#include "nbody.h"

#include <math.h>

// Every loop has the same static schedule, so a thread keeps its own bodies.
// Barriers are needed only around the reading of the others' positions.

static void advance(int n, float dt, Vectors value, Vectors rate) {
#pragma omp for simd schedule(static) nowait
  for (int i = 0; i < n; i++) {
    value.x[i] += dt * rate.x[i];
    value.y[i] += dt * rate.y[i];
    value.z[i] += dt * rate.z[i];
  }
}

static void attract(int n, const float *restrict mass, const float *restrict x,
                    const float *restrict y, const float *restrict z,
                    Vectors acceleration) {
#pragma omp for schedule(static) nowait
  for (int i = 0; i < n; i++) {
    float xi = x[i], yi = y[i], zi = z[i], ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
    for (int j = 0; j < n; j++) {
      float dx = x[j] - xi, dy = y[j] - yi, dz = z[j] - zi;
      float squared = SOFTENING + dx * dx + dy * dy + dz * dz;
      float pull = mass[j] / (squared * sqrtf(squared));
      ax += pull * dx, ay += pull * dy, az += pull * dz;
    }
    acceleration.x[i] = ax, acceleration.y[i] = ay, acceleration.z[i] = az;
  }
}

void simulate(const Bodies *bodies, int steps, float dt) {
  const Bodies b = *bodies;
#pragma omp parallel firstprivate(b)
  for (int step = 0; step < steps; step++) {
    advance(b.count, dt, b.position, b.velocity);
#pragma omp barrier
    attract(b.count, b.mass, b.position.x, b.position.y, b.position.z,
            b.acceleration);
    advance(b.count, dt, b.velocity, b.acceleration);
#pragma omp barrier
  }
}
