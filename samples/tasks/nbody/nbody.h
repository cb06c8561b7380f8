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

/// Adds the pull of the sources to the accelerations of the targets. By custom,
/// a pair counts as 20 flops.
#pragma omp task in([4 * n]targets, [4 * n]sources) inout([3 * n]accelerations) label("attract") cost(20.0 * n * n)
void attract(int n, const float *targets, const float *sources,
             float *accelerations);

#if defined(_OMPSS) || defined(__CUDACC__)
enum { Threads = 128 };

/// The same as a kernel, with a thread for each target.
#pragma omp target device(cuda) implements(attract) ndrange(1, n, Threads) shmem(Threads * sizeof(float[4]))
#pragma omp task in([4 * n]targets, [4 * n]sources) inout([3 * n]accelerations)
__global__ void attractOnGpu(int n, const float *targets, const float *sources,
                             float *accelerations);
#endif

/// Each step moves the bodies and finds their new accelerations.
void simulate(Cloud cloud, int steps, float dt);

#endif
