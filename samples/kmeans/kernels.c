#include "kmeans.h"

#include <float.h>

static float squaredDistance(const float *a, const float *b) {
  float sum = 0;
  for (int f = 0; f < Features; f++)
    sum += (a[f] - b[f]) * (a[f] - b[f]);
  return sum;
}

void cluster(int n, int rounds, Point *points, Point *centres, int *labels) {
  double sums[Clusters][Features];
  int members[Clusters];
#pragma acc kernels
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < n; i++) {
      float least = FLT_MAX;
      int nearest = 0;
      for (int c = 0; c < Clusters; c++) {
        float distance = squaredDistance(points[i], centres[c]);
        if (distance < least) {
          least = distance;
          nearest = c;
        }
      }
      labels[i] = nearest;
    }

    for (int c = 0; c < Clusters; c++) {
      members[c] = 0;
      for (int f = 0; f < Features; f++)
        sums[c][f] = 0;
    }
    for (int i = 0; i < n; i++) {
      members[labels[i]]++;
      for (int f = 0; f < Features; f++)
        sums[labels[i]][f] += points[i][f];
    }

    for (int c = 0; c < Clusters; c++)
      if (members[c] > 0)
        for (int f = 0; f < Features; f++)
          centres[c][f] = (float)(sums[c][f] / members[c]);
  }
}
