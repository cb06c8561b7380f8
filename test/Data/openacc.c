// OpenACC's data directives, and the ways out of a construct.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %acccc -ta=sim --ignore-cost -Minfo %s -o %t 2>&1 | FileCheck %s --check-prefix=SAID
// RUN: %moves %t | FileCheck %s --match-full-lines
#include "Inputs/arrays.h"
#ifdef _ACCEL
#include <accel.h>
#else
#define acc_malloc malloc
#define acc_free free
#endif

// CHECK: declare: in table 16
static int table[4] = {3, 5, 7, 9};
#pragma acc declare create(table)

// CHECK-NEXT: global: in a 400, out a 400
static void global(void) {
#pragma acc kernels present(table) copy(a)
  EACH a[i] += table[i % 4];
}

static void twice(int *x) {
#pragma acc kernels present(x)
  EACH x[i] *= 2;
}

// CHECK-NEXT: unstructured: in x 400, out x 80, out y 400
// SAID-LABEL: {{^}}unstructured:
// SAID-NEXT: Generating enter data copyin(x[:n])
// SAID: Generating update self(x[10:20])
// SAID: Generating exit data copyout(y[:])
static void unstructured(int *x, int *y, int n) {
#pragma acc enter data copyin(x[ : n])
#pragma acc enter data copyin(x[ : n])
  twice(x);
#pragma acc exit data copyout(x[ : n])
#pragma acc update self(x[10 : 20])
#pragma acc update self(y[ : n]) if_present
  printf("%d\n", x[29]);
#pragma acc enter data create(y[ : n])
#pragma acc kernels default(present)
  EACH y[i] = x[i];
#pragma acc exit data copyout(y)
#pragma acc exit data delete(x[ : n]) finalize
  for (int i = 0; i < n; i++)
    x[i] = 0;
}

// CHECK-NEXT: conditions: in b 400, out b 400
static void conditions(int no) {
#pragma acc data copy(a) if (no)
#pragma acc kernels copy(c) if (no)
  EACH a[i] += c[i];
#pragma acc enter data copyin(c) if (no)
#pragma acc data no_create(b)
#pragma acc kernels copy(b) if (!no)
  EACH b[i]++;
}

// CHECK-NEXT: queues: in a 400, in b 400, out b 400
static void queues(void) {
#pragma acc data create(a, b)
  {
#pragma acc update device(a) async(1)
#pragma acc update device(b) async(2)
#pragma acc kernels async(1)
    EACH a[i] += 1;
#pragma acc kernels async(2) wait(1)
    EACH b[i] += a[i];
#pragma acc wait(2) async
#pragma acc update self(b) async
#pragma acc wait
    printf("%d\n", b[7]);
  }
  fill();
}

// CHECK-NEXT: device_memory: out a 400
static void device_memory(void) {
  int *scratch = acc_malloc(sizeof a);
#pragma acc kernels deviceptr(scratch)
  EACH scratch[i] = 3 * i;
#pragma acc kernels deviceptr(scratch) copyout(a)
  EACH a[i] = scratch[N - 1 - i];
  acc_free(scratch);
}

// CHECK-NEXT: leaving: in a 400, out a 400, in b 400, out b 400, in c 400, out c 400
static void leaving(int yes) {
  while (yes)
#pragma acc data copy(a)
  {
    twice(a);
    break;
  }
#pragma acc data copy(b)
  {
    twice(b);
    if (yes)
      goto next;
  }
next:
#pragma acc data copy(c)
{
  twice(c);
  if (yes)
    return;
  twice(c);
}
}

static int calls;
static int counted(int value) { return calls++, value; }
#define WITH(...) _Pragma(#__VA_ARGS__)
#define DOUBLED(x) WITH(acc data copy(x [counted(0):counted(N)]) if (counted(1))) twice(x)

// CHECK-NEXT: once: in a 400, out a 400
static void once(void) {
  DOUBLED(a);
#ifdef _ACCEL
  if (calls != 3)
    abort();
#endif
}

// The bound is computed by one region, and read by nothing but the directive.
// CHECK-NEXT: computed_bound: in a 400, out a 200
static void computed_bound(void) {
  int count = 0;
#pragma acc data copyin(a)
  {
#pragma acc kernels
    EACH count += a[i] % 2;
#pragma acc update self(a[ : count])
  }
}

// A region with no loop reaches the device's copy too.
static void no_loop(void) {
#pragma acc data copy(a)
  {
    twice(a);
#pragma acc kernels
    a[0] = a[50];
    twice(a);
  }
}

static void remembering(int step) {
  static int kept[N];
#pragma acc declare create(kept)
#pragma acc kernels
  EACH a[i] = kept[i] += step;
}

int main(void) {
  RUN(global());
  RUN(unstructured(a, b, N));
  RUN(conditions(0));
  RUN(queues());
  RUN(device_memory());
  RUN(leaving(1));
  RUN(once());
  RUN(computed_bound());
  RUN(no_loop());
  RUN(remembering(1), remembering(2));
}
