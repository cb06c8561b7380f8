// LLVM 22's vectoriser gives invalid IR for `fmin` and `fmax` reductions of two
// types in one loop. Such loops must compile, with directives or without.
// DEFINE: %{valid} = -S -emit-llvm %s -o - | %clang -c -x ir - -o /dev/null
// RUN: %acccc -O2 -march=haswell -c %s -o /dev/null
// RUN: %acccc -O2 -march=haswell -DREGION %{valid}
// RUN: %acccc -O3 -march=x86-64 %{valid}
// RUN: %acccc -O3 -march=skylake-avx512 %{valid}
// RUN: %acccc -O2 -flto=thin %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// RUN: %acccc -O2 %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// RUN: %acccc -DREGION --ignore-cost %s -o %t && %t | FileCheck %s --check-prefix=RESULT
// RESULT: -5 4

// A loop with one type keeps its lanes.
// RUN: %acccc -O2 -march=haswell -S -emit-llvm %s -o - | FileCheck %s
// CHECK-LABEL: define {{.*}} @one_type
// CHECK: llvm.minnum.v4f64

#include <math.h>
#include <stdio.h>

enum { N = 1000 };
double Doubles[N];
float Floats[N];

__attribute__((noinline)) void two_types(int Count) {
  double Low = 9;
  float High = -9;
#ifdef REGION
#pragma acc region
#endif
  for (int I = 0; I < Count; ++I) {
    Low = fmin(Doubles[I], Low);
    High = fmaxf(High, Floats[I]);
  }
  printf("%g %g\n", Low, High);
}

double one_type(int Count) {
  double Low = 9;
  double High = -9;
  for (int I = 0; I < Count; ++I) {
    Low = fmin(Low, Doubles[I]);
    High = fmax(High, Doubles[I]);
  }
  return High - Low;
}

int main(void) {
  for (int I = 0; I < N; ++I)
    Doubles[I] = Floats[I] = (float)(I % 10 - 5);
  Doubles[N / 2] = Floats[N / 3] = NAN;
  two_types(N);
}
