// Members, templates, lambdas and containers, checked and inferred.
// RUN: %accccxx -fsyntax-only -Xclang -verify %s
// RUN: %accccxx -Minfo=task %s -o %t 2>&1 | FileCheck %s
// RUN: %clangxx -w %s -o %t.plain && %t.plain > %t.expected
// RUN: env ACC_NUM_CORES=4 %t | diff %t.expected -
// clang-format off

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <unistd.h>
#include <vector>

namespace {

constexpr int Slow = 3000;

struct Series {
  std::vector<int> Values = std::vector<int>(64);
  long Sum = 0;
  int Scale = 3;

  void fill() {
    for (int K = 0; K < 64; K += 16) {
      // CHECK-DAG: out(Values[K;16])
#pragma oss task auto
      { usleep(Slow); for (int I = K; I < K + 16; ++I) Values[I] = I * Scale; }
    }
#pragma oss task auto
    for (const int Each : Values) Sum += Each;
#pragma oss taskwait
  }

  void checked() {
    // expected-warning@+1 {{add 'inout(Sum)'}}
#pragma oss task in(Values)
    for (const int Each : Values) Sum += Each * Scale;
#pragma oss taskwait
    // expected-warning@+1 {{writes 'Values'}}
#pragma oss task in(Values)
    Values[0] = 1;
#pragma oss taskwait
#pragma oss task inout(*this)
    std::fill(Values.begin(), Values.end(), Sum++);
#pragma oss taskwait
  }
};

template <class T> T total(T *Data, int Count) {
  T Sum{};
#pragma oss task auto
  { usleep(Slow); for (int I = 0; I < Count; ++I) Data[I] = T(I) / 2; }
  // CHECK-DAG: Inferred accesses: inout(Sum) in(Data[0;Count])
#pragma oss task auto
  for (int I = 0; I < Count; ++I) Sum += Data[I];
#pragma oss taskwait
  return Sum;
}

void containers() {
  std::vector<long> Line(40, 1);
  std::array<long, 4> Parts{};
  long Calls = 0;
  const auto Bump = [&](size_t At) { Line[At] += ++Calls; };
  for (size_t K = 0; K < Line.size(); K += 10) {
#pragma oss task auto
    { usleep(Slow); for (size_t I = K; I < K + 10; ++I) Bump(I); }
#pragma oss task auto
    for (size_t I = K; I < std::min(K + 10, Line.size()); ++I) Parts[K / 10] += Line[I];
  }
#pragma oss taskwait
  std::printf("%ld %ld %ld\n", Parts[0], Parts[3], Calls);

  std::string Text = "a";
  // expected-warning@+1 {{'auto' cannot infer}}
#pragma oss task auto
  Text += " text that needs the heap";
  std::puts(Text.c_str());

  // The task writes its own copy of Line.
#pragma oss task out(Calls)
  Calls = Line[0] = 7;
#pragma oss taskwait
  // expected-warning@+1 {{add 'out(Line)'}}
#pragma oss task in(Calls) shared(Line)
  for (size_t I = 0; I < 40; ++I) Line[I] = Calls;
#pragma oss taskwait
}

void inLambda() {
  int Cells[8] = {};
  const auto Add = [&](int At, int &Into) {
#pragma oss task auto
    { usleep(Slow); Cells[At] += At; }
    // CHECK: Inferred accesses: inout(Into) in(Cells[At])
#pragma oss task auto
    Into += Cells[At];
#pragma oss taskwait
  };
  int Sum = 0;
  Add(3, Sum);
  Add(3, Sum);
  std::printf("%d\n", Sum);
}

} // namespace

int main() {
  Series S;
  S.fill();
  S.checked();
  std::array<int, 10> Whole{};
  std::array<double, 10> Real{};
  std::printf("%ld %d %g\n", S.Sum, total(Whole.data(), 10), total(Real.data(), 10));
  containers();
  inLambda();
}
