#include "../common/device.cuh"
extern "C" {
#include "heat.h"
}

namespace {

constexpr int Columns = 128, Rows = 8;

/// A thread walks down a few rows of one column, and keeps the vertical
/// neighbours in registers. The cache serves the horizontal ones.
__global__ void __launch_bounds__(Columns)
    sweep(int n, double *__restrict__ to, const double *__restrict__ from) {
  int j = blockIdx.x * Columns + threadIdx.x, top = 1 + blockIdx.y * Rows;
  if (j < 1 || j >= n - 1)
    return;
  double column[Rows + 2];
#pragma unroll
  for (int k = 0; k < Rows + 2; k++)
    column[k] = from[min(top - 1 + k, n - 1) * n + j];
#pragma unroll
  for (int k = 0; k < Rows; k++) {
    int at = (top + k) * n + j;
    if (top + k < n - 1)
      to[at] = 0.25 * (column[k] + column[k + 2] + from[at - 1] + from[at + 1]);
  }
}

} // namespace

void diffuse(int n, int rounds, double *plate, double *next) {
  size_t cells = (size_t)n * n;
  DeviceArray<double> even(cells, plate), odd(cells, next);
  dim3 grid(blocksFor(n, Columns), blocksFor(n - 2, Rows));
  for (int round = 0; round < rounds; round++) {
    sweep<<<grid, Columns>>>(n, odd.data, even.data);
    sweep<<<grid, Columns>>>(n, even.data, odd.data);
  }
  even.download(plate);
  odd.download(next);
}
