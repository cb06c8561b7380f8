// OmpSs's `for` and `taskloop`, which wait for their chunks, and loops in C++.
// RUN: %accccxx -std=c++20 --ompss -fsyntax-only -Xclang -verify %s
// RUN: %accccxx -std=c++20 --ompss -w -fsanitize=thread %s -o %t
// RUN: env TSAN_OPTIONS=ignore_noninstrumented_modules=1 ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: env TSAN_OPTIONS=ignore_noninstrumented_modules=1 ACC_NUM_CORES=4 %t | FileCheck --match-full-lines %s
// RUN: %accccxx -std=c++20 --ompss -fopenmp -w %s -o %t && %t | FileCheck --match-full-lines %s
// clang-format off
#include <cstdio>
#include <deque>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

constexpr int Size = 1000;

static void schedules() {
  int Cells[Size] = {};
#pragma omp for
  for (int I = 0; I < Size; ++I) Cells[I] += 1;
#pragma omp parallel for schedule(static, 33)
  for (int I = 0; I < Size; ++I) Cells[I] *= 2;
#pragma omp for schedule(ompss_dynamic)
  for (int I = 0; I < Size; ++I) Cells[I] += 3;
#pragma omp for schedule(monotonic: guided, 5) nowait inout(Cells[I])
  for (int I = 0; I < Size; ++I) Cells[I] *= 4;
#pragma omp taskloop nogroup inout(Cells[I])
  for (int I = 0; I < Size; ++I) Cells[I] += 5;
  long Sum = 0;
#pragma omp taskloop in(Cells[I]) reduction(+: Sum)
  for (int I = 0; I < Size; ++I) Sum += Cells[I];
  std::printf("schedules %ld\n", Sum); // CHECK: schedules 25000
}

static void privates() {
  int I = 0, J = 0, Last = 0, Pair[2] = {}, Scratch = 0, Most = 0;
  std::string Name;
#pragma omp parallel for lastprivate(I, Last, Pair, Name) private(Scratch) reduction(max: Most) schedule(runtime)
  for (I = 0; I < Size; I += 3) {
    Scratch = 0;
    for (J = 0; J < 4; ++J)
      Scratch += I;
    Last = Pair[1] = Scratch;
    Name = std::to_string(I);
    Most = Scratch > Most ? Scratch : Most;
  }
  std::printf("last %d %d %d %s %d\n", I, Last, Pair[1], Name.c_str(), Most); // CHECK: last 1002 3996 3996 999 3996

  long Total = 0;
#pragma omp parallel // expected-warning {{'parallel' is ignored}}
  {
    long Mine = 0;
#pragma omp for // expected-warning {{the loop runs as one task, since it changes 'Mine'}}
    for (int K = 0; K < Size; ++K) Mine += K;
#pragma omp critical
    Total += Mine;
  }
  std::printf("team %ld\n", Total); // CHECK: team 499500
}

template <class Place> static long count(Place First, Place Last) {
  long Count = 0;
#pragma omp for reduction(+: Count) schedule(dynamic, 9)
  for (Place At = First; At < Last; At += 2) ++Count;
  return Count;
}

struct Grid {
  long sum() const {
    long Sum = 0;
#pragma omp parallel for collapse(2) reduction(+: Sum)
    for (const auto &[Key, Value] : Pairs)
      for (int K = 0; K < Key; ++K) Sum += Value;
    return Sum;
  }
  std::vector<std::pair<int, int>> Pairs{{1, 10}, {2, 100}, {3, 1000}};
};

static void iterators() {
  std::deque<int> Values(Size, 1);
#pragma omp for
  for (auto At = Values.begin(); At != Values.end(); ++At) *At += 1;
#pragma omp taskloop inout(Value) grainsize(100) nogroup
  for (int &Value : Values) Value *= 3;
#pragma omp taskwait
  const int Factors[] = {1, 2, 3};
  long Sum = 0;
#pragma omp for collapse(2) reduction(+: Sum) nowait
  for (const int Factor : Factors)
    for (const int Value : std::vector<int>(Values.begin(), Values.end())) Sum += Factor * Value;
#pragma omp taskwait
  std::printf("ranges %ld %ld\n", Sum, Grid().sum()); // CHECK: ranges 36000 3210
  std::printf("templates %ld %ld %ld\n", count(-5, 96), count(Factors, Factors + 2),
              count(Values.begin(), Values.end())); // CHECK: templates 51 1 500
}

int main() {
  schedules();
  privates();
  iterators();
}
