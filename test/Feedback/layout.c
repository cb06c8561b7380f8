// The columns of -Minfo, which scripts written for PGI's compilers rely on.
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | FileCheck --strict-whitespace %s
// clang-format off

// CHECK: {{^}}fill:
// CHECK-NEXT: {{^}}     [[#@LINE+4]], include "fill.h"
// CHECK-NEXT: {{^}}           6, Loop is parallelizable
// CHECK-NEXT: {{^}}              Multicore kernel generated
// CHECK-NEXT: {{^}}               6, #pragma acc for parallel
#include "Inputs/fill.h"

float A[9000], B[9000];

// CHECK-NOT: quiet
void quiet(void) { fill(9000, A); }

// CHECK: {{^}}carry:
void carry(void) {
  // CHECK-NEXT: {{^}}     [[#@LINE+2]], copy(A) moves nothing
  // CHECK-NEXT: {{^}}         async has no effect on this target
#pragma acc region copy(A) async
  // CHECK-NEXT: {{^}}     [[#@LINE+2]], Loop carried dependence of A,B prevents parallelization
  // CHECK-NEXT: {{^}}         [[#@LINE+1]], A[i] at line [[#@LINE+2]] conflicts with A[i - 1]
  for (int i = 1; i < 9000; i++) {
    A[i] = A[i - 1] * A[i - 1] + 1;
    B[i] = B[i - 1] * B[i - 1] + 1;
  }
}
