// A clause that relies on data which is not there stops the program.
// RUN: %acccc -ta=sim %s -o %t
// RUN: not %t 1 2>&1 | FileCheck %s -DNAME=a
// RUN: not %t 2 2>&1 | FileCheck %s -DNAME=b
// RUN: not %t 3 2>&1 | FileCheck %s -DNAME=c
// CHECK: absent.c:{{.*}}'[[NAME]]' is not on the device
#include "Inputs/arrays.h"

int main(int count, char **words) {
  const int how = count > 1 ? atoi(words[1]) : 0;
#pragma acc update self(a) if (how == 1)
#pragma acc kernels present(b[ : N]) if (how == 2)
  EACH b[i]++;
#pragma acc kernels default(present) if (how == 3)
  EACH c[i]++;
}
