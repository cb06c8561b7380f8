// Where OpenACC differs from the sequential program: a construct changes only
// its own copies, and each gang runs the code outside the loops.
// RUN: %acccc -w --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck %s
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s
// RUN: %acccc -w -ta=sim %s -o %t
// RUN: %t | FileCheck %s
// RUN: %accccxx -w -ta=sim -x c++ %s -o %t
// RUN: %t | FileCheck %s
// RUN: %bundle -w %s
#include <stdio.h>

enum { SIZE = 3000,
       WIDTH = 8,
       LARGE = 100000 };
static long a[SIZE];
static int factor = 2;
static long large[LARGE];

static long total(void) {
  long sum = 0;
  for (int i = 0; i < SIZE; i++)
    sum += a[i];
  return sum;
}

static void scalars(void) {
  int local = 3;
  int shared = 4;
#pragma acc parallel num_gangs(1) copy(shared)
  {
    local += 10;
    factor += 100;
    shared++;
#pragma acc loop
    for (int i = 0; i < SIZE; i++)
      a[i] = local + factor;
  }
  // CHECK: scalars 3 2 5 345000
  printf("scalars %d %d %d %ld\n", local, factor, shared, total());
}

static void valueAtLaunch(void) {
#pragma acc data copy(a)
  {
    for (factor = 1; factor <= 4; factor++) {
#pragma acc parallel loop async(1)
      for (int i = 0; i < SIZE; i++)
        a[i] = (factor == 1 ? 0 : a[i] * 10) + factor;
    }
#pragma acc wait
  }
  // CHECK: launch 1234
  printf("launch %ld\n", a[SIZE - 1]);
}

static void firstPrivate(long *section) {
  long table[WIDTH] = {1, 2, 3, 4, 5, 6, 7, 8};
  struct {
    int first, second;
  } pair = {10, 20};
  // The gangs start from the host's values, and not from the device's.
#pragma acc enter data copyin(table)
  table[1] = 50;
#pragma acc serial firstprivate(table, pair, section[2 : 3], large) async
  {
    table[0] = pair.second = 100;
    section[3] *= 2;
    large[LARGE - 1] = 1;
    a[0] = table[0] + table[1] + pair.first + pair.second + section[3] +
           large[LARGE - 1];
  }
#pragma acc wait
#pragma acc exit data delete(table)
  // CHECK: firstprivate 267 1 20 3 0
  printf("firstprivate %ld %ld %d %ld %ld\n", a[0], table[0], pair.second,
         section[3], large[LARGE - 1]);
}

// All threads work for one gang, and yet must not share these arrays.
static void scratch(long *section) {
  long mine[WIDTH];
  long seeded[WIDTH] = {7};
#pragma acc parallel private(mine, section[0 : WIDTH]) firstprivate(seeded)
  {
    long declared[WIDTH];
#pragma acc loop gang
    for (int i = 0; i < SIZE; i++) {
#pragma acc loop vector
      for (int j = 0; j < WIDTH; j++)
        mine[j] = section[j] = declared[j] = i + j;
      a[i] = mine[i % 3] + section[i % 5] - declared[i % 2];
    }
#pragma acc loop gang
    for (int i = 0; i < SIZE; i++) {
      seeded[1 + (i % 7)] = i;
      a[i] += seeded[0] - seeded[1 + (i % 7)];
    }
  }
  // CHECK: scratch 28500 3 0
  printf("scratch %ld %ld %ld\n", total(), section[3], seeded[1]);
}

static void redundant(int gangs) {
  int runs = 0;
#pragma acc parallel num_gangs(gangs, 2) reduction(+ : runs)
  {
    runs += 1;
#pragma acc loop gang reduction(+ : runs)
    for (int i = 0; i < SIZE; i++)
      runs += 10;
  }
  // CHECK: redundant 30006
  printf("redundant %d\n", runs);
}

static void fromIdentity(void) {
  int assigned = 100;
  int doubled = 0;
#pragma acc serial reduction(+ : assigned)
  assigned = 1;
#pragma acc parallel num_gangs(4) reduction(+ : doubled)
  {
    doubled += 1;
    doubled *= 2;
  }
  // CHECK: identity 101 8
  printf("identity %d %d\n", assigned, doubled);
}

static void oneGang(long *cursor) {
  long carried = 0;
#pragma acc parallel loop gang num_gangs(1)
  for (int i = 0; i < SIZE; i++)
    a[i] = carried = ((carried * 3) + i) % 1001;
  const long last = a[SIZE - 1];
#pragma acc parallel num_gangs(1) copy(cursor[0 : SIZE])
  {
    long kept[SIZE];
    for (int pass = 0; pass < 4; pass++)
#pragma acc loop
      for (int i = 0; i < SIZE; i++)
        cursor[i] = kept[i] = (pass == 0 ? i : kept[i]) + pass;
    cursor += 50;
  }
  for (int i = 0; i < SIZE; i++)
    carried = ((carried * 3) + i) % 1001;
  // CHECK: one 1 7
  printf("one %d %ld\n", last == carried, cursor[1]);
}

static void onHost(int no) {
  a[0] = 0;
#pragma acc parallel if (no) present(a)
  a[0] += 1;
#pragma acc serial self present(a)
  a[0] += 10;
#pragma acc kernels self(!no) if (!no) present(a)
  a[0] += 100;
#pragma acc parallel loop self(no)
  for (int i = 0; i < SIZE; i++)
    a[i] += 1000;
  // CHECK: host 1111
  printf("host %ld\n", a[0]);
}

int main(void) {
  long section[WIDTH] = {0, 1, 2, 3, 4};
  scalars();
  valueAtLaunch();
  firstPrivate(section);
  scratch(section);
  redundant(3);
  fromIdentity();
  oneGang(a);
  onHost(0);
}
