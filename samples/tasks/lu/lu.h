#ifndef SAMPLES_TASKS_LU_H
#define SAMPLES_TASKS_LU_H

/// A square of square blocks, each stored row by row. A block of zeros is null.
typedef struct {
  int count, side;
  double **blocks;
} Matrix;

/// The block, which is made if it was null.
double *fillIn(Matrix m, int row, int column);

/// Replaces A by L and U with L U = A, leaving out the ones on the diagonal of
/// L. There is no pivoting, so the diagonal of A must dominate.
void factor(Matrix m);

#endif
