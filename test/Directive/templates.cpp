// Members, lambdas and each instantiation of a template run their own plan.
// RUN: %compare -std=c++11 %s
// RUN: %compare -std=c++23 %s
// RUN: %accccxx -std=c++11 --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=2 ACC_NOTIFY=1 %t 2>&1 | FileCheck --implicit-check-not=launch %s
// RUN: %accccxx -std=c++17 --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=2 ACC_NOTIFY=1 %t 2>&1 | FileCheck --implicit-check-not=launch --check-prefixes=CHECK,NEW %s
// clang-format off
#include <cstdio>

constexpr int N = 3000;
int Ints[N];
double Reals[N];

template <class T> struct Traits { static constexpr int Width = sizeof(T); };

// The instantiation with distance 1 carries a dependence.
template <int Distance, class T> void shift(T *a) {
#pragma acc kernels loop vector(Traits<T>::Width) copy(a[0:N])
  for (int i = Distance; i < N; i++) a[i] = a[i - Distance] / 2 + i;
}

template <class T> struct Buffer {
  T *Data;
  explicit Buffer(T *Start) : Data(Start) {
#pragma acc kernels copyin(this) copy(Data[:N])
    for (int i = 0; i < N; i++) Data[i] += 1;
  }
  template <class U> void add(U Amount) const {
    const auto Run = [this](U By) {
#pragma acc kernels if(By > 0)
      for (int i = 0; i < N; i++) Data[i] += By;
    };
    Run(Amount);
  }
  friend void twice(Buffer &B) {
#pragma acc kernels
    for (int i = 0; i < N; i++) B.Data[i] *= 2;
  }
};

template <class F> void fill(int *a, F Value) {
#pragma acc kernels
  for (int i = 0; i < N; i++) a[i] += Value(i);
}

void mark(const char *Name) {
  std::fprintf(stderr, "after %s\n", Name);
  std::printf("%d %d %.2f\n", Ints[1], Ints[N - 1], Reals[N - 1]);
}

int main() {
  // CHECK-COUNT-2: launch
  // CHECK-NEXT: after shift
  shift<0>(Ints);
  shift<1>(Ints);
  shift<0>(Reals);
  mark("shift");

  // CHECK-COUNT-6: launch
  // CHECK-NEXT: after members
  Buffer<int> Whole(Ints);
  Buffer<double> Real(Reals);
  Whole.add(2);
  Real.add(0.5);
  Real.add('a');
  twice(Whole);
  mark("members");

  // The edit moves the lambda, whose column is a part of its type's name.
  // CHECK-COUNT-2: launch
  // CHECK-NEXT: after column
  _Pragma("acc kernels") for (int i = 0; i < N; i++) Ints[i]++; fill(Ints, [](int i) { return i % 9; });
  mark("column");

#if __cplusplus >= 201402L
  // NEW-COUNT-2: launch
  // NEW-NEXT: after generic
  const auto Negate = [](auto *a) {
#pragma acc kernels
    for (int i = 0; i < N; i++) a[i] = -a[i];
  };
  Negate(Ints);
  Negate(Reals);
  mark("generic");
#endif
}
