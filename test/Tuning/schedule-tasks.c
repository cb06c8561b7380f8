// A loop of tasks with schedule(runtime) is cut as OMP_SCHEDULE says.
// RUN: %acccc --ompss %s -o %t
// RUN: env ACC_NUM_CORES=2 OMP_SCHEDULE=static %t | FileCheck %s -DCHUNKS=2
// RUN: env ACC_NUM_CORES=2 OMP_SCHEDULE=dynamic,10 %t | FileCheck %s -DCHUNKS=10
// RUN: env ACC_NUM_CORES=2 %t | FileCheck %s -DCHUNKS=32
// CHECK: {{^}}[[CHUNKS]] chunks
#include <stdio.h>

int main(void) {
  int chunks = 0, fresh = 1;
#pragma omp for schedule(runtime) firstprivate(fresh) reduction(+ : chunks)
  for (int i = 0; i < 96; i++) {
    chunks += fresh;
    fresh = 0;
  }
  printf("%d chunks\n", chunks);
}
