// A region's `if` is evaluated once; when it is false, no thread is started.
// RUN: %acccc --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=2 ACC_NOTIFY=1 %t 2>&1 | FileCheck --implicit-check-not=launch %s
#include <stdio.h>

enum { N = 1000 };
static int Table[N], Asked;
#define LIMIT 10

static int large(int Size) {
  Asked++;
  return Size > LIMIT;
}

static void run(int Size) {
#pragma acc region if (large(Size))
  {
    for (int i = 0; i < Size; i++)
      Table[i] += i;
    fputs("between\n", stderr);
    for (int i = 0; i < Size; i++)
      Table[i] *= 2;
  }
  fprintf(stderr, "asked %d, got %d\n", Asked, Table[5]);
}

int main(void) {
  // CHECK: between
  // CHECK-NEXT: asked 1, got 10
  run(LIMIT);
  // CHECK-NEXT: launch
  // CHECK-NEXT: between
  // CHECK-NEXT: launch
  // CHECK-NEXT: asked 2, got 30
  run(N);
}
