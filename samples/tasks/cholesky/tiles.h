// The four operations on tiles of n columns, which are ld numbers apart.
#ifndef SAMPLES_TASKS_CHOLESKY_TILES_H
#define SAMPLES_TASKS_CHOLESKY_TILES_H

/// a = the factor of a
#pragma omp task inout([n * ld]a) priority(urgency)
void factorTile(int n, int ld, double *a, int urgency);

/// b = b inverse(l')
#pragma omp task in([n * ld]l) inout([n * ld]b) priority(urgency)
void solveTile(int n, int ld, const double *l, double *b, int urgency);

/// c -= a a'
#pragma omp task in([n * ld]a) inout([n * ld]c) priority(urgency)
void updateDiagonal(int n, int ld, const double *a, double *c, int urgency);

/// c -= a b'
#pragma omp task in([n * ld]a, [n * ld]b) inout([n * ld]c) priority(urgency)
void updateTile(int n, int ld, const double *a, const double *b, double *c,
                int urgency);

#endif
