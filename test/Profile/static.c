// The hooks of regions that stay sequential do not keep a program from being static.
// RUN: %acccc %s -o %t && env ACCCC_PROFILE=%t.json %t > %t.expected
// RUN: %show %t.json | FileCheck %s
// RUN: %acccc -static %s -o %t && %t | diff - %t.expected
// RUN: %acccc -static-pie -Mconcur %s -o %t && %t | diff - %t.expected
// RUN: env ACCCC_PROFILE=%t.json %t 2>&1 | FileCheck %s --check-prefix=ASKED
// ASKED: acccc: warning: ACCCC_PROFILE is ignored, since the program is linked statically

#include <stdio.h>

static double A[100];

int main(int Count, char **Words) {
  (void)Words;
// CHECK: region static.c:[[#@LINE+1]] host main calls=1 iterations=49
#pragma acc region
  for (int I = 1; I < 50 * Count; I++)
    A[I] = 1 / (A[I - 1] + 2);
  for (int I = 50; I < 100 * Count; I++)
    A[I] = 1 / (A[I - 1] + 3);
  printf("%g\n", A[99]);
}
