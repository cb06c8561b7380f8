// The events that a tool sees, whether it is linked in or named by ACC_PROFLIB.
// RUN: %acccc -acc=multicore %s %S/Inputs/tool.c -o %t
// RUN: %t | FileCheck %s --match-full-lines --check-prefix HOST
// RUN: %acccc -acc -ta=sim %s -o %t && %t | count 0
// RUN: %clang -shared -fPIC -I%build/include %S/Inputs/tool.c -o %t.so
// RUN: env ACC_PROFLIB='%t.none;%t.so' %t 2> %t.err | FileCheck %s --match-full-lines
// RUN: grep 'warning: a library of ACC_PROFLIB is ignored: .*none' %t.err
#include <openacc.h>

static int A[100], B[100];

int main(void) {
  // CHECK: init device in 15, line -1, queue -2
  // CHECK-NEXT: /init device {{.*}}
  // CHECK-NEXT: enter device in 4, line [[#@LINE+5]], queue 1
  // CHECK-NEXT: create device in 4, {{.*}}: A 400
  // CHECK-NEXT: upload device in 4, {{.*}} queue 1: A 400
  // CHECK-NEXT: /upload {{.*}}
  // CHECK-NEXT: /enter {{.*}}
#pragma acc enter data copyin(A) async(1)
  // CHECK-NEXT: wait device in 14, line [[#@LINE+2]], queue 1
  // CHECK-NEXT: /wait {{.*}}
#pragma acc wait(1)
  // HOST: init host {{.*}}
  // HOST-NEXT: /init host {{.*}}
  // HOST-NEXT: compute host in 1, line [[#@LINE+9]], queue -2
  // HOST-NEXT: /compute host in 1, {{.*}}: main
  // CHECK-NEXT: compute device in 1, line [[#@LINE+7]], queue -2
  // CHECK-NEXT: create device in 1, {{.*}}: B 400 implicit
  // CHECK-NEXT: launch device in 1, {{.*}}: {{.*main.*}}
  // CHECK-NEXT: /launch {{.*}}
  // CHECK-NEXT: download device in 1, {{.*}}: B 400 implicit
  // CHECK: delete device in 1, {{.*}}
  // CHECK-NEXT: /compute device in 1, {{.*}}: main
#pragma acc kernels
  for (int i = 0; i < 100; i++)
    B[i] = A[i] + 1;
  // HOST-NEXT: compute host in 0, {{.*}}
  // CHECK: compute device in 0, {{.*}}
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    A[i]++;
  // CHECK: update device in 12, {{.*}}
  // CHECK-NEXT: download device in 12, {{.*}}: A 400
#pragma acc update self(A)
  // CHECK: leave device in 15, line -1, queue -2
  // CHECK-NEXT: delete device in 15, {{.*}}
  // CHECK-NEXT: /leave {{.*}}
  acc_delete(A, sizeof A);
  // HOST: shutdown host {{.*}}
  // HOST: exit {{.*}}
  // CHECK-NEXT: shutdown device {{.*}}
  // CHECK-NEXT: /shutdown device {{.*}}
  // CHECK-NEXT: exit {{.*}}
#pragma acc shutdown
  return A[1] + B[1] - 2;
}
