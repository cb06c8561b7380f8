#include "materials.h"

/// A parabola for each material, lowest power first.
static const double fits[MaterialCount][3] = {
    {1.00, -0.12, 0.02}, {0.20, 0.10, -0.03}, {0.08, -0.05, 0.02}};
#pragma acc declare copyin(fits)

double conductivity(Material material, double temperature) {
  const double *fit = fits[material];
  return fit[0] + (temperature * (fit[1] + (temperature * fit[2])));
}
