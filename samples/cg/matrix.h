// Square sparse matrices in compressed rows.
#ifndef SAMPLES_MATRIX_H
#define SAMPLES_MATRIX_H

typedef struct {
  int rows;
  /// Row i has the entries from start[i] up to start[i + 1].
  int *start, *column;
  double *value;
} Matrix;

/// Reads a Matrix Market file of coordinates: real or integer, general or
/// symmetric.
Matrix readMatrix(const char *path);

/// The seven-point Laplacian on a cube of side^3 points.
Matrix laplacian(int side);

void freeMatrix(Matrix matrix);

#endif
