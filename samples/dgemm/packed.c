// The fourth step: packed panels, a tile of C in registers, and threads.
#include "dgemm.h"

#include <stdio.h>
#include <stdlib.h>

// The tile, a row of B and one element of A must fit in the vector registers.
// DEPTH keeps a panel of A in the first-level cache, and BLOCK_PANELS keeps
// that many panels of B in the second.
#if defined __AVX512F__
enum { ROWS = 8, COLUMNS = 24, DEPTH = 384, BLOCK_PANELS = 7 };
#elif defined __AVX__
enum { ROWS = 6, COLUMNS = 8, DEPTH = 256, BLOCK_PANELS = 12 };
#else
enum { ROWS = 4, COLUMNS = 4, DEPTH = 256, BLOCK_PANELS = 24 };
#endif
/// The panels of A in one piece of work for a thread.
enum { PIECE_PANELS = 4, LINE = 8 };

static long least(long x, long y) { return x < y ? x : y; }
static long partsOf(long whole, long part) { return (whole + part - 1) / part; }

/// Copies ROWS rows of A, so that the kernel reads them in order.
static void packRows(long rows, long depth, const double *a, long stride,
                     double (*panel)[ROWS]) {
  if (rows < ROWS)
    panel[0:depth][:] = 0;
  for (long p = 0; p < depth; p++)
    if (rows == ROWS)
      panel[p][:] = a[p:ROWS:stride];
    else
      panel[p][0:rows] = a[p:rows:stride];
}

/// The same for COLUMNS columns of B.
static void packColumns(long columns, long depth, const double *b, long stride,
                        double (*panel)[COLUMNS]) {
  if (columns < COLUMNS)
    panel[0:depth][:] = 0;
  for (long p = 0; p < depth; p++)
    if (columns == COLUMNS)
      panel[p][:] = b[p * stride:COLUMNS];
    else
      panel[p][0:columns] = b[p * stride:columns];
}

/// Adds the product of two panels to a whole tile of C.
static void addTile(long depth, double (*a)[ROWS], double (*b)[COLUMNS],
                    double *c, long stride) {
  double tile[ROWS][COLUMNS];
#pragma unroll
  for (int i = 0; i < ROWS; i++) {
    tile[i][:] = 0;
    for (int j = 0; j < COLUMNS + LINE; j += LINE)
      __builtin_prefetch(&c[i * stride + least(j, COLUMNS - 1)], 1, 2);
  }
  for (long p = 0; p < depth; p++)
#pragma unroll
    for (int i = 0; i < ROWS; i++)
      tile[i][:] += a[p][i] * b[p][:];
#pragma unroll
  for (int i = 0; i < ROWS; i++)
    c[i * stride:COLUMNS] += tile[i][:];
}

/// The same at an edge of C, where only a part of the tile exists.
static void addPart(long rows, long columns, long depth, double (*a)[ROWS],
                    double (*b)[COLUMNS], double *c, long stride) {
  double whole[ROWS][COLUMNS] = {0};
  addTile(depth, a, b, whole[0], COLUMNS);
  for (long i = 0; i < rows; i++)
    c[i * stride:columns] += whole[i][0:columns];
}

/// DEPTH columns of A and as many rows of B, or fewer, as panels.
typedef struct {
  long m, n, depth;
  double (*a)[ROWS], (*b)[COLUMNS];
} Slice;

/// Pieces that follow each other use the same block of B.
static void addPiece(Slice s, long piece, double *c) {
  long pieces = partsOf(s.m, ROWS * PIECE_PANELS), block = piece / pieces;
  long panels = partsOf(s.n, COLUMNS), blocks = partsOf(panels, BLOCK_PANELS);
  long top = piece % pieces * PIECE_PANELS;
  for (long i = top; i < least(top + PIECE_PANELS, partsOf(s.m, ROWS)); i++)
    for (long j = block * panels / blocks; j < (block + 1) * panels / blocks; j++) {
      long rows = least(ROWS, s.m - i * ROWS);
      long columns = least(COLUMNS, s.n - j * COLUMNS);
      double *corner = c + i * ROWS * s.n + j * COLUMNS;
      if (rows == ROWS && columns == COLUMNS)
        addTile(s.depth, s.a + i * s.depth, s.b + j * s.depth, corner, s.n);
      else
        addPart(rows, columns, s.depth, s.a + i * s.depth, s.b + j * s.depth,
                corner, s.n);
    }
}

static void *allocatePanels(long doubles) {
  void *panels =
      aligned_alloc(sizeof(double[LINE]), sizeof(double[LINE]) * partsOf(doubles, LINE));
  if (!panels) {
    perror("dgemm_packed");
    exit(2);
  }
  return panels;
}

void dgemm_packed(int m, int n, int k, const double *a, const double *b,
                  double *c) {
  if (m < 1 || n < 1 || k < 1)
    return;
  long down = partsOf(m, ROWS), across = partsOf(n, COLUMNS);
  long pieces = partsOf(down, PIECE_PANELS) * partsOf(across, BLOCK_PANELS);
  long step = partsOf(k, partsOf(k, DEPTH));
  Slice s = {m, n, step, allocatePanels(down * ROWS * step),
             allocatePanels(across * COLUMNS * step)};
  for (long p = 0; p < k; p += step) {
    s.depth = least(step, k - p);
#pragma acc region
    {
#pragma acc for independent
      for (long i = 0; i < down; i++)
        packRows(least(ROWS, m - i * ROWS), s.depth, a + i * ROWS * k + p, k,
                 s.a + i * s.depth);
#pragma acc for independent
      for (long j = 0; j < across; j++)
        packColumns(least(COLUMNS, n - j * COLUMNS), s.depth,
                    b + p * n + j * COLUMNS, n, s.b + j * s.depth);
#pragma acc for independent
      for (long piece = 0; piece < pieces; piece++)
        addPiece(s, piece, c);
    }
  }
  free(s.a);
  free(s.b);
}
