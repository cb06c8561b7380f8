#ifndef SAMPLES_TASKS_HEAT_H
#define SAMPLES_TASKS_HEAT_H

/// Sweeps over the inside of the plate, row by row, and gives each point the
/// mean of its neighbours. Returns the largest change of a point in one sweep.
double relax(int n, double plate[n][n], int tile, int sweeps);

#endif
