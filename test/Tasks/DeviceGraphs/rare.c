// Shapes that only one random graph in hundreds has.
// RUN: %acccc -ta=sim -w %s -o %t
// RUN: %t | FileCheck %s

#include <stdio.h>

enum { N = 8 };

#pragma oss task device(cuda) inout([N] v)
static void increment(int *v) {
#pragma acc kernels
  for (int i = 0; i < N; i++)
    v[i]++;
}

int main(void) {
  static int kept[N], lent[N], seen;

  // A final task takes its weak accesses as strong, but need not write them.
  increment(kept);
#pragma oss task weakout(kept) final(1)
  {
  }

  // A parent that only reads still sees what its children wrote.
#pragma oss task in(lent)weakinout(lent) out(seen)
  {
    increment(lent);
#pragma oss taskwait
    seen = lent[0];
  }
#pragma oss taskwait
  // CHECK: kept 1, seen 1
  printf("kept %d, seen %d\n", kept[0], seen);
}
