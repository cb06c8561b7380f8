// The four operations on tiles of n columns, which are ld numbers apart. Each
// has a version for cores, in tiles.c, and one for a GPU, in tiles.cu.
#ifndef SAMPLES_TASKS_CHOLESKY_TILES_H
#define SAMPLES_TASKS_CHOLESKY_TILES_H

#include "cholesky.h"

/// a = the factor of a
#pragma omp task inout([n * ld]a) priority(urgency) label("potrf") cost(1.0 / 3 * n * n * n)
void factorTile(int n, int ld, Real *a, int urgency);

#pragma omp target device(cuda) implements(factorTile)
#pragma omp task inout([n * ld]a)
void factorTileOnGpu(int n, int ld, Real *a, int urgency);

/// b = b inverse(l')
#pragma omp task in([n * ld]l) inout([n * ld]b) priority(urgency) label("trsm") cost(1.0 * n * n * n)
void solveTile(int n, int ld, const Real *l, Real *b, int urgency);

#pragma omp target device(cuda) implements(solveTile)
#pragma omp task in([n * ld]l) inout([n * ld]b)
void solveTileOnGpu(int n, int ld, const Real *l, Real *b, int urgency);

/// c -= a a'
#pragma omp task in([n * ld]a) inout([n * ld]c) priority(urgency) label("syrk") cost(1.0 * n * n * n)
void updateDiagonal(int n, int ld, const Real *a, Real *c, int urgency);

#pragma omp target device(cuda) implements(updateDiagonal)
#pragma omp task in([n * ld]a) inout([n * ld]c)
void updateDiagonalOnGpu(int n, int ld, const Real *a, Real *c, int urgency);

/// c -= a b'
#pragma omp task in([n * ld]a, [n * ld]b) inout([n * ld]c) priority(urgency) label("gemm") cost(2.0 * n * n * n)
void updateTile(int n, int ld, const Real *a, const Real *b, Real *c,
                int urgency);

#pragma omp target device(cuda) implements(updateTile)
#pragma omp task in([n * ld]a, [n * ld]b) inout([n * ld]c)
void updateTileOnGpu(int n, int ld, const Real *a, const Real *b, Real *c,
                     int urgency);

#endif
