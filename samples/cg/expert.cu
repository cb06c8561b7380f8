#include "../common/device.cuh"
extern "C" {
#include "cg.h"
}

namespace {

constexpr int Threads = 256, BlocksPerMultiprocessor = 8;
constexpr unsigned WholeWarp = ~0U;

// The scalars stay on the device, and the host looks at them once for a batch
// of iterations. The kernels of an iteration past the goal return at once.
constexpr int Batch = 16;
struct Sums {
  /// The residual's squared length before each iteration, and after the last.
  double residual[Batch + 1];
  double curvature[Batch];
};

__device__ double sumOfLanes(double value, int lanes) {
  for (int step = lanes / 2; step > 0; step /= 2)
    value += __shfl_down_sync(WholeWarp, value, step, lanes);
  return value;
}

__device__ void addBlockSum(double *total, double value) {
  __shared__ double ofWarps[Threads / WarpSize];
  value = sumOfLanes(value, WarpSize);
  if (threadIdx.x % WarpSize == 0)
    ofWarps[threadIdx.x / WarpSize] = value;
  __syncthreads();
  if (threadIdx.x > 0)
    return;
  for (int warp = 1; warp < Threads / WarpSize; warp++)
    value += ofWarps[warp];
  atomicAdd(total, value);
}

#define FOR_EACH(i, n)                                                         \
  for (long i = blockIdx.x * Threads + threadIdx.x; i < (n);                   \
       i += gridDim.x * Threads)

__global__ void measure(int n, const double *__restrict__ r, Sums *sums) {
  double squares = 0;
  FOR_EACH(i, n) { squares += r[i] * r[i]; }
  addBlockSum(&sums->residual[0], squares);
}

/// A few neighbouring lanes share each row, so that they read adjacent entries.
template <int Lanes>
__global__ void __launch_bounds__(Threads)
    multiply(Matrix a, double goal, const double *__restrict__ p,
             double *__restrict__ q, Sums *sums, int step) {
  if (!(sums->residual[step] > goal))
    return;
  constexpr int Rows = Threads / Lanes;
  int lane = threadIdx.x % Lanes;
  double curvature = 0;
  for (long top = blockIdx.x * Rows; top < a.rows; top += gridDim.x * Rows) {
    long row = top + threadIdx.x / Lanes;
    double sum = 0;
    if (row < a.rows)
      for (int k = a.start[row] + lane, end = a.start[row + 1]; k < end;
           k += Lanes)
        sum += a.value[k] * p[a.column[k]];
    sum = sumOfLanes(sum, Lanes);
    if (row < a.rows && lane == 0) {
      q[row] = sum;
      curvature += p[row] * sum;
    }
  }
  addBlockSum(&sums->curvature[step], curvature);
}

__global__ void descend(int n, double goal, double *__restrict__ r,
                        const double *__restrict__ q, Sums *sums, int step) {
  if (!(sums->residual[step] > goal))
    return;
  double alpha = sums->residual[step] / sums->curvature[step], squares = 0;
  FOR_EACH(i, n) {
    r[i] -= alpha * q[i];
    squares += r[i] * r[i];
  }
  addBlockSum(&sums->residual[step + 1], squares);
}

/// The solution moves here, where p is read anyway.
__global__ void turn(int n, double goal, double *__restrict__ x,
                     const double *__restrict__ r, double *__restrict__ p,
                     const Sums *sums, int step) {
  double residual = sums->residual[step];
  if (!(residual > goal))
    return;
  double alpha = residual / sums->curvature[step];
  double beta = sums->residual[step + 1] / residual;
  FOR_EACH(i, n) {
    x[i] += alpha * p[i];
    p[i] = r[i] + beta * p[i];
  }
}

struct Solver {
  Solver(const Matrix &a, const double *hostX, const double *hostR,
         const double *hostP)
      : n(a.rows), entries(a.start[n]), start(n + 1, a.start),
        column(entries, a.column), value(entries, a.value), x(n, hostX),
        r(n, hostR), p(n, hostP), q(n), sums(1),
        blocks(residentBlocks(n, Threads, BlocksPerMultiprocessor)) {}

  void queueIteration(double goal, int step) {
    Matrix a = {n, start.data, column.data, value.data};
    if (entries / n < WarpSize)
      multiply<4>
          <<<blocks, Threads>>>(a, goal, p.data, q.data, sums.data, step);
    else
      multiply<WarpSize>
          <<<blocks, Threads>>>(a, goal, p.data, q.data, sums.data, step);
    descend<<<blocks, Threads>>>(n, goal, r.data, q.data, sums.data, step);
    turn<<<blocks, Threads>>>(n, goal, x.data, r.data, p.data, sums.data, step);
  }

  /// Gives the number of iterations that were needed, up to steps.
  int iterate(double goal, int steps) {
    sums.clear();
    measure<<<blocks, Threads>>>(n, r.data, sums.data);
    for (int step = 0; step < steps; step++)
      queueIteration(goal, step);
    Sums seen;
    sums.download(&seen);
    int done = 0;
    while (done < steps && seen.residual[done] > goal)
      done++;
    return done;
  }

  int n, entries;
  DeviceArray<int> start, column;
  DeviceArray<double> value, x, r, p, q;
  DeviceArray<Sums> sums;
  int blocks;
};

} // namespace

int solve(const Matrix *a, int limit, double goal, double *x, double *r,
          double *p, double *q) {
  Solver solver(*a, x, r, p);
  int iterations = 0, done;
  do {
    int left = limit - iterations;
    done = solver.iterate(goal, left < Batch ? left : Batch);
    iterations += done;
  } while (done == Batch);
  if (iterations > 0) {
    solver.x.download(x);
    solver.r.download(r);
    solver.p.download(p);
    solver.q.download(q);
  }
  return iterations;
}
