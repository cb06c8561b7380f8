// The clauses of OpenMP read what regions have written, and its loops do not read their counters.
// RUN: %acccc -acc -ta=multicore -mp --ignore-cost -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -mp -Werror %s -o %t && %t | FileCheck %s
#include <omp.h>
#include <stdio.h>

enum { N = 1000 };
static int table[N];

// CHECK: team 5
static void team(void) {
  int threads = 1;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    table[i] = threads = i % 7;
#pragma omp parallel num_threads(threads)
#pragma omp master
  printf("team %d\n", omp_get_num_threads());
}

// CHECK: owner 1
static void chunks(void) {
  int chunk = 1;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    table[i] = chunk = i % 7;
#pragma omp parallel for num_threads(2) schedule(static, chunk + 1)
  for (int i = 0; i < N; i++)
    table[i] = omp_get_thread_num();
  printf("owner %d\n", table[6]);
}

// CHECK: counters 6 5
static void counters(void) {
  int i;
#pragma acc parallel loop
  for (i = 0; i < N; i++)
    table[i] = i;
#pragma omp parallel for
  for (i = 0; i < N; i++)
    table[i] += i;
  printf("counters %d", table[3]);
#pragma acc kernels
  for (i = 0; i < N / 2; i++)
    table[i] = 1;
#pragma omp parallel for num_threads(i / 100)
  for (i = 0; i < N; i++)
    table[i] = omp_get_num_threads();
  printf(" %d\n", table[0]);
}

int main(void) {
  team();
  chunks();
  counters();
  return 0;
}
