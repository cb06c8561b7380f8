// Programs put several dialects' pragmas on one loop.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -fsyntax-only -fopenmp -Xclang -verify=expected,omp %s
// RUN: %compare -w %s
// RUN: %compare -w -fopenmp %s
// clang-format off
#include <stdio.h>

enum { N = 3000 };
static int Table[N];

int main(void) {
#pragma omp parallel for
#pragma acc kernels // omp-warning {{'kernels' is ignored: the pragma before it must be followed by its loop}}
#pragma acc loop gang // omp-warning {{'loop' is ignored}}
  for (int i = 0; i < N; i++) Table[i] = i;
#pragma acc kernels loop // omp-warning {{'kernels loop' is ignored: an OpenMP directive applies to the same statement}}
#pragma omp parallel for
  for (int i = 0; i < N; i++) Table[i] *= 3;
#pragma clang loop unroll_count(2)
#pragma acc region // expected-warning {{'region' is ignored}}
  for (int i = 0; i < N; i++) Table[i] += 5;
#pragma omp parallel
#pragma omp single
  {
#pragma acc region
    for (int i = 0; i < N; i++) Table[i] -= i / 2;
  }
  printf("%d\n", Table[N - 1]);
}
