// Finds how much each pair of variables in a table of observations covaries.
#include "../common/support.h"
#include "covariance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Each variable has a mean of its own, and follows the one before in part.
static void *observe(int n, int m) {
  double (*data)[m] = allocate(n, sizeof *data);
  unsigned long long seed = 1;
  for (int k = 0; k < n; k++) {
    double drift = 0;
    for (int j = 0; j < m; j++) {
      drift = 0.9 * drift + uniform(&seed) - 0.5;
      data[k][j] = j % 7 + drift;
    }
  }
  return data;
}

/// A variable's covariance with a weighted sum of all the variables is the
/// weighted sum of its row. Random weights thus check every entry.
static double greatestError(int n, int m, double data[n][m], const double *mean,
                            double covariance[m][m]) {
  double *weights = allocate(m, sizeof *weights);
  double *sums = allocate(m, sizeof *sums);
  double *products = allocate(m, sizeof *products);
  unsigned long long seed = 2;
  for (int j = 0; j < m; j++)
    weights[j] = (1 + uniform(&seed)) / m;
  double total = 0;
  for (int k = 0; k < n; k++) {
    double blend = 0;
    for (int j = 0; j < m; j++)
      blend += weights[j] * data[k][j];
    total += blend;
    for (int j = 0; j < m; j++) {
      sums[j] += data[k][j];
      products[j] += blend * data[k][j];
    }
  }

  double greatest = 0;
  for (int i = 0; i < m; i++) {
    double error = (products[i] - sums[i] * total / n) / (n - 1);
    for (int j = 0; j < m; j++)
      error -= weights[j] * covariance[i][j];
    greatest = worse(greatest, fabs(error) + fabs(mean[i] - sums[i] / n));
  }
  free(weights);
  free(sums);
  free(products);
  return greatest;
}

int main(int argc, char **argv) {
  int m = 700, rounds = 2;
  parseOptions(argc, argv,
               (Option[]){{"--size", &m, 20000, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  int n = 2 * m;
  size_t bytes = sizeof(double) * n * m;
  void *observed = observe(n, m), *data = allocate(1, bytes);
  void *covariance = allocate(m, m * sizeof(double));
  double *mean = allocate(m, sizeof *mean), seconds = 0;

  for (int round = 0; round < rounds; round++) {
    memcpy(data, observed, bytes);
    double start = secondsNow();
    covary(n, m, data, mean, covariance);
    seconds += secondsNow() - start;
  }

  bool passed = within("greatest error",
                       greatestError(n, m, observed, mean, covariance), 1e-11);
  printWork((Work){.type = "double",
                   .operations = (m + 3.0) * m * n * rounds,
                   .bytes = (n + m + 1.0) * m * sizeof(double),
                   .passes = rounds});
  free(observed);
  free(data);
  free(covariance);
  free(mean);
  return report(seconds, passed);
}
