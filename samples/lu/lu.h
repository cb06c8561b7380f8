#ifndef SAMPLES_LU_H
#define SAMPLES_LU_H

/// Replaces an n by n matrix by its factors, without pivoting: U on and above
/// the diagonal, and L, whose own diagonal is ones, below it.
void factor(int n, double *a);

#endif
