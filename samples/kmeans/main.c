// Groups points into clusters by k-means.
#include "../common/support.h"
#include "kmeans.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Clouds that overlap, around random places.
static Point *scatterPoints(int n) {
  unsigned long long seed = 1;
  Point places[Clusters];
  for (int c = 0; c < Clusters; c++)
    for (int f = 0; f < Features; f++)
      places[c][f] = (float)uniform(&seed);
  Point *points = allocate(n, sizeof *points);
  for (int i = 0; i < n; i++) {
    const float *place = places[(int)(Clusters * uniform(&seed))];
    for (int f = 0; f < Features; f++)
      points[i][f] = place[f] + 2 * (float)uniform(&seed);
  }
  return points;
}

static double distance(const float *a, const float *b) {
  double squares = 0;
  for (int f = 0; f < Features; f++)
    squares += pow((double)a[f] - b[f], 2);
  return sqrt(squares);
}

/// Counts the points that have a centre clearly nearer than their own.
static int countMislabelled(int n, Point *points, Point *centres,
                            const int *labels) {
  int wrong = 0;
  for (int i = 0; i < n; i++) {
    double least = INFINITY;
    for (int c = 0; c < Clusters; c++)
      least = fmin(least, distance(points[i], centres[c]));
    wrong += !(distance(points[i], centres[labels[i]]) <= least + 1e-5);
  }
  return wrong;
}

/// Adds up how far the centres are from the means of their points.
static double distanceFromMeans(int n, Point *points, Point *centres,
                                const int *labels) {
  double offsets[Clusters][Features] = {{0}}, total = 0;
  int members[Clusters] = {0};
  for (int i = 0; i < n; i++) {
    int c = labels[i];
    members[c]++;
    for (int f = 0; f < Features; f++)
      offsets[c][f] += (double)points[i][f] - centres[c][f];
  }
  for (int c = 0; c < Clusters; c++)
    for (int f = 0; f < Features; f++)
      total += fabs(offsets[c][f]) / fmax(members[c], 1);
  return total;
}

int main(int argc, char **argv) {
  int n = 100000, rounds = 60;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 50000000, NULL},
                          {"--rounds", &rounds, 1000000, NULL},
                          {0}});
  Point *points = scatterPoints(n);
  int *labels = allocate(n, sizeof *labels);
  Point centres[Clusters], previous[Clusters];
  for (int c = 0; c < Clusters; c++)
    memcpy(centres[c], points[c % n], sizeof(Point));

  // The last round runs apart, since its labels go by the centres before it.
  double start = secondsNow();
  cluster(n, rounds - 1, points, centres, labels);
  memcpy(previous, centres, sizeof centres);
  cluster(n, 1, points, centres, labels);
  double seconds = secondsNow() - start;

  bool passed = within("mislabelled points",
                       countMislabelled(n, points, previous, labels), 0);
  passed &= within("distance of the centres from the means",
                   distanceFromMeans(n, points, centres, labels), 2e-4);
  printWork((Work){.type = "float",
                   .operations = (3.0 * Clusters + 1) * Features * n * rounds,
                   .bytes = (double)n * (sizeof *points + sizeof *labels),
                   .passes = rounds});
  free(points);
  free(labels);
  return report(seconds, passed);
}
