// The calls and the checks fit wherever a statement can stand.
// RUN: %compare -ta=sim --ignore-cost -fopenmp %s
#include "Inputs/arrays.h"

static void labels(int choice) {
#pragma acc kernels
  switch (choice) {
  case 0:
    printf("%d\n", a[1]);
  case 1:
    EACH a[i]++;
    break;
  default:
    printf("%d\n", a[2]);
  }
#pragma acc kernels
  {
    if (choice)
      printf("%d\n", b[0]);
    else
      EACH b[i]++;
    int at = c[3];
  again:
    printf("%d\n", c[at]);
#pragma unroll 2
    for (int i = 0; i < 2; i++)
      printf("%d\n", c[i]);
    do {
      EACH c[i]++;
      printf("%d\n", a[0]);
    } while (c[0] < 3);
    if (at++ < 4)
      goto again;
  }
}

// A member of a structure that is held is updated like an element of an array.
static void members(void) {
  struct {
    int total, values[8];
    unsigned flag : 1;
  } s = {4, {1, 2, 3}, 1};
  register int step = 3;
#pragma acc data copy(s, step, s.flag)
  {
#pragma acc kernels
    for (int i = 0; i < 8; i++)
      s.total += s.values[i] += step;
#pragma acc update host(s.total, step)
    s.total *= 2;
#pragma acc update device(s.total)
  }
  printf("%d %d\n", s.total, s.values[2]);
}

static void inside_regions(void) {
#pragma acc kernels
  {
#pragma acc data copy(a)
    for (int step = 0; step < 3; step++)
      EACH a[i] += step;
    EACH b[i] = a[i];
  }
#pragma acc data copyin(a)
#pragma acc kernels
  for (int step = 0; step < 3; step++) {
    EACH a[i] += step;
#pragma acc update host(a)
  }
}

static void neighbours(void) {
#pragma acc data copyin(c)
#pragma omp parallel for
  EACH a[i] += 1;
  if (!a[0])
#pragma acc data copy(a)
    puts("zero");
  else
    puts("not zero");
}

// Nothing but a clause reads the pointer that the first region sets.
static void pointer_from_region(void) {
  int *part = 0;
#pragma acc kernels
  {
    part = a + 1;
    EACH b[i]++;
  }
#pragma acc data copy(part[ : 5])
#pragma acc kernels present(a[1 : 5])
  for (int i = 1; i < 6; i++)
    a[i] *= 2;
}

int main(void) {
  RUN(labels(0), labels(2));
  RUN(members());
  RUN(inside_regions());
  RUN(neighbours());
  RUN(pointer_from_region());
}
