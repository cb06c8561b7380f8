// What -Minfo=task says of versions and copies.
// RUN: %accccxx -ta=sim -Werror -fsyntax-only -Minfo=task %s 2>&1 | FileCheck %s
// RUN: %accccxx -DCORES -Werror -fsyntax-only -Minfo=task %s 2>&1 | FileCheck %s --check-prefix=CORES
// RUN: %accccxx -ta=sim -Mconcur -fsyntax-only -Minfo=accel %s 2>&1 | FileCheck %s --check-prefix=REGION
// clang-format off
#include <string>

void launch(const void *Data);

void loops(int N, float *X, float *Y) {
  // CHECK:      [[#@LINE+8]], Generating task
  // CHECK-NEXT:   Accesses: in(Y[0])
  // CHECK-NEXT:   Version: on a device, by regions
  // CHECK-NEXT:   Its whole body is one region
  // CHECK-NEXT:   Copies: copy_out([N]X){{$}}
  // CORES:        Version: on the host
  // REGION:     [[#@LINE+4]], Generating implicit copyout(X[:N])
  for (int Round = 0; Round < 2; ++Round)
#pragma oss task device(cuda) in(Y[0]) copy_out([N]X)
    // REGION: Generating NVIDIA GPU code
    for (int I = 0; I < N; ++I)
      X[I] = float(I);
  // REGION: copy(X[0:N]) is left to inference: the task's whole body is one region
#pragma oss task device(cuda) inout([N]X)
  {
    X[0] = 1;
#pragma acc kernels copy(X[0:N])
    for (int I = 0; I < N; ++I)
      X[I] *= 2;
  }
}

#ifndef CORES
struct Solver {
  int Size;
  void local(float *X, std::string Name, void (Solver::*Step)()) {
    int Count = 0;
    // CHECK: Its host code needs a device of this process: it shares 'Count' with its creator
#pragma oss task device(cuda) inout([4]X) shared(Count)
    launch(X + Count);
    // CHECK: this process: it uses 'this'
#pragma oss task device(cuda) inout([4]X)
    launch(X + Size);
    // CHECK: this process: its copy of 'Name' is not trivially copyable
#pragma oss task device(cuda) inout([4]X)
    launch(X + Name.size());
    // CHECK: this process: 'Step' holds the address of a member function
#pragma oss task device(cuda) inout([4]X)
    launch(X + !Step);
    // CHECK: Copies: copy_inout(Count) copy_in(Size)
    // CHECK-NEXT: Captures:
#pragma oss task device(cuda) inout(Count) in(Size)
    launch(&Count), launch(&Size);
  }
};
#endif

// CHECK:      [[#@LINE+8]], Generating task
// CHECK:        Version: solve on the host
// CHECK-NEXT:   Version: solveByLibrary on a device, by host code
// CHECK-NEXT:   Version: solveElsewhere on a device, as its own file defines it
// CHECK-NEXT:   Copies: copy_in([N]X) copy_inout([N]Y){{$}}
// CORES:        Version: solve on the host
// CORES-NEXT:   Dropped, since there is no device to run on: solveByLibrary on a device, by host code
// CORES-NEXT:   Dropped, since there is no device to run on: solveElsewhere
#pragma oss task in([N]X) commutative([N]Y)
void solve(int N, const float *X, float *Y);
#pragma oss task device(cuda) implements(solve)
void solveByLibrary(int, const float *, float *Y) { launch(Y); }
#pragma oss task device(cuda) implements(solve)
void solveElsewhere(int N, const float *X, float *Y);
