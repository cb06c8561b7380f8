// Regions in tasks, and tasks in regions.
// RUN: %compare -Minfo %s 2>&1 | FileCheck %s
// RUN: %compare -Mconcur -w %s | FileCheck --check-prefix=RESULT %s
// clang-format off
#include <cstdio>

namespace {

constexpr int Size = 4000;
double A[Size], B[Size];

template <class T> void scale(T *Values, T Factor) {
#pragma oss task inout([Size]Values)
#pragma acc region
  // CHECK-DAG: [[#@LINE+1]], Loop is parallelizable
  for (int I = 0; I < Size; ++I)
    Values[I] *= Factor;
}

void step(int Row) {
#pragma oss task inout(A[0]) in(B[Row])
  A[0] = (A[0] / 2) + B[Row];
}

} // namespace

int main() {
  int Counts[Size] = {1};
  int Last = 0;
#pragma oss task out(A, B)
#pragma acc data copy(A, B)
#pragma acc kernels
  for (int I = 0; I < Size; ++I)
    A[I] = B[I] = I;
  scale(A, 0.5);
  scale(Counts, 3);
#pragma oss taskwait

#pragma acc region if(Size > 1)
#pragma oss task inout(B)
  // CHECK-DAG: [[#@LINE+1]], Loop is parallelizable
  for (int I = 0; I < Size; ++I)
    B[I] += 1;

#pragma acc region
  {
    for (int I = 0; I < 10; ++I)
      step(I);
    // Only a clause reads the result of this loop.
    for (int I = 0; I < Size; ++I)
      Last += Counts[I];
#pragma oss task inout(B[Last])
    B[3] = -1;
#pragma acc loop independent
    // CHECK-DAG: the loop creates tasks or waits for them
    for (int I = 0; I < 10; ++I) {
#pragma oss task inout(B[I])
      B[I] *= 2;
    }
#pragma oss taskwait
    for (int I = 0; I < Size; ++I)
      A[I] += B[I];
  }
  std::printf("sums %g %g %g\n", A[0], A[3], A[Size - 1]);
  // RESULT: sums 20.002 -0.5 5999.5
}
