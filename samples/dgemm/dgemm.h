#ifndef SAMPLES_DGEMM_H
#define SAMPLES_DGEMM_H

/// C += A * B, where A is m by k, B is k by n, and all three are stored by
/// rows.
typedef void Dgemm(int m, int n, int k, const double *a, const double *b,
                   double *c);

/// The steps, in order.
Dgemm dgemm_loops, dgemm_rows, dgemm_blocked, dgemm_packed, dgemm_region;

#endif
