// RUN: %acccc -fcilkplus -Minfo -march=x86-64-v3 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,CORES
// RUN: %acccc -fcilkplus -Minfo -march=x86-64-v3 -ta=sim -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SIM
// RUN: %acccc -fcilkplus -Minfo -Kieee -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: %acccc -fcilkplus -Wall -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
// RUN: %acccc -fcilkplus -Minfo -ta=host -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: %acccc -fcilkplus -ta=sim -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=CARET
// HOST: planned:
// HOST: Generated vector simd code
// HOST: alone:
void show(double);

double planned(int N, double *X, double *Y) {
#pragma acc region
  {
    // CHECK:      [[#@LINE+5]], Array statement becomes a loop nest of depth 1
    // CORES-NEXT: Loop is parallelizable
    // CORES-NEXT: Multicore kernel generated
    // SIM:        [[#@LINE+2]], Array statement becomes
    // SIM:        Accelerator kernel generated
    Y[0:N] += 2 * X[0:N];
    // CHECK:  [[#@LINE+5]], Array reduction becomes a loop nest of depth 1
    // CORES:  Multicore kernel generated
    // SIM:    [[#@LINE+3]], Array reduction becomes
    // SIM:    Accelerator kernel generated
    // STRICT: -Kieee keeps the order of the operations
    return __sec_reduce_add(Y[0:N]);
  }
}

double alone(int N, double *X, double *Y) {
  // CHECK: [[#@LINE+2]], Array statement is offered to the vectorizer, on one thread
  // CHECK-NEXT: Generated vector simd code
  Y[0:N] += 2 * X[0:N];
  // CHECK: [[#@LINE+1]], Array statement becomes operations on whole vectors: 2 x 4 + 1 x 2 lanes
  Y[0:10] *= X[0:10];
  // CHECK: [[#@LINE+1]], Array statement keeps the order of its elements: it has calls
  show(Y[0:N]);
  // CHECK: [[#@LINE+1]], Array statement reads its right side into a temporary
  X[0:N] = __sec_rotate(X[0:N], 1);
  // WARN: feedback.c:[[#@LINE+1]]:7: warning: unused variable
  int Unused;
  // CHECK:  [[#@LINE+2]], Array reduction is offered to the vectorizer
  // STRICT: [[#@LINE+1]], Array reduction keeps the order of its elements: -Kieee
  return __sec_reduce_add(Y[0:N]);
}

void wide(int N, long double *X) {
#pragma acc region
  // CARET:      feedback.c:[[#@LINE+2]]:3: warning: loop runs on the host
  // CARET-NEXT: | X[0:N] = 1;
  X[0:N] = 1;
}
