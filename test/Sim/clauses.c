// The mistakes with data clauses that docs/sim.md lists show as it says.
// RUN: %acccc -ta=sim %s -o %t
// RUN: %t right | FileCheck %s --check-prefix=RIGHT
// RUN: %t no-copyin | FileCheck %s --check-prefix=POISON
// RUN: %t no-update | FileCheck %s --check-prefix=STALE
// RUN: %t no-wait | FileCheck %s --check-prefix=STALE
// RUN: not %t short 2>&1 | FileCheck %s --check-prefix=SHORT
// RIGHT: 2
// POISON: nan
// STALE: -1
#include <accel.h>
#include <stdio.h>
#include <string.h>

enum { N = 100 };
static float In[N], Out[N];

static void twice(void) {
#pragma acc region
  for (int I = 0; I < N; ++I)
    Out[I] = 2 * In[I];
}

static void overrun(float *OnDevice) {
#pragma acc region deviceptr(OnDevice)
  for (int I = 0; I <= N; ++I)
    // SHORT: clauses.c:[[#@LINE+1]]{{.*}} is only partly on the device
    OnDevice[I] = 1;
}

int main(int Count, char **Arguments) {
  const char *Mistake = Arguments[Count - 1];
  for (int I = 0; I < N; ++I) {
    In[I] = 1;
    Out[I] = -1;
  }
  if (strcmp(Mistake, "short") == 0)
    overrun(acc_malloc(sizeof In));
#pragma acc data region local(In, Out)
  {
    if (strcmp(Mistake, "no-copyin") != 0) {
#pragma acc update device(In)
    }
    twice();
    if (strcmp(Mistake, "no-update") != 0) {
#pragma acc update host(Out) async(1)
    }
    if (strcmp(Mistake, "no-wait") != 0) {
#pragma acc wait
    }
    printf("%g\n", Out[N - 1]);
  }
}
