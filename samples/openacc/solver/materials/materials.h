// A library of material properties, for the host and for devices.
#ifndef SAMPLES_MATERIALS_H
#define SAMPLES_MATERIALS_H

typedef enum { Copper, Steel, Ceramic, MaterialCount } Material;

/// Relative to that of cold copper, at a temperature from 0 to 1.
#pragma acc routine seq
double conductivity(Material material, double temperature);

#endif
