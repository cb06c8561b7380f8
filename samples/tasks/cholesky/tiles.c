#include "tiles.h"
#include "../../common/support.h"
#include "cholesky.h"

#include <cblas.h>
#include <f77blas.h>

/// The tasks fill the cores, so each call stays on its own thread.
void prepareBlas(void) { openblas_set_num_threads(1); }

void factorTile(int n, int ld, double *a, int urgency) {
  (void)urgency;
  int status;
  dpotrf_("L", &n, a, &ld, &status);
  if (status != 0)
    fail("the matrix is not positive definite");
}

/// Substitution by halves leaves most of the work to dgemm, which is faster
/// than dtrsm.
static void solveColumns(int rows, int n, int ld, const double *l, double *b) {
  if (n <= 64) {
    cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit,
                rows, n, 1, l, ld, b, ld);
    return;
  }
  int half = n / 16 * 8;
  size_t skipped = (size_t)half * ld;
  solveColumns(rows, half, ld, l, b);
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, rows, n - half, half, -1,
              b, ld, l + half, ld, 1, b + skipped, ld);
  solveColumns(rows, n - half, ld, l + skipped + half, b + skipped);
}

void solveTile(int n, int ld, const double *l, double *b, int urgency) {
  (void)urgency;
  solveColumns(n, n, ld, l, b);
}

void updateDiagonal(int n, int ld, const double *a, double *c, int urgency) {
  (void)urgency;
  cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, n, n, -1, a, ld, 1, c,
              ld);
}

void updateTile(int n, int ld, const double *a, const double *b, double *c,
                int urgency) {
  (void)urgency;
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, n, n, n, -1, a, ld, b,
              ld, 1, c, ld);
}
