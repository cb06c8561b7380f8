#ifndef SAMPLES_WAVE_H
#define SAMPLES_WAVE_H

/// Advances the pressure in a cube by 2 * rounds steps. On entry and on return,
/// before is one step behind now. Both are zero on the walls. The stiffness is
/// the square of the cells that sound crosses in a step, and at most 1/3.
void propagate(int n, int rounds, float stiffness, float now[n][n][n],
               float before[n][n][n]);

#endif
