// `#pragma omp` under --ompss, and the directives that OpenMP programs bring.
// RUN: %acccc --ompss -fsyntax-only -Xclang -verify %s
// RUN: %acccc --ompss -w %s -o %t
// RUN: env ACC_NUM_CORES=4 %t | FileCheck %s
// RUN: %acccc --ompss -fopenmp -w %s -o %t
// RUN: env ACC_NUM_CORES=2 %t | FileCheck %s
// RUN: %acccc --ompss -fopenmp -ta=host -w %s -o %t && %t | FileCheck %s
// RUN: %acccc -w %s -o %t && %t | FileCheck %s
// clang-format off
#include <stdio.h>

static int fibonacci(int n) {
  int a, b;
  if (n < 2)
    return n;
#pragma omp task shared(a) final(n < 8) untied
  a = fibonacci(n - 1);
#pragma omp task output(b)
  b = fibonacci(n - 2);
#pragma omp barrier
  return a + b;
}

static void copies(int n, int *v) {
#pragma omp register([n]v)
#pragma omp target device(smp) copy_deps
#pragma omp task inout([n]v)
  v[0] = 1;
#pragma omp target device(smp, cuda) copy_inout([n]v)
#pragma omp task inout(v[0])
  v[0] *= 7;
#pragma omp taskwait on([n]v) noflush
#pragma omp unregister([n]v)
}

int main(void) {
  int log = 0, v[2];
#pragma omp parallel num_threads(4) // expected-warning {{OmpSs has no teams}} expected-warning {{num_threads}}
  {
#pragma omp single
    {
#pragma omp task shared(log)
      log = 1;
    }
#pragma omp taskgroup
#pragma omp task shared(log)
    log = (log * 10) + 2;
#pragma omp taskyield
#pragma omp flush
#pragma omp master
#pragma omp task shared(log)
    log = (log * 10) + 3;
  }
#pragma omp sections // expected-warning {{OmpSs has no teams}}
  {
#pragma omp section
    log = (log * 10) + 4;
#pragma omp section
    copies(2, v);
  }
#pragma omp simd safelen(4) // expected-warning {{no such directive for OmpSs}}
  for (int i = 0; i < 2; ++i)
    ++v[0];
  printf("%d %d %d\n", log, v[0], fibonacci(15));
  // CHECK: 1234 9 610
}
