// Every kind of shared loop keeps its results under any OMP_SCHEDULE.
// DEFINE: %{run} = ACC_NUM_CORES=3 %t | diff %t.expected -
// RUN: %clang -w %s -o %t.plain && %t.plain > %t.expected
// RUN: %acccc --ignore-cost --tile-size=8 %s -o %t
// RUN: env OMP_SCHEDULE=static %{run}
// RUN: env OMP_SCHEDULE=static,1 %{run}
// RUN: env OMP_SCHEDULE=dynamic %{run}
// RUN: env OMP_SCHEDULE=dynamic,2000000000 %{run}
// RUN: env OMP_SCHEDULE=guided,3 %{run}
#include <stdio.h>

enum { N = 61 };
static long a[N][N], b[N][N], sums[N * N], bins[7];
static double x[N * N];

__attribute__((noinline)) static long opaque(long value) {
  volatile long copy = value;
  return copy;
}

int main(void) {
  long total = 0, last = -1, running = 0;
  int at = -1;
  double least = 1e9;
#pragma acc region
  {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        a[i][j] = (i * 31 + j * 17) % 23;
    for (int i = 0; i < N * N; i++)
      x[i] = (i * 37 + 11) % 101;
    for (int i = 0; i < N; i++)
      for (int j = 0; j <= i; j++) {
        total += a[i][j];
        if (a[i][j] == 5)
          last = i * N + j;
      }
    for (int i = 0; i < N * N; i++)
      if (x[i] < least) {
        least = x[i];
        at = i;
      }
    for (int i = 0; i < N * N; i++) {
      running += (long)x[i];
      sums[i] = running;
    }
    for (int i = 0; i < N * N; i++)
      bins[sums[i] % 7] += i;
    for (int i = 1; i < N; i++)
      for (int j = 1; j < N; j++)
        b[i][j] = (b[i - 1][j] + b[i][j - 1] + a[i][j]) % 1009;
  }
#pragma acc region for independent
  for (int i = 0; i < N; i++)
    b[i][0] = opaque(b[i][N - 1]);
  printf("%ld %ld %g %d %ld %ld\n", total, last, least, at, running, sums[N * N / 2]);
  for (int i = 0; i < N; i++)
    printf("%ld %ld %ld\n", bins[i % 7], b[i][0], b[i][i]);
}
