// Counts stay exact when the timeline is full, and threads that end hand their
// lanes on.
// RUN: %acccc -pthread %s -o %t && env ACCCC_PROFILE=%t.json %t
// RUN: grep -v spans %t.json | FileCheck %s
// RUN: grep -c spans %t.json | FileCheck %s --check-prefix=LANES && rm %t.json
// CHECK: "calls":4400000,{{.*}}"iterations":8800000,
// CHECK: "timelinePartial":true
// LANES: {{^1$}}

#include <pthread.h>

static int Pair[2];

static void *work(void *Unused) {
  for (int Call = 0; Call < 44000; Call++) {
#pragma acc kernels
    for (int I = 0; I < 2; I++)
      Pair[I] ^= Call;
  }
  return Unused;
}

int main(void) {
  for (int Turn = 0; Turn < 100; Turn++) {
    pthread_t Thread;
    if (pthread_create(&Thread, 0, work, 0) || pthread_join(Thread, 0))
      return 1;
  }
  return Pair[0];
}
