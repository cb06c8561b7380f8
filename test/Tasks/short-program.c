// A program may end while the threads of the pool are still starting.
// RUN: %acccc %s -o %t
// RUN: bash -c 'for i in $(seq 150); do ACC_NUM_CORES=48 %t $i || exit 1; done' > %t.out
// RUN: grep -c '^done 1$' %t.out | FileCheck %s
// CHECK: 150
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Arguments) {
  int Result = 0;
#pragma oss task out(Result)
  Result = Count - 1;
#pragma oss taskwait
  // Each run ends at another point of the start.
  usleep(atoi(Arguments[1]) * 100);
  printf("done %d\n", Result);
}
