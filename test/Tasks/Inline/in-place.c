// A reduction that can have no private copy keeps its place in the order, even
// under weak reductions that could otherwise run together.
// RUN: %compare -Wno-openacc %s | FileCheck %s
// RUN: %acccc -w -DCHILD -c %s -o %t.child.o
// RUN: %acccc -w -DPARENT %s %t.child.o -o %t.split
// RUN: env ACC_NUM_CORES=8 %t.split | FileCheck %s
// clang-format off
#include <stdio.h>

void add_through(long *pair);

#ifndef PARENT
void add_through(long *pair) {
#pragma oss task reduction(+: pair[0])
  for (int i = 0; i < 10000; ++i)
    *(volatile long *)pair += pair[1];
}
#endif

#ifndef CHILD
int main(void) {
  long pair[2] = {1, 1};
  for (int i = 0; i < 50; ++i) {
#pragma oss task weakreduction(+: pair)
    add_through(pair);
  }
#ifdef PARENT
#pragma oss task inout(pair)
#else
#pragma oss task reduction(*: pair[0]) priority(1)
#endif
  pair[0] *= 1 + pair[1];
#pragma oss taskwait
  printf("%ld\n", pair[0]);
  // CHECK: 1000002
}
#endif
