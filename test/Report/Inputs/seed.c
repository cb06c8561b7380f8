// A little of everything that a report shows.
#include <stdlib.h>

enum { N = 100000 };

int main(void) {
  float *a = calloc(N, sizeof *a), *b = calloc(N, sizeof *b);
  for (int step = 0; step < 3; step++) {
#pragma acc kernels
    for (int i = 1; i < N; i++)
      a[i] = 2 * b[i] + b[i - 1];
  }
#pragma acc kernels
  for (int i = 1; i < 100; i++)
    b[i] = b[i - 1] * b[i - 1];
  for (int i = 0; i < 4; i++) {
#pragma oss task inout(a[0]) label("count")
    a[0]++;
  }
#pragma oss taskwait
  return a[0] != 4;
}
