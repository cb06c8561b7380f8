// Inside host_data a name stands for the device's copy.
// RUN: %compare -acc --ignore-cost %s
#include "Inputs/memories.h"

struct view {
  int *p;
  int n;
};

// These stand for a library that takes device addresses.
static void add(int *x, int n, int amount) {
#pragma acc parallel loop deviceptr(x)
  for (int i = 0; i < n; i++)
    x[i] += amount;
}

static long pointer_in(const struct view *v) {
  long value[1];
#pragma acc serial deviceptr(v) copyout(value)
  value[0] = (long)v->p;
  return value[0];
}

static int a[N];
#define TWICE(x) (add(x, N, 1), add(x, N, 1))

int main(void) {
  int *p = a, count = 1;
  struct view v = {a, N};
  long host = (long)a, device = 0;
#pragma acc data copy(a, count) copyin(v) attach(v.p)
  {
#pragma acc host_data use_device(a, p, v.p, count)
    {
      TWICE(a);
      add(p + 1, N - 1, 10);
      add(v.p, v.n, 100);
      add(&count, 1, 5);
      EXPECT(sizeof a, N * sizeof(int));
      device = (long)p;
    }
    EITHER(device == host, 1, 0);
    EITHER(a[1], 112, 0);
#pragma acc host_data use_device(v)
    EXPECT(pointer_in(&v), device);
#pragma acc update self(v)
    EXPECT(v.p, host);
#pragma acc host_data use_device(p) if (count == 0)
    EXPECT(p, host);
  }
#pragma acc host_data use_device(p) if_present
  EXPECT(p, host);
  printf("%d %d %d\n", a[0], a[1], count);
}
