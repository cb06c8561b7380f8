// One implicit time step of heat conduction in a square plate, whose
// conductivity depends on its material and its temperature.
#ifndef SAMPLES_PLATE_H
#define SAMPLES_PLATE_H

#include "materials/materials.h"

/// What a cell's four neighbours do to it.
typedef struct {
  double conductance;
  /// Their temperatures, each weighted with its conductance.
  double inflow;
} Coupling;

/// Arrays have n * n cells, of which the rim keeps its temperatures.
#pragma acc routine seq
Coupling couplingAt(int n, const double *k, const double *u, int cell);

/// Sets k to the conductivities at the temperatures u.
#pragma acc routine gang
void updateConductivities(int n, const Material *material, const double *u,
                          double *k);

/// One Jacobi step for a row. Gives the sum of its squared changes.
#pragma acc routine vector
double relaxRow(int n, int row, const double *before, const double *k,
                const double *u, double *next);

/// Takes u from a guess to the temperatures that follow those before. Gives the
/// number of sweeps.
int solve(int n, int mostSweeps, const Material *material, const double *before,
          double *u);

#endif
