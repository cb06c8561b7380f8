#ifndef SAMPLES_TASKS_NBODY_H
#define SAMPLES_TASKS_NBODY_H

/// A block of n bodies has n of each of these in a row. A block of vectors has
/// no masses.
enum { X, Y, Z, Mass };

/// The blocks follow each other in each array.
typedef struct {
  int blocks, perBlock;
  float *bodies, *velocities, *accelerations;
} Cloud;

/// Added to each squared distance, so that close encounters stay finite.
#define SOFTENING 0.01f

/// Changes the velocities by the accelerations, which it then clears, and the
/// positions by the velocities.
#pragma omp task inout([4 * n]bodies, [3 * n]velocities, [3 * n]accelerations)
void move(int n, float dt, float *bodies, float *velocities,
          float *accelerations);

/// Adds the pull of the sources to the accelerations of the targets.
#pragma omp task in([4 * n]targets, [4 * n]sources) inout([3 * n]accelerations)
void attract(int n, const float *targets, const float *sources,
             float *accelerations);

/// Each step moves the bodies and finds their new accelerations.
void simulate(Cloud cloud, int steps, float dt);

#endif
