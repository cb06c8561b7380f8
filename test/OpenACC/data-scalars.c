// A scalar that a clause holds has two copies, like an array.
// RUN: %compare -acc --ignore-cost %s
#include "Inputs/memories.h"

static int a[N];
static int global = 3;
#pragma acc declare create(global)

static void stale_until_updated(void) {
  int step = 1;
#pragma acc data copyin(step)
  {
    step = 2;
#pragma acc parallel loop
    EACH a[i] = step;
    EITHER(a[7], 2, 1);
#pragma acc update device(step)
#pragma acc kernels
    EACH a[i] = step;
    EXPECT(a[7], 2);
  }
}

static void reduced_on_the_device(void) {
  long sum = 5;
#pragma acc enter data copyin(sum)
#pragma acc parallel loop reduction(+ : sum)
  EACH sum += i;
#pragma acc kernels
  EACH sum += 1;
  EITHER(sum, 5055, 5);
#pragma acc serial present(sum)
  sum *= 2;
#pragma acc exit data copyout(sum)
  EXPECT(sum, 10110);
}

// No clause is in sight of the construct, so it takes the host's value.
static void firstprivate_though_held(void) {
  static int base = 1;
  int step = 1;
#pragma acc enter data copyin(step, base)
  step = 4;
  base = 20;
#pragma acc parallel loop
  EACH a[i] = base + step;
#pragma acc exit data delete(step, base)
  EXPECT(a[3], 24);
}

static void not_copied_back(void) {
  int last = -1;
#pragma acc kernels copyin(last)
  EACH last = a[i] = i;
  EITHER(last, N - 1, -1);
}

static void declared(void) {
  global = 8;
#pragma acc parallel loop
  EACH a[i] = global;
  EITHER(a[0], 8, 3);
#pragma acc serial
  global = 11;
  EITHER(global, 11, 8);
#pragma acc update self(global)
  EXPECT(global, 11);
}

static void structure(void) {
  struct {
    int scale, total;
  } s = {2, 0};
#pragma acc data copy(s)
  {
    s.scale = 3;
#pragma acc kernels
    EACH s.total += s.scale;
    EITHER(s.total, 300, 0);
  }
  EITHER(s.total, 300, 200);
}

static void reduced_with_no_clause(void) {
  int sum = 1;
#pragma acc enter data copyin(sum)
#pragma acc parallel loop
  EACH sum += 2;
#pragma acc exit data copyout(sum)
  EXPECT(sum, 1 + (2 * N));
}

int main(void) {
  stale_until_updated();
  reduced_on_the_device();
  firstprivate_though_held();
  not_copied_back();
  declared();
  structure();
  reduced_with_no_clause();
  puts("done");
}
