// Notation in macros, in headers and among pragmas, and colons that are not its.
// RUN: %acccc -fcilkplus -std=gnu23 -fopenmp -Wall -Wextra -Wconversion -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -fcilkplus -x c++ -std=c++23 -ta=sim %s -o %t && %t | FileCheck %s
// RUN: %acccc -fcilkplus -std=gnu23 -E %s -o %t.i && %acccc -fcilkplus -std=gnu23 %t.i -o %t && %t | FileCheck %s
// RUN: rm -rf %t.d && mkdir %t.d && %acccc -fcilkplus -std=gnu23 --emit=%t.d %s
// RUN: %clang -std=gnu23 %t.d/surroundings.acccc.c %emitted-flags -o %t && %t | FileCheck %s
#include <assert.h>
#include <stdio.h>

#define NAME ofInts
#define TYPE int
#include "Inputs/twice.h"
#define NAME ofDoubles
#define TYPE double
#include "Inputs/twice.h"

#define ALL 0:N
#define SUM(X) __sec_reduce_add(X[ALL])
#define TWICE(Statement) do { Statement; Statement; } while (0)

[[gnu::unused]] static struct { int Bits : 3; } Packed;

static int held(int N, int *A) {
  int Result = 0;
#pragma acc data copy(A[0:N])
#pragma acc kernels
  {
    A[0:N] -= 1;
    int Most = __sec_reduce_max(A[0:N]);
    printf("%d ", Most - __sec_reduce_min(A[0:N]));
    Result = Most;
  }
  return Result;
}

int main(int Count, char **) {
  int N = 5 * Count, A[5] = {1, 2, 3, 4, 5};
  double X[5] = {0};
  ofInts(N, A);
  ofDoubles(N, X);
  // CHECK: 55 25
  printf("%d %g\n", SUM(A), SUM(X));

  assert(__sec_reduce_all_nonzero(X[:]));
  TWICE(A[ALL] += A[Count ? 0 : 1]);
  A[Count ?: 2] = A[_Generic(N, int: 0, default: 1)];
  __asm__("" : [value] "+r"(N) : : "memory");
  // CHECK-NEXT: 28 28 32 34 36
  printf("%d ", A[:]);
  A[0:2] = __LINE__ +
           __LINE__;
  // CHECK-NEXT: [[#@LINE-2]] [[#@LINE-1]] [[#@LINE+1]]
  printf("\n%d %d %d\n", A[0] / 2, A[1] / 2 + 1, __LINE__);

#pragma omp task depend(out : A[0:N]) shared(A)
  A[0:N] = (int)__sec_implicit_index(0);
#pragma omp taskwait
#pragma unroll 2
  A[0:N] += 1;
#pragma ivdep
#pragma vector always
  if (A[0:N] > 2)
    A[0:N] *= 2;
#pragma acc kernels loop copy(A[0:N])
  A[0:N] += Count;
  switch (Count)
  case 1:
    if (N)
      A[0:2] += 100;
    else
      A[0:2] = 0;
  // CHECK-NEXT: 96 102
  printf("%d\n", held(N, A));
}
