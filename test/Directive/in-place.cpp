// A loop that is asserted to be parallel and calls an unknown function runs on
// threads where it stands.
// RUN: split-file %s %t
// RUN: %compare -std=c++17 -Minfo %t/main.cpp %t/work.cpp 2>&1 | FileCheck %s
// RUN: %accccxx -std=c++17 -fsyntax-only %t/main.cpp 2>&1 | FileCheck %s --check-prefix=WHY
// WHY-DAG: warning: 'independent' is ignored: another instantiation needs a different plan
// WHY-DAG: warning: 'independent' is ignored: its function is constexpr
// clang-format off

//--- work.cpp
void work(int &Slot, int i) { Slot += i % 13; }

//--- main.cpp
#include <cstdio>
void work(int &Slot, int i);
constexpr int N = 3000;
int Table[N];

// CHECK-LABEL: plain(bool):
// CHECK: Loop runs in parallel as written
void plain(bool Wanted) {
#pragma acc kernels loop independent if(Wanted)
  for (int i = 0; i < N; i++) work(Table[i], i);
}

// CHECK-LABEL: agreed<int>():
// CHECK: Loop runs in parallel as written
template <class T> void agreed() {
#pragma acc kernels loop independent
  for (T i = 0; i < N; i++) work(Table[i], i);
}

// CHECK-LABEL: disputed<true>():
// CHECK: Loop runs sequentially: another instantiation needs a different plan
template <bool Calls> void disputed() {
#pragma acc kernels loop independent
  for (int i = 0; i < N; i++)
    if constexpr (Calls) work(Table[i], i);
    else Table[i]++;
}

// CHECK-LABEL: constant(int):
// CHECK: Loop runs sequentially: its function is constexpr
constexpr int constant(int n) {
#pragma acc kernels loop independent
  for (int i = 0; i < n; i++) work(Table[i], i);
  return n;
}
static_assert(constant(0) == 0);

int main() {
  plain(true);
  plain(false);
  agreed<int>();
  agreed<long>();
  disputed<true>();
  disputed<false>();
  constant(N);
  std::printf("%d %d\n", Table[5], Table[N - 1]);
}
