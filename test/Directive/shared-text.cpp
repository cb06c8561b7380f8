// Instantiations share one text. Where they cannot each have their own plan,
// the loops run as written, and the feedback says so.
// RUN: %compare -std=c++20 -Minfo %s 2>&1 | FileCheck %s
// clang-format off
#include <cstdio>

constexpr int N = 3000;
int Table[N];

// CHECK-COUNT-2: Loop runs sequentially: another instantiation has the same name
template <class F> void apply(F Value) {
#pragma acc kernels
  for (int i = 0; i < N; i++) Table[i] += Value(i);
}

void sameName() {
  { struct Step { int operator()(int i) const { return i; } }; apply(Step()); }
  { struct Step { int operator()(int i) const { return 7 * i; } }; apply(Step()); }
}

// One of the first and the last loop stays in the text, in turn.
template <bool First> void groups() {
#pragma acc kernels
  {
    for (int i = 0; i < N; i++) { if constexpr (First) std::fflush(stdout); Table[i] += 1; }
    for (int i = 0; i < N; i++) Table[i] *= 3;
    for (int i = 0; i < N; i++) { if constexpr (!First) std::fflush(stdout); Table[i] -= 2; }
  }
}

constexpr long sum(int n) {
  long Total = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++) Total += i;
  return Total;
}
static_assert(sum(10) == 45);

template <class T> constexpr T count(T n, bool Wanted) {
  T Total = 0;
#pragma acc kernels if(Wanted)
  for (T i = 0; i < n; i++) Total += 2;
  return Total;
}
static_assert(count(10, true) == 20);

int main(int Count, char **) {
  sameName();
  groups<true>();
  groups<false>();
  std::printf("%d %ld %d\n", Table[N - 1], sum(N * Count), count(N * Count, true));
}
