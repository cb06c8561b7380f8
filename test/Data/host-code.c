// What a device cannot run goes on the host, and never sees stale data.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %acccc -ta=sim --ignore-cost -Minfo %s -o %t 2> %t.said
// RUN: FileCheck %s < %t.said
// RUN: FileCheck %s --check-prefix=SAID < %t.said
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefix=GLOBAL
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefix=MEMBER
// RUN: not %acccc -ta=sim -DHELD -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=HELD
#include "Inputs/arrays.h"

static void say(int value) { printf("%d\n", value); }
static void say_some(int value) {
  if (value % 40 == 0)
    say(value);
}

// SAID-LABEL: {{^}}printing:
// SAID: copy(x) is left to inference: the region has code for the host
static void printing(int *x) {
#pragma acc region copy(x[0 : N - 1])
  {
    EACH x[i] *= 2;
    // CHECK: host-code.c:[[#@LINE+2]]:5: warning: loop runs on the host: call to say_some at line [[#@LINE+2]], then call to say at line 15, then call to printf at line 12
    // ARGUMENT: host-code.c:[[#@LINE+1]]{{.*}}'x'
    EACH say_some(x[i]);
    EACH x[i] += 1;
  }
}

// Host code that leaves the held arrays alone is no obstacle.
static void progress(int *x, int *y) {
#pragma acc data copy(x[ : N], y[ : N])
#pragma acc kernels
  for (int step = 0; step < 4; step++) {
    EACH y[i] = x[N - 1 - i] + 1;
    printf("step %d, %d\n", step, x == a);
    int *old = x;
    x = y;
    y = old;
    say(step);
  }
}

// The user has chosen the host, and brought the data.
static void chosen(int on_device) {
#pragma acc update self(a)
#pragma acc kernels if (on_device)
  EACH say_some(a[i]);
}

// GLOBAL: host-code.c:[[#@LINE+1]]{{.*}}'b'
static void say_global(int at) { say(b[at]); }
static void through_global(void) {
#pragma acc region
  for (int i = 0; i < 2; i++)
    say_global(i);
}

struct view {
  int count, *values;
};
static void say_view(const struct view *v) { say(v->values[0]); }
static void through_member(const struct view *v) {
#pragma acc region
  for (int i = 0; i < 2; i++)
    say_view(v); // MEMBER: host-code.c:[[#@LINE]]{{.*}}'v'
}

#ifdef HELD
void held(void) {
#pragma acc data copy(a)
#pragma acc region
  // HELD: host-code.c:[[#@LINE+1]]:12: error: this code of the region at line [[#@LINE-1]] has to run on the host, but the 'copy' at line [[#@LINE-2]] holds 'a' on the device
  EACH say(a[i]);
}
#endif

static void stop(int how, const struct view *v) {
#pragma acc enter data copyin(a, b)
  if (how == 1)
    printing(a);
  if (how == 2)
    through_global();
  if (how == 3)
    through_member(v);
#pragma acc exit data delete(a[ : N])
}

int main(int count, char **words) {
  const struct view v = {N, a};
  if (count > 1)
    stop(atoi(words[1]), &v);
  RUN(printing(a));
  RUN(progress(a, b));
  RUN(through_global(), through_member(&v));
#pragma acc data copyin(a)
  chosen(0);
}
