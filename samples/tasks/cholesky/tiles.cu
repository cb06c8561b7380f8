// Host code that queues work on the task's stream. It runs in the process that
// has the GPU, and its pointers are device addresses.
extern "C" {
#include "../../common/support.h"
#include "tiles.h"
}

#include <cublas_v2.h>
#include <nanos_cuda.h>

namespace {

constexpr int Corner = 32;

void check(cublasStatus_t status, const char *call) {
  if (status != CUBLAS_STATUS_SUCCESS)
    fail("cuBLAS's %s gives status %d", call, (int)status);
}

/// One thread for each row. A matrix that is not positive definite gets NaNs.
__global__ void factorCorner(int n, int ld, Real *a) {
  int i = threadIdx.x;
  for (int j = 0; j < n; j++) {
    Real rest = 0;
    if (i >= j) {
      rest = a[j * ld + i];
      for (int k = 0; k < j; k++)
        rest -= a[k * ld + i] * a[k * ld + j];
    }
    if (i == j)
      a[j * ld + j] = sqrt(rest);
    __syncthreads();
    if (i > j)
      a[j * ld + i] = rest / a[j * ld + j];
    __syncthreads();
  }
}

void solve(int rows, int n, int ld, const Real *l, Real *b) {
  const Real one = 1;
  check(CUBLAS(trsm)(nanos_get_cublas_handle(), CUBLAS_SIDE_RIGHT,
                     CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_NON_UNIT,
                     rows, n, &one, l, ld, b, ld),
        "trsm");
}

void subtractSquare(int n, int columns, int ld, const Real *a, Real *c) {
  const Real one = 1, minusOne = -1;
  check(CUBLAS(syrk)(nanos_get_cublas_handle(), CUBLAS_FILL_MODE_LOWER,
                     CUBLAS_OP_N, n, columns, &minusOne, a, ld, &one, c, ld),
        "syrk");
}

/// Factoring by halves leaves all but the corners to cuBLAS.
void factorByHalves(int n, int ld, Real *a) {
  if (n <= Corner) {
    factorCorner<<<1, n, 0, nanos_get_kernel_execution_stream()>>>(n, ld, a);
    return;
  }
  int half = (n / Corner + 1) / 2 * Corner;
  Real *below = a + half, *rest = below + (size_t)half * ld;
  factorByHalves(half, ld, a);
  solve(n - half, half, ld, a, below);
  subtractSquare(n - half, half, ld, below, rest);
  factorByHalves(n - half, ld, rest);
}

} // namespace

void factorTileOnGpu(int n, int ld, Real *a, int) { factorByHalves(n, ld, a); }

void solveTileOnGpu(int n, int ld, const Real *l, Real *b, int) {
  solve(n, n, ld, l, b);
}

void updateDiagonalOnGpu(int n, int ld, const Real *a, Real *c, int) {
  subtractSquare(n, n, ld, a, c);
}

void updateTileOnGpu(int n, int ld, const Real *a, const Real *b, Real *c,
                     int) {
  const Real one = 1, minusOne = -1;
  check(CUBLAS(gemm)(nanos_get_cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_T, n, n,
                     n, &minusOne, a, ld, b, ld, &one, c, ld),
        "gemm");
}
