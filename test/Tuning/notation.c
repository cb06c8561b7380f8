// A pragma before an array statement applies to its innermost loop.
// DEFINE: %{build} = %acccc -fcilkplus -Wall -Werror %s
// RUN: %{build} -march=haswell -Minfo -S -o %t.s 2>&1 | FileCheck %s --check-prefix=INFO
// RUN: FileCheck %s --check-prefix=CODE < %t.s
// RUN: %{build} -o %t && %t | FileCheck %s
// RUN: %{build} -Mconcur --ignore-cost -o %t && %t | FileCheck %s
// INFO-DAG: Pragma vector nontemporal(to): non-temporal stores generated
// INFO-DAG: Pragma prefetch from:1:8: prefetches generated
// INFO-DAG: Pragma novector: the loop stays scalar
// CODE-DAG: vmovntpd %ymm
// CODE-DAG: prefetcht1
// CHECK: {{^}}1 3 599 601
#include <malloc.h>
#include <stdio.h>

void twice(int rows, int n, double to[rows][n], const double *from) {
  __assume_aligned(from, 64);
#pragma vector nontemporal(to)
#pragma prefetch from : 1 : 8
  to[0:rows][0:n] = 2 * from[__sec_implicit_index(0) * n + __sec_implicit_index(1)];
#pragma novector
  to[0:rows][0:n] += 1;
}

int main(void) {
  double *from = _mm_malloc(301 * sizeof(double), 64), to[7][43];
  from[0:301] = __sec_implicit_index(0);
  twice(7, 43, to, from);
  printf("%g %g %g %g\n", to[0][0], to[0][1], to[6][41], to[6][42]);
  _mm_free(from);
}
