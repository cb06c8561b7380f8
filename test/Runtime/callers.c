// A region may be called from any thread, and at any time of the program's life.
// RUN: %acccc --ignore-cost -fopenmp -pthread %s -o %t
// RUN: for cores in 1 2 3 8; do env ACC_NUM_CORES=$cores %t | FileCheck %s || exit 1; done
// RUN: env ACC_NUM_CORES=3 OMP_MAX_ACTIVE_LEVELS=2 %t | FileCheck %s
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 300,
       CALLERS = 4 };

// Has a reduction, uneven iterations and a barrier. Gives 1 if all was right.
static int works(int seed) {
  int a[N];
  long sum = 0;
#pragma acc region
  {
    for (int i = 0; i < N; i++)
      a[i] = (i + seed) % N;
    for (int i = 0; i < N; i++)
      for (int j = 0; j < a[N - 1 - i]; j++)
        sum += seed;
  }
  return sum == (long)seed * N * (N - 1) / 2;
}

static void *works_often(void *seed) {
  long right = 0;
  for (int round = 0; round < 25; round++)
    right += works((int)(long)seed + round);
  return (void *)right;
}

// CHECK: before main 1
__attribute__((constructor)) static void before_main(void) { printf("before main %d\n", works(3)); }

// CHECK-NEXT: pthreads 100
static void from_pthreads(void) {
  pthread_t callers[CALLERS];
  long right = 0;
  for (long at = 0; at < CALLERS; at++)
    pthread_create(&callers[at], NULL, works_often, (void *)(at * 100));
  for (int at = 0; at < CALLERS; at++) {
    void *result;
    pthread_join(callers[at], &result);
    right += (long)result;
  }
  printf("pthreads %ld\n", right);
}

// CHECK-NEXT: openmp 7 7
static void from_openmp(void) {
  int right = 0, right_alone = 0;
#pragma omp parallel for num_threads(3) reduction(+ : right)
  for (int at = 0; at < 7; at++)
    right += works(at);
#pragma omp parallel for num_threads(1) reduction(+ : right_alone)
  for (int at = 0; at < 7; at++)
    right_alone += works(at);
  printf("openmp %d %d\n", right, right_alone);
}

// CHECK-NEXT: region 50
static void from_region(int (*volatile hidden)(int)) {
  int right[50], sum = 0;
  int (*f)(int) = hidden;
#pragma acc region for independent
  for (int at = 0; at < 50; at++)
    right[at] = f(at);
  for (int at = 0; at < 50; at++)
    sum += right[at];
  printf("region %d\n", sum);
}

// CHECK-NEXT: child 1
static void from_child(void) {
  int status = 0;
  if (fork() == 0)
    _exit(works(5));
  wait(&status);
  printf("child %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
}

// CHECK-NEXT: at exit 1
static void at_exit(void) { printf("at exit %d\n", works(7)); }

// CHECK-NEXT: after main 1
__attribute__((destructor)) static void after_main(void) { printf("after main %d\n", works(9)); }

int main(void) {
  atexit(at_exit);
  from_pthreads();
  from_openmp();
  from_region(works);
  from_child();
}
