#include "nbody.h"

#include <math.h>

void simulate(const Bodies *bodies, int steps, float dt) {
  int n = bodies->count;
  const float *mass = bodies->mass;
  Vectors p = bodies->position, v = bodies->velocity, a = bodies->acceleration;
#pragma acc kernels
  for (int step = 0; step < steps; step++) {
    for (int i = 0; i < n; i++) {
      p.x[i] += dt * v.x[i];
      p.y[i] += dt * v.y[i];
      p.z[i] += dt * v.z[i];
    }
    for (int i = 0; i < n; i++) {
      float ax = 0, ay = 0, az = 0;
      for (int j = 0; j < n; j++) {
        float dx = p.x[j] - p.x[i], dy = p.y[j] - p.y[i], dz = p.z[j] - p.z[i];
        float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
        float pull = mass[j] / (squared * sqrtf(squared));
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
      }
      a.x[i] = ax;
      a.y[i] = ay;
      a.z[i] = az;
    }
    for (int i = 0; i < n; i++) {
      v.x[i] += dt * a.x[i];
      v.y[i] += dt * a.y[i];
      v.z[i] += dt * a.z[i];
    }
  }
}
