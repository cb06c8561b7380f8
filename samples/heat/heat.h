#ifndef SAMPLES_HEAT_H
#define SAMPLES_HEAT_H

/// Advances an n by n plate by 2 * rounds Jacobi sweeps. Both grids hold the
/// fixed temperatures of the rim; the result is in plate.
void diffuse(int n, int rounds, double *plate, double *next);

#endif
