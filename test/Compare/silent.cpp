// What iterations may rightly share raises no alarm, and happens once.
// RUN: %compare -acc --autocompare %s 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=autocompare
#include <cstdio>
#include <thread>
#include <vector>

namespace {

constexpr int N = 40;
int Total;

template <class Number>
Number sum(const std::vector<Number> &Values) {
  const Number *Data = Values.data();
  Number Sum = 0;
#pragma acc parallel loop reduction(+ : Sum) copyin(Data[0 : N])
  for (int I = 0; I < N; ++I)
    Sum += Data[I];
  return Sum;
}

void share(int *Out) {
  int Scratch[4];
  int Counts[3] = {};
  int Hits[2] = {};
  int IsFound = 0;
#pragma acc parallel loop private(Scratch) reduction(+ : Counts, Total) \
    copy(Out[0 : N], Hits, IsFound)
  for (int I = 0; I < N; ++I) {
    int Own[3];
    for (int J = 0; J < 3; ++J)
      Own[J] = Scratch[J] = I * J;
    Out[I] += Scratch[I % 3] + Own[(I + 1) % 3];
    ++Counts[I % 3];
    Total += I;
#pragma acc atomic
    ++Hits[I % 2];
    if (I % 5 == 1)
      IsFound = 1;
  }
  std::printf("%d %d %d %d %d\n", Out[N - 1], Counts[0], Total, Hits[1],
              IsFound);
}

void gather(int *Out) {
  int Next = 0;
#pragma acc parallel loop copy(Next, Out[0 : N])
  // CHECK-DAG: silent.cpp:[[#@LINE+1]]:{{.*}} '--autocompare' does not check this loop: its values depend on the order of its atomic statements
  for (int I = 0; I < N; ++I) {
    int Place;
#pragma acc atomic capture
    Place = Next++;
    Out[Place] = I;
  }
  std::printf("%d\n", Next);
}

} // namespace

int main() {
  std::vector<int> Whole(N, 3);
  const std::vector<double> Halves(N, 0.5);
  int Sum = 0;
  std::thread Other([&] { Sum = sum(Whole); });
  const double Half = sum(Halves);
  Other.join();
  std::printf("%d %g\n", Sum, Half);
  share(Whole.data());
  gather(Whole.data());
}
