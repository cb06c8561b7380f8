// A floating-point reduction behind a test gets vector lanes.
// RUN: %compare %s
// RUN: %acccc -march=haswell -Minfo=vect -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=declined
// CHECK-COUNT-2: Generated vector simd code for the loop containing reductions
#include <stdio.h>

enum { N = 1003 };
static double X[N];

int main(void) {
  for (int I = 0; I < N; I++)
    X[I] = I * 37 % 101 - 50;
  double Sum = 0, Product = 1;
  int Count = 0;
#pragma acc kernels
  for (int I = 0; I < N; I++)
    if (X[I] > 0) {
      Sum += X[I] / 4;
      Count++;
    }
  printf("%g %d\n", Sum, Count);
#pragma acc kernels
  for (int I = 0; I < N; I++) {
    Sum -= 1;
    if (X[I] == 0)
      continue;
    if (X[I] < -48)
      Product *= 2;
    else
      Sum -= X[I];
  }
  printf("%g %g\n", Sum, Product);
}
