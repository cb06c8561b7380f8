#include "kmeans.h"

#include <float.h>
#include <string.h>

static int nearestCentre(const float *restrict point, Point *restrict centres) {
  float least = FLT_MAX;
  int nearest = 0;
  for (int c = 0; c < Clusters; c++) {
    float sum = 0;
#ifdef __clang__
    // Under `omp simd`, Clang unrolls this loop first and the sum stays scalar.
#pragma clang loop vectorize(enable) interleave_count(4) unroll(disable)
#else
#pragma omp simd reduction(+ : sum)
#endif
    for (int f = 0; f < Features; f++)
      sum += (point[f] - centres[c][f]) * (point[f] - centres[c][f]);
    nearest = sum < least ? c : nearest;
    least = sum < least ? sum : least;
  }
  return nearest;
}

void cluster(int n, int rounds, Point *restrict points, Point *restrict centres,
             int *restrict labels) {
  double sums[Clusters][Features] = {{0}};
  int members[Clusters] = {0};
#pragma omp parallel firstprivate(n, points, centres, labels)
  for (int round = 0; round < rounds; round++) {
    // The next loop has the same schedule, so it reads this thread's labels.
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; i++)
      labels[i] = nearestCentre(points[i], centres);

#pragma omp for schedule(static) reduction(+ : sums, members)
    for (int i = 0; i < n; i++) {
      int label = labels[i];
      members[label]++;
#pragma omp simd
      for (int f = 0; f < Features; f++)
        sums[label][f] += points[i][f];
    }

#pragma omp single
    {
      for (int c = 0; c < Clusters; c++)
        for (int f = 0; f < Features && members[c] > 0; f++)
          centres[c][f] = (float)(sums[c][f] / members[c]);
      memset(sums, 0, sizeof sums);
      memset(members, 0, sizeof members);
    }
  }
}
