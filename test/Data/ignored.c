// Where a construct cannot run on the device, its file holds no data there.
// RUN: %compare -ta=sim --ignore-cost -DENTERED %s 2>&1 | FileCheck %s --check-prefix=ENTERED
// RUN: %compare -ta=sim --ignore-cost %s 2>&1 | FileCheck %s --check-prefix=JUMP
// RUN: %acccc -ta=sim -w -DENTERED -DOTHER_FILE %s %S/Inputs/hold.c -o %t
// RUN: not %t 2>&1 | FileCheck %s --check-prefix=STOP
#include "Inputs/arrays.h"

void hold(int *x, int n);

static void mixed(int skip) {
#ifndef ENTERED
  if (skip)
    goto inside;
#endif
  // ENTERED: [[#@LINE+2]]:13: warning: 'copy(a)' is ignored: the 'kernels' at line [[#@LINE+10]] runs on the host
  // JUMP: [[#@LINE+1]]:13: warning: 'copy(a)' is ignored: a jump at line [[#@LINE+5]] bypasses a data directive
#pragma acc data copy(a)
  {
#pragma acc kernels
    EACH a[i] *= 2;
  inside:;
#ifdef ENTERED
    if (skip)
      goto within;
#pragma acc kernels present(a)
#endif
    {
    within:
      EACH a[i] += 1; // STOP: ignored.c:[[#@LINE]]{{.*}}'a'
    }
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
