#ifndef SAMPLES_NBODY_H
#define SAMPLES_NBODY_H

typedef struct {
  float *x, *y, *z;
} Vectors;

typedef struct {
  int count;
  float *mass;
  Vectors position, velocity, acceleration;
} Bodies;

/// Added to each squared distance, so that close encounters stay finite.
#define SOFTENING 0.01f

/// Takes steps of length dt: each moves the bodies, finds their accelerations
/// under gravity, and then changes their velocities.
void simulate(const Bodies *bodies, int steps, float dt);

#endif
