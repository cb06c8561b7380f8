// Private copies in templates, members, lambdas and namespaces.
// RUN: %accccxx -w --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s
// RUN: %accccxx -w -ta=sim %s -o %t
// RUN: %t | FileCheck %s
// RUN: %bundle -w %s
#include <complex>
#include <cstdio>
#include <vector>

namespace {

constexpr int Size = 2000;

namespace settings {
int Offset = 5;
} // namespace settings

template <class T>
T fill(T *To, T Value) {
#pragma acc parallel num_gangs(1) firstprivate(Value) copyout(To[0 : Size])
  {
    Value += Value;
#pragma acc loop
    for (int I = 0; I < Size; I++)
      To[I] = Value;
  }
  return To[Size - 1] + Value;
}

struct Grid {
  int Step = 3;

  void walk(int *To) {
#pragma acc serial firstprivate(Step) copyout(To[0 : Size])
    for (int I = 0; I < Size; I++)
      To[I] = Step++ + settings::Offset++;
  }
};

int Numbers[Size];
std::complex<double> Points[Size];

} // namespace

int main() {
  // CHECK: 21 6
  std::printf("%d %g\n", fill(Numbers, 7), fill(Points, {1, 2}).imag());
  Grid Own;
  Own.walk(Numbers);
  // CHECK: 10 3 5
  std::printf("%d %d %d\n", Numbers[1], Own.Step, settings::Offset);

  int Scale = 2;
  const auto Run = [&] {
#pragma acc serial
    {
      Scale *= 10;
      Numbers[0] = Scale;
    }
  };
  Run();
  // CHECK: 20 2
  std::printf("%d %d\n", Numbers[0], Scale);

  std::vector<int> Lists[2] = {{1, 2}, {3}};
#pragma acc serial firstprivate(Lists)
  Numbers[0] = Lists[0][1] += 5;
  // CHECK: 7 2
  std::printf("%d %d\n", Numbers[0], Lists[0][1]);
}
