// A pointer with no bounds is left to each region, and updates then do no harm.
// RUN: %compare -ta=sim --ignore-cost -Minfo %s 2>&1 | FileCheck %s
// RUN: %fixes -ta=sim %s
#include "Inputs/arrays.h"

static void scale(int *x, int *y) {
  // CHECK: [[#@LINE+1]]:13: warning: the size of 'x' is not known, so each region moves what it needs; write 'copy(x[0:100])'
#pragma acc data copy(x)
  {
    // CHECK: warning: the section of 'c' goes outside its array, and is cut to 'c[90:10]'
    // CHECK-DAG: copy(y) is left to inference: its size is not known
#pragma acc kernels copy(y) copyin(c[90 : 20]) device_type(nvidia) vector_length(64) device_type(multicore) async
    // CHECK-DAG: async has no effect on this target
    // CHECK-DAG: Generating implicit copy(y[
    // CHECK-DAG: vector(64)
    EACH y[i] += x[i] += c[95];
#pragma acc update self(x[ : N])
    printf("%d\n", x[3]);
  }
}

int main(void) { RUN(scale(a, b)); }
