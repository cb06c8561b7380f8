// Where a construct cannot run on the device, its file holds no data there.
// RUN: %compare -ta=sim --ignore-cost -DPARALLEL %s 2>&1 | FileCheck %s --check-prefix=PARALLEL
// RUN: %compare -ta=sim --ignore-cost %s 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: %acccc -ta=sim -w -DPARALLEL -DOTHER_FILE %s %S/Inputs/hold.c -o %t
// RUN: not %t 2>&1 | FileCheck %s --check-prefix=STOP
#include "Inputs/arrays.h"

void hold(int *x, int n);

static void mixed(int skip) {
  if (skip)
#ifndef PARALLEL
    goto inside;
#else
    return;
#endif
  // PARALLEL: [[#@LINE+2]]:13: warning: 'copy(a)' is ignored: the 'parallel loop' at line [[#@LINE+8]] runs on the host
  // JUMP: [[#@LINE+1]]:13: warning: 'copy(a)' is ignored: a jump at line [[#@LINE+5]] bypasses a data directive
#pragma acc data copy(a)
  {
#pragma acc kernels
    EACH a[i] *= 2;
  inside:;
#ifdef PARALLEL
#pragma acc parallel loop present(a)
#endif
    EACH a[i] += 1; // STOP: ignored.c:[[#@LINE]]{{.*}}'a'
#pragma acc update self(a)
#pragma acc kernels present(a)
    EACH a[i] *= 3;
  }
}

int main(void) {
#ifdef OTHER_FILE
  hold(a, N);
#endif
  RUN(mixed(0));
  RUN(mixed(1));
}
