// Inside a final task, a task costs no closure and yet keeps its own copies.
// RUN: %accccxx -w %s -o %t
// RUN: env ACC_NUM_CORES=2 %t | FileCheck %s
// RUN: %accccxx -w --emit=%t.d %s
// RUN: grep -c "acccc_in_fina[l]" %t.d/final.acccc.cpp | FileCheck --check-prefix=COPIES %s
// COPIES: {{^}}2{{$}}
// clang-format off
#include <cstdio>

namespace {

template <class Count> Count leaves(int Depth) {
  Count Found = Depth == 0;
  int Path[2] = {Depth, 0};
  for (int I = 0; I < 3 && Path[0] > 0; ++I) {
#pragma oss task reduction(+: Found) final(Depth < 4)
    {
      Found += leaves<Count>(--Path[0]);
      I = 5;
    }
  }
#pragma oss taskwait
  return Found;
}

int Evaluations;

int next() {
  int Result = 0;
#pragma oss task out(Result)
  {
    static int Calls;
    Result = ++Calls;
  }
#pragma oss task priority(++Evaluations)
  {}
#pragma oss taskwait
  return Result;
}

} // namespace

int main() {
  int Last = next();
#pragma oss task final(1) inout(Last)
  Last = next();
#pragma oss taskwait
  std::printf("%d %ld %d %d\n", leaves<int>(6), leaves<long>(2), Last, Evaluations);
  // CHECK: 729 9 2 2
}
