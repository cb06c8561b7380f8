// Pragmas in templates, members, lambdas and constexpr functions.
// RUN: %compare %s -std=c++17 -Minfo 2>&1 | FileCheck %s
// RUN: %accccxx -std=c++17 -fopenmp -Wall -Werror %s -o %t && %t | FileCheck %s --check-prefix=OUT
// CHECK-DAG: Pragma prefetch From:1:8: prefetches generated
// CHECK-DAG: Pragma vector nontemporal(To): non-temporal stores generated
// CHECK-DAG: Pragma prefetch this->Values: prefetches generated
// CHECK-DAG: Pragma simd: vector code generated
// CHECK-DAG: Pragma vector always: vector code generated
// OUT: 1998 1999 45 1001
#include <cstdio>
#include <vector>

constexpr int Ahead = 8;

template <class T>
void twice(std::vector<T> &To, const std::vector<T> &From) {
  const std::size_t Size = From.size();
#pragma prefetch From : 1 : Ahead
#pragma vector nontemporal(To)
  for (std::size_t I = 0; I < Size; ++I)
    To[I] = 2 * From[I];
}

struct Row {
  void raise() {
#pragma prefetch this->Values
    for (int I = 0; I < Size; ++I)
      Values[I] += 1;
  }
  float *Values;
  int Size;
};

constexpr int triangle(int N) {
  int Sum = 0;
#pragma ivdep
  for (int I = 0; I < N; ++I)
    Sum += I;
  return Sum;
}
static_assert(triangle(4) == 6);

int main(int Count, char **) {
  std::vector<float> A(999 + Count), B(A.size());
  std::vector<int> C(A.size()), D(A.size());
  const int Size = int(A.size());
#pragma omp parallel for
#pragma simd
  for (int I = 0; I < Size; ++I)
    A[I] = float(C[I] = I);
  twice(B, A);
  twice(D, C);
  Row{B.data(), Size}.raise();
  [&] {
#pragma vector always
    for (int &Each : C)
      Each += 2;
  }();
  std::printf("%d %g %d %d\n", D.back(), B.back(), triangle(10), C.back());
}
