// The file that defines a function tells its callers what kind of body it has.
// With no device, the same files link without CUDA.
// RUN: %acccc --ompss -ta=sim -Wall -Werror %s %S/Inputs/steps.c -o %t
// RUN: env ACCCC_VERSIONS=device ACC_TIME=1 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,DEVICE
// RUN: env ACCCC_VERSIONS=host ACCCC_SIM_DEVICES=2 %t | FileCheck %s
// RUN: %bundle --ompss %s %S/Inputs/steps.c
// RUN: not %t plain 2>&1 | FileCheck %s --check-prefix=HIDDEN
// RUN: %acccc --ompss -ta=multicore -O0 -Wall -Werror %s %S/Inputs/steps.c -o %t && %t | FileCheck %s
// RUN: not %t pointer 2>&1 | FileCheck %s --check-prefix=DROPPED
// RUN: %acccc --ompss -ta=host -Wall -Werror %s %S/Inputs/steps.c -o %t && %t | FileCheck %s
#include "Inputs/steps.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int a[4] = {1, 2, 3, 4}, b[4];
  const Table table = {a};
  // DROPPED: acccc: error: {{.*}}steps.h:14: the task 'duplicate' needs a device, and '-ta' named none
  void (*const indirect)(int, const int *, int *) = duplicate;
  if (argc > 1 && strcmp(argv[1], "pointer") == 0)
    indirect(4, a, b);
  // A statement that no region can express must not see the stale original.
  // HIDDEN: acccc: error: {{.*}}files.c:[[#@LINE+3]]{{.*}}'a'
  if (argc > 1) {
#pragma oss task device(cuda) in(a[2; 2])
    printf("%d\n", a[2]);
  }
  square(4, &table);
  duplicate(4, a, b);
#pragma omp taskwait
  // CHECK: 1 4 9 16
  printf("%d %d %d %d\n", b[0], b[1], b[2], b[3]);
  fflush(stdout);
  // DEVICE: device 0 (local): 2 tasks
}
