// A scalar that no clause names is firstprivate, which a program may not expect.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -fsyntax-only -fdiagnostics-parseable-fixits %s 2>&1 | FileCheck %s
// RUN: %compare -w --ignore-cost %s
// RUN: %fixes %s
// clang-format off
#include <math.h>
#include <stdio.h>

enum { SIZE = 5000 };
static double a[SIZE];

int lost(void) {
  int found = -1;
#pragma acc parallel loop // expected-warning {{changes only its own copy of 'found'}}
  for (int i = 0; i < SIZE; i++)
    if (a[i] == 3) found = i;
#pragma acc serial firstprivate(found)
  found++;
  return found;
}

int main(void) {
  int i;
  double square;
  double sum = 1;
  double most = 0;
  double least = 9;
#pragma acc parallel loop
  for (i = 0; i < SIZE; i++) {
    square = i % 13 * (i % 13);
    a[i] = square - 20;
  }
  // CHECK: " reduction(+:sum)"
#pragma acc parallel loop // expected-warning {{'sum' is taken as a reduction}}
  for (i = 0; i < SIZE; i++) sum += a[i];
  // CHECK: " reduction(max:most)"
  // CHECK: " reduction(min:least)"
#pragma acc parallel loop // expected-warning {{'most' is taken}} expected-warning {{'least' is taken}}
  for (i = 0; i < SIZE; i++) {
    most = fmax(most, a[i]);
    if (a[i] < least) least = a[i];
  }
  printf("%g %g %g\n", sum, most, least);
}
