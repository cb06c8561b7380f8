// Factors the covariance matrix of noisy measurements at random places in a
// square, and finds its determinant.
#include "../../common/support.h"
#include "cholesky.h"

#include <cblas.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PerLine = 64 / sizeof(Real) };

typedef struct {
  double x, y;
} Place;

static double covariance(Place a, Place b) {
  return 1 / (1 + 50 * ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)));
}

static Real *entry(Matrix m, int i, int j) {
  return tileAt(m, i / m.side, j / m.side) + (size_t)(j % m.side) * m.stride +
         i % m.side;
}

static size_t numbersIn(Matrix m) {
  return (size_t)m.tiles * (m.tiles + 1) / 2 * m.side * m.stride;
}

/// The tiles are as small as their number allows.
static Matrix emptyMatrix(int n, int largestSide,
                          void *(*get)(size_t, size_t)) {
  Matrix m = {(n + largestSide - 1) / largestSide, 0, 0, NULL};
  m.side = (n + m.tiles - 1) / m.tiles;
  // With an odd number of cache lines in a column, a row uses all cache sets.
  m.stride = ((m.side + PerLine - 1) / PerLine | 1) * PerLine;
  m.data = get(numbersIn(m), sizeof *m.data);
  return m;
}

/// The rows and columns beyond n are those of the identity.
static void fillWithCovariances(Matrix m, int n) {
  Place *places = allocate(n, sizeof *places);
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++) {
    places[i].x = uniform(&seed);
    places[i].y = uniform(&seed);
  }
  for (int j = 0; j < m.tiles * m.side; j++) {
    *entry(m, j, j) = (Real)(j < n ? 1.01 : 1);
    for (int i = j + 1; i < n; i++)
      *entry(m, i, j) = (Real)covariance(places[i], places[j]);
  }
  free(places);
}

/// y += T x and z += T' x, for the lower triangle T. Either may be null.
static void multiply(Matrix m, int n, const double *x, double *y, double *z) {
  for (int j = 0; j < n; j++)
    for (int i = j; i < n; i++) {
      double value = *entry(m, i, j);
      if (y)
        y[i] += value * x[j];
      if (z)
        z[j] += value * x[i];
    }
}

static int factorAndCheck(Matrix m, int n) {
  fillWithCovariances(m, n);

  // For a random x, L L' x must be A x.
  double *x = allocate(4 * (size_t)n, sizeof *x);
  double *expected = x + n, *half = expected + n, *found = half + n;
  unsigned long long seed = 2;
  for (int i = 0; i < n; i++) {
    x[i] = uniform(&seed) - 0.5;
    expected[i] = -*entry(m, i, i) * x[i];
  }
  multiply(m, n, x, expected, expected);

  double start = secondsNow();
  factor(m);
  double seconds = secondsNow() - start;

  multiply(m, n, x, NULL, half);
  multiply(m, n, half, found, NULL);
  double error = 0, logarithm = 0;
  for (int i = 0; i < n; i++) {
    error = hypot(error, found[i] - expected[i]);
    logarithm += 2 * log((double)*entry(m, i, i));
  }
  printf("logarithm of the determinant: %.6f\n", logarithm);
  printDigest(m.data, numbersIn(m) * sizeof *m.data);
  free(x);
  double epsilon = sizeof(Real) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
  return report(seconds, within("residual", error, 8 * epsilon * n));
}

int main(int argc, char **argv) {
  int n = 4608, tile = 384, dry = 0;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 1000000, NULL},
                          {"--tile", &tile, 100000, NULL},
                          {"--dry", &dry, 0, NULL},
                          {0}});
  prepareBlas();
  printf("order %d, kernels for %s\n", n, openblas_get_corename());
  Matrix m = emptyMatrix(n, tile, dry ? reserve : allocate);
  int status = EXIT_SUCCESS;
  if (dry) {
    announceDryRun();
    factor(m);
  } else {
    status = factorAndCheck(m, n);
  }
  free(m.data);
  return status;
}
