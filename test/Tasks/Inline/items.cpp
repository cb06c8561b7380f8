// The bytes that the elements of containers stand for, in each instantiation.
// RUN: %accccxx -std=c++20 %s -o %t
// RUN: %t | FileCheck --match-full-lines %s
// clang-format off
#include "Inputs/accesses.h"

#include <span>
#include <vector>

namespace {

struct EveryOther {
  int *First;
  int &operator[](long Index) const { return First[2 * Index]; }
};

template <class Sequence> void middle(Sequence &Values) {
#pragma oss task in(Values[1;2])
  {}
}

} // namespace

int main() {
  std::vector<int> Values(10);
  const std::vector<int> Empty;
  origin = Values.data();
#pragma oss task in(Values[3], Values[2:4], Values[7:], [2]Values.data(), Empty[:], Values.back())
  {}
  // CHECK:      in Values[3] at 12: 4
  // CHECK-NEXT: in Values[2:4] at 8: 12
  // CHECK-NEXT: in Values[7:] at 28: 12
  // CHECK-NEXT: in [2]Values.data() at 0: 8
  // CHECK-NEXT: in Empty[:] at 0: 0
  // CHECK-NEXT: in Values.back() at 36: 4

  const std::span<int> All(Values);
  std::vector<std::span<int>> Rows{All.subspan(5), All};
#pragma oss task in(Rows[:][1;2])
  {}
  // CHECK-NEXT: in Rows[:][1;2] at 24: 8
  // CHECK-NEXT: in Rows[:][1;2] at 4: 8

  int *Pointer = Values.data();
  EveryOther Strided{Pointer};
  middle(Values);
  middle(Pointer);
  // CHECK-COUNT-2: in Values[1;2] at 4: 8
  middle(Strided);
  // CHECK-NEXT: in Values[1;2] at 8: 4
  // CHECK-NEXT: in Values[1;2] at 16: 4
}
