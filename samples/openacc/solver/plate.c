#include "plate.h"

/// Two cells conduct as two resistors in a row.
#pragma acc routine seq
static void addNeighbour(Coupling *sum, double own, double other,
                         double temperature) {
  double conductance = 2 * own * other / (own + other);
  sum->conductance += conductance;
  sum->inflow += conductance * temperature;
}

Coupling couplingAt(int n, const double *k, const double *u, int cell) {
  Coupling sum = {0, 0};
  addNeighbour(&sum, k[cell], k[cell - n], u[cell - n]);
  addNeighbour(&sum, k[cell], k[cell - 1], u[cell - 1]);
  addNeighbour(&sum, k[cell], k[cell + 1], u[cell + 1]);
  addNeighbour(&sum, k[cell], k[cell + n], u[cell + n]);
  return sum;
}

void updateConductivities(int n, const Material *material, const double *u,
                          double *k) {
#pragma acc loop gang vector
  for (int cell = 0; cell < n * n; cell++)
    k[cell] = conductivity(material[cell], u[cell]);
}

double relaxRow(int n, int row, const double *before, const double *k,
                const double *u, double *next) {
  double squares = 0;
#pragma acc loop vector reduction(+ : squares)
  for (int column = 1; column < n - 1; column++) {
    int cell = (row * n) + column;
    Coupling around = couplingAt(n, k, u, cell);
    next[cell] = (before[cell] + around.inflow) / (1 + around.conductance);
    squares += (next[cell] - u[cell]) * (next[cell] - u[cell]);
  }
  return squares;
}
