#ifndef SAMPLES_TASKS_CHOLESKY_H
#define SAMPLES_TASKS_CHOLESKY_H

#include <stddef.h>

/// -DSINGLE chooses single precision. BLAS(cblas_, gemm) is then cblas_sgemm.
#ifdef SINGLE
typedef float Real;
#define BLAS(prefix, name) prefix##s##name
#define CUBLAS(name) cublasS##name
#else
typedef double Real;
#define BLAS(prefix, name) prefix##d##name
#define CUBLAS(name) cublasD##name
#endif

/// The lower triangle of a symmetric matrix, as square tiles. Each tile lies in
/// one piece, column by column, with `stride` numbers from one to the next.
typedef struct {
  int tiles, side, stride;
  Real *data;
} Matrix;

static inline Real *tileAt(Matrix m, int row, int column) {
  return m.data + ((size_t)row * (row + 1) / 2 + column) * m.side * m.stride;
}

/// Tells OpenBLAS how many threads to use.
void prepareBlas(void);

/// Replaces a positive definite A by the lower triangular L with L L' = A.
void factor(Matrix m);

#endif
