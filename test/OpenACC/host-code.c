// What a device cannot run goes on the host, but against the device's values.
// RUN: %acccc -acc -ta=sim %s -o %t 2>&1 | FileCheck %s --check-prefix=SAID
// RUN: %t | FileCheck %s
// RUN: %bundle -acc %s
// RUN: not %t device-pointer 2>&1 | FileCheck %s --check-prefix=POINTER
#include <assert.h>
#include <openacc.h>
#include <stdio.h>

enum { N = 8 };
static const int steps[N] = {1, 2, 3, 4, 5, 6, 7, 8};

#pragma acc routine seq
static void count_down(int *cell, int times) {
  if (times == 0)
    return;
  --*cell;
  count_down(cell, times - 1);
}

static void print_first(const int *values) {
#pragma acc serial
  // POINTER: host-code.c:[[#@LINE+1]]: this code can only run on the host, but 'values' is held
  printf("%d\n", values[0]);
}

int main(int count, char **words) {
  (void)words;
  if (count > 1)
    print_first(acc_malloc(sizeof(int)));
  int a[N] = {0}, fresh[N] = {0};
#pragma acc data copy(a) copyin(steps) create(fresh)
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      a[i] = 100 * steps[i];
#pragma acc parallel loop
    // SAID: [[#@LINE+1]]:5: warning: loop runs on the host
    for (int i = 0; i < N; i++) {
      assert(a[i] >= 100);
      count_down(&a[i], steps[i]);
      fresh[i] = i;
      // CHECK: device 297
      if (i == 2)
        printf("device %d\n", a[i]);
    }
    // CHECK: host 0 0
    printf("host %d %d\n", a[2], fresh[2]);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      a[i] += fresh[i];
  }
  // CHECK: 99 299 799
  printf("%d %d %d\n", a[0], a[2], a[7]);
}
