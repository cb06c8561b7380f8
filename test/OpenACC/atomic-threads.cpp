// Host threads run regions at once, planned or declined, on the same counters.
// RUN: %accccxx -pthread -Werror %s -o %t
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s
// clang-format off
#include <cstdio>
#include <thread>
#include <vector>

template <class T> struct Tally {
  std::vector<T> Bins = std::vector<T>(4);
  T Total = 0;

  void add(int Count) {
    const auto Note = [&](int At) {
#pragma acc atomic
      Bins[At % 4] += 1;
    };
#pragma acc parallel loop
    for (int At = 0; At < Count; ++At) {
      Note(At);
#pragma acc atomic
      Total = Total + 2;
    }
  }
};

int main() {
  Tally<long> Whole;
  Tally<double> Real;
  std::vector<std::thread> Threads;
  for (const int Count : {4, 8, 400, 40000})
    Threads.emplace_back([&, Count] {
      for (int Done = 0; Done < 400000; Done += Count) {
        Whole.add(Count);
        Real.add(Count);
      }
    });
  for (std::thread &Each : Threads)
    Each.join();
  // CHECK: 400000 3200000 400000 3200000
  std::printf("%ld %ld %.0f %.0f\n", Whole.Bins[1], Whole.Total, Real.Bins[2], Real.Total);
}
