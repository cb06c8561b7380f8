#include "cholesky.h"
#include "tiles.h"

/// Work on the leftmost column is the most urgent. So the next panel is ready
/// early, and a tile takes its updates one after another, while it is in cache.
void factor(Matrix m) {
  int n = m.side, ld = m.stride;
  for (int k = 0; k < m.tiles; k++) {
    factorTile(n, ld, tileAt(m, k, k), -k);
    for (int i = k + 1; i < m.tiles; i++)
      solveTile(n, ld, tileAt(m, k, k), tileAt(m, i, k), -k);
    for (int j = k + 1; j < m.tiles; j++) {
      updateDiagonal(n, ld, tileAt(m, j, k), tileAt(m, j, j), -j);
      for (int i = j + 1; i < m.tiles; i++)
        updateTile(n, ld, tileAt(m, i, k), tileAt(m, j, k), tileAt(m, i, j),
                   -j);
    }
  }
#pragma omp taskwait
}
