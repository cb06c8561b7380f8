// ThreadSanitizer passes a sound region, and finds the race in a wrong claim.
// DEFINE: %{run} = env ACC_NUM_CORES=2 TSAN_OPTIONS=ignore_noninstrumented_modules=1 %t
// It does not see the scatters of AVX-512.
// RUN: %acccc --ignore-cost -tp=px -fsanitize=thread -g %s -o %t
// RUN: %{run} 2>&1 | FileCheck %s --implicit-check-not=ThreadSanitizer
// RUN: not %{run} clash 2>&1 | FileCheck %s --check-prefix=RACE
// CHECK: 998

#include <stdio.h>

enum { N = 1000 };
static int Slots[N], Values[N];

int main(int Count, char **Arguments) {
  for (int I = 0; I < N; ++I)
    Slots[I] = Count > 1 ? 0 : N - 1 - I;
#pragma acc region for independent
  for (int I = 0; I < N; ++I)
    Values[Slots[I]] = I;
  // RACE: ThreadSanitizer: data race
  // RACE: thread-sanitizer.c
  printf("%d\n", Values[1]);
}
