// Honest rounding passes, and a wrong value does not.
// RUN: %acccc -w -Msafeptr --autocompare %s -o %t -lm
// RUN: env ACC_NUM_CORES=3 %t 2>&1 | FileCheck %s --implicit-check-not=acccc
// RUN: env ACC_NUM_CORES=3 ACCCC_COMPARE=rel=1e-12 not %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TIGHT
// RUN: env ACC_NUM_CORES=3 PCAST_COMPARE=abs=12 not %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TIGHT
// RUN: env ACC_NUM_CORES=3 PCAST_COMPARE=abs=-4,summary %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// RUN: env ACC_NUM_CORES=3 not %t wrong 2>&1 | FileCheck %s --check-prefix=WRONG
// UNKNOWN: warning: 'summary' in PCAST_COMPARE is ignored
#include <math.h>
#include <stdio.h>

enum { N = 20000 };
static float X[N], Y[N];

static float cancel(void) {
  float Sum = 0;
#pragma acc kernels
  for (int I = 0; I < N; ++I)
    Sum += X[I];
  // TIGHT: tolerance.c:[[#@LINE-1]], in cancel: autocompare: Sum is {{.*}} as
  // TIGHT-SAME: planned, but {{.*}} sequentially (tolerance
  // TIGHT-NEXT: note: the region is at {{.*}}tolerance.c:[[#@LINE-5]]
  return Sum;
}

static void centre(void) {
#pragma acc kernels
  {
    float Sum = 0;
    for (int I = 0; I < N; ++I)
      Sum += fabsf(X[I]);
    for (int I = 0; I < N; ++I)
      Y[I] = (expf(X[I] / 1000) - 2.718F) + (fabsf(X[I]) - (Sum / N)) +
             (I == 7 ? NAN : 0);
  }
}

/// -Msafeptr promises that the two do not overlap.
static void add(int *To, const int *From, int Count) {
#pragma acc kernels
  for (int I = 0; I < Count; ++I)
    To[I] = From[I] + 1;
  // WRONG: tolerance.c:[[#@LINE-1]], in add: autocompare: To[{{[0-9]+}}] is
  // WRONG-SAME: {{[0-9]+}} as planned, but {{[0-9]+}} sequentially{{$}}
}

int main(int Count, char **Words) {
  static int Numbers[N];
  for (int I = 0; I < N; ++I)
    X[I] = (I % 2 ? -1.0F : 1.0F) * (1000.1F + ((float)(I % 7) / 9));
  const float Sum = cancel();
  centre();
  add(Numbers + (Words[1] ? 1 : N / 2), Numbers, Count * N / 4);
  // CHECK: 1 1 1
  printf("%d %d %d\n", fabsf(Sum) < 1000, isnan(Y[7]) != 0, Numbers[N / 2]);
}
