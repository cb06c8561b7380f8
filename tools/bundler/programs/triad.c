// Times a = b + s c on arrays that stay on the device.
#include "bandwidth.h"

#include <stdlib.h>

static void triad(int n, double scale, double *a, const double *b,
                  const double *c) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] = b[i] + scale * c[i];
}

int main(int argc, char **argv) {
  Traffic traffic = parseTraffic(argc, argv);
  int n = traffic.size;
  double *a = allocate(n, sizeof *a), *b = allocate(n, sizeof *b);
  double *c = allocate(n, sizeof *c), seconds;
  for (int i = 0; i < n; i++)
    b[i] = i, c[i] = i % 7;

#pragma acc data copyin(b[0 : n], c[0 : n]) copyout(a[0 : n])
  {
    triad(n, 0, a, b, c);
#pragma acc wait
    double start = secondsNow();
    for (int round = 1; round <= traffic.rounds; round++)
      triad(n, round, a, b, c);
#pragma acc wait
    seconds = secondsNow() - start;
  }

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += a[i] != b[i] + traffic.rounds * c[i];
  free(a);
  free(b);
  free(c);
  return reportTraffic(traffic, seconds, wrong);
}
