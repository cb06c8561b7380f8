#include "tiles.h"
#include "../../common/support.h"

#include <cblas.h>
#include <f77blas.h>

/// The tasks fill the cores, so each call stays on its own thread.
void prepareBlas(void) { openblas_set_num_threads(1); }

void factorTile(int n, int ld, Real *a, int urgency) {
  (void)urgency;
  int status;
  BLAS(, potrf_)("L", &n, a, &ld, &status);
  if (status != 0)
    fail("the matrix is not positive definite");
}

/// Substitution by halves leaves most of the work to gemm, which is faster
/// than trsm.
static void solveColumns(int rows, int n, int ld, const Real *l, Real *b) {
  if (n <= 64) {
    BLAS(cblas_, trsm)(CblasColMajor, CblasRight, CblasLower, CblasTrans,
                       CblasNonUnit, rows, n, 1, l, ld, b, ld);
    return;
  }
  int half = n / 16 * 8;
  size_t skipped = (size_t)half * ld;
  solveColumns(rows, half, ld, l, b);
  BLAS(cblas_, gemm)(CblasColMajor, CblasNoTrans, CblasTrans, rows, n - half,
                     half, -1, b, ld, l + half, ld, 1, b + skipped, ld);
  solveColumns(rows, n - half, ld, l + skipped + half, b + skipped);
}

void solveTile(int n, int ld, const Real *l, Real *b, int urgency) {
  (void)urgency;
  solveColumns(n, n, ld, l, b);
}

void updateDiagonal(int n, int ld, const Real *a, Real *c, int urgency) {
  (void)urgency;
  BLAS(cblas_, syrk)(CblasColMajor, CblasLower, CblasNoTrans, n, n, -1, a, ld,
                     1, c, ld);
}

void updateTile(int n, int ld, const Real *a, const Real *b, Real *c,
                int urgency) {
  (void)urgency;
  BLAS(cblas_, gemm)(CblasColMajor, CblasNoTrans, CblasTrans, n, n, n, -1, a,
                     ld, b, ld, 1, c, ld);
}
