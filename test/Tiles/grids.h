// Arrays that end at a fence and hold fractions, so that a step beyond one, or
// another order of operations, shows.
#include "../Support/cases.h"

enum { MostGrids = 16 };
static struct {
  void *data;
  size_t bytes;
} grids[MostGrids];
static int grid_count;

#define GRID_MAKER(type, name, value)                  \
  CASE_HELPER void *name(int count) {                  \
    const size_t bytes = (size_t)count * sizeof(type); \
    type *all = (type *)malloc(bytes + 1);             \
    unsigned seed = (unsigned)(count + grid_count);    \
    for (int at = 0; at < count; at++) {               \
      seed = seed * 1664525U + 1013904223U;            \
      all[at] = (type)(value);                         \
    }                                                  \
    grids[grid_count].data = before_fence(all, bytes); \
    grids[grid_count].bytes = bytes;                   \
    free(all);                                         \
    return grids[grid_count++].data;                   \
  }
GRID_MAKER(double, doubles, (seed >> 8) % 1999 / 997.0 - 1)
GRID_MAKER(float, floats, (seed >> 8) % 1999 / 997.0 - 1)
GRID_MAKER(int, ints, (seed >> 8) % 97)
GRID_MAKER(unsigned char, letters, (seed >> 8) % 4)

// A square matrix that needs no pivoting.
CASE_HELPER void *dominant(int n) {
  double *all = (double *)doubles(n * n);
  for (int at = 0; at < n; at++)
    all[at * n + at] = 2 * n;
  return all;
}

CASE_HELPER void show_grids(void) {
  for (int at = 0; at < grid_count; at++)
    show_bytes(grids[at].data, grids[at].bytes);
  grid_count = 0;
}

#define TILED(...) SHARED(__VA_ARGS__, show_grids())
#define ANY(...) EITHER(__VA_ARGS__, show_grids())
