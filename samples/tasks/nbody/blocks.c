#include "nbody.h"

#include <math.h>

/// With the targets innermost, vectors need no change in the order of a sum.
void attract(int n, const float *targets, const float *sources,
             float *restrict accelerations) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      float dx = sources[X * n + j] - targets[X * n + i];
      float dy = sources[Y * n + j] - targets[Y * n + i];
      float dz = sources[Z * n + j] - targets[Z * n + i];
      float squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      float pull = sources[Mass * n + j] / (squared * sqrtf(squared));
      accelerations[X * n + i] += pull * dx;
      accelerations[Y * n + i] += pull * dy;
      accelerations[Z * n + i] += pull * dz;
    }
}
