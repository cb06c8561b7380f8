// What the tests of the run-time library share.
#ifndef TEST_OPENACC_LIBRARY_H
#define TEST_OPENACC_LIBRARY_H

#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 300,
       BYTES = N * sizeof(int) };

#define EXPECT(condition) \
  ((condition) ? (void)0  \
               : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

static inline int isApart(void) {
  return acc_get_device_type() != acc_device_host;
}

static inline void fill(int *a, int first) {
  for (int i = 0; i < N; i++)
    a[i] = first + i;
}

static inline int startsAt(const int *a, int first) {
  for (int i = 0; i < N; i++)
    if (a[i] != first + i)
      return 0;
  return 1;
}

static inline void add(int *a, int step, int queue) {
#pragma acc parallel loop present(a[0 : N]) async(queue)
  for (int i = 0; i < N; i++)
    a[i] += step;
}

#endif
