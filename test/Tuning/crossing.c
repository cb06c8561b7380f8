// Runs through one array in opposite directions depend on each other, whatever
// the pragma says; and a scatter that reads its target counts every update.
// RUN: %acccc -fcilkplus %s -o %t 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: %t | FileCheck %s
// CHECK: 1001 501 503
// CHECK-NEXT: 500 500
#include <stdio.h>

__attribute__((noinline)) static void reflect(int n, int *a) {
#pragma ivdep
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + 1;
}

int main(int argc, char **argv) {
  static int a[1001], keys[1000], counts[2];
  const int n = 1000 + argc;
  // WARNING: crossing.c:[[#@LINE+1]]:{{.*}}distribute_point{{.*}}does not support this pragma
#pragma distribute_point
  for (int i = 0; i < n; i++)
    a[i] = i;
  reflect(n, a);
  printf("%d %d %d\n", a[0], a[500], a[501]);
  keys[:] = __sec_implicit_index(0) % 2;
  counts[keys[:]] = counts[keys[:]] + 1;
  printf("%d %d\n", counts[0], counts[1]);
}
