// Stands in for tasks.c and tiles.c, for comparison: OpenBLAS's own threads
// factor the matrix, which must be a single tile.
#include "../../common/support.h"
#include "cholesky.h"

#include <f77blas.h>

/// It uses all cores, or as many as OPENBLAS_NUM_THREADS says.
void prepareBlas(void) {}

void factor(Matrix m) {
  if (m.tiles != 1)
    fail("--tile must be at least --size");
  int status;
  BLAS(, potrf_)("L", &m.side, m.data, &m.stride, &status);
  if (status != 0)
    fail("potrf gives status %d", status);
}
