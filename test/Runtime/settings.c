// ACC_NUM_CORES sets the team's size, and ACC_NOTIFY reports launches.
// RUN: %acccc --ignore-cost %s -o %t
// RUN: env -i %t 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=5 %t 2>&1 | FileCheck %s -DTHREADS=5
// RUN: env ACC_NOTIFY=3 ACC_NUM_CORES=2 OMP_NUM_THREADS=7 %t 2>&1 | FileCheck %s -DTHREADS=2
// RUN: env PGI_ACC_NOTIFY=1 ACC_NUM_CORES=3 %t 2>&1 | FileCheck %s -DTHREADS=3
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=8 OMP_THREAD_LIMIT=3 KMP_WARNINGS=0 %t 2>&1 | FileCheck %s -DTHREADS=3
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=1 %t 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: env ACC_NOTIFY=0 ACC_NUM_CORES=2 %t 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: env ACC_NOTIFY=2 ACC_NUM_CORES=2 %t 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: env ACC_NOTIFY= ACC_NUM_CORES= %t 2>&1 | FileCheck %s --check-prefix=QUIET

// By default, the cores that the process may use.
// RUN: %python -c "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); os.execve('%t', ['%t'], {'ACC_NOTIFY': '1'})" 2>&1 | FileCheck %s --check-prefix=QUIET

// RUN: for bad in 0 -2 many 3x 2.5 99999999999; do env ACC_NUM_CORES=$bad %t 2>&1 | FileCheck %s --check-prefix=BAD -DSETTING=ACC_NUM_CORES=$bad || exit 1; done
// RUN: for bad in -1 yes; do env ACC_NOTIFY=$bad %t 2>&1 | FileCheck %s --check-prefix=BAD -DSETTING=ACC_NOTIFY=$bad || exit 1; done

// QUIET-NOT: {{.}}
// QUIET: {{^}}sum 499500
// BAD: acccc: warning: [[SETTING]] is ignored: expected a number
// BAD-NEXT: sum 499500
#include <stdio.h>

int main(void) {
  long sum = 0;
  // CHECK: launch multicore loop file={{.*}}settings.c line=[[#@LINE+2]] threads=[[THREADS]]{{$}}
#pragma acc region
  for (int i = 0; i < 1000; i++)
    sum += i;
  // CHECK-NEXT: sum 499500
  printf("sum %ld\n", sum);
}
