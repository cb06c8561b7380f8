// A loop with no directive means the host's copy, under -Mconcur too.
// RUN: %compare -ta=sim --ignore-cost -Mconcur -Minfo %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include "Inputs/arrays.h"

static void on_device(void) {
#pragma acc kernels
  EACH a[i] *= 2;
}

static void on_host(void) {
  EACH a[i] += 1;
}

static void fetch(void) {
#pragma acc update self(a)
}

// CHECK-LABEL: {{^}}steps:
static void steps(void) {
#pragma acc data copy(a)
  for (int step = 0; step < 3; step++) {
    // CHECK: [[#@LINE+1]], Loop runs on the host: call to on_device at line [[#@LINE+2]], then
    for (int again = 0; again < 2; again++)
      on_device();
    for (int again = 0; again < 2; again++)
      fetch();
    on_host();
    // CHECK: Loop runs on the host: it has no directive, and the device holds data meanwhile
    EACH a[i] += b[i];
#pragma acc update device(a)
  }
}

int main(void) { RUN(steps()); }
