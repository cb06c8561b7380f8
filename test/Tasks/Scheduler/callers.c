// Any thread may create tasks, and waits only for its own.
// RUN: %tasks
// RUN: for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// RUN: %tasks -fsanitize=thread -g
// RUN: env TSAN_OPTIONS=ignore_noninstrumented_modules=1 ACC_NUM_CORES=4 %t
// clang-format off
#include "Inputs/handshake.h"
#include <pthread.h>

enum { CALLERS = 6, ROUNDS = 20, TASKS = 1000, CELLS = 16 };

static long total;

static void *createTasks(void *result) {
  long cells[CELLS] = {0}, sum = 0;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task inout(cells[k % (CELLS - 1);2])
    {
      cells[k % (CELLS - 1)]++;
      cells[k % (CELLS - 1) + 1]++;
#pragma oss critical
      total++;
    }
  }
  for (int k = 0; k < CELLS; k++) {
#pragma oss task in(cells[k]) reduction(+: sum)
    sum += cells[k];
  }
#pragma oss taskwait
  REQUIRE(sum == 2 * TASKS);
  return result;
}

static void threadsComeAndGo(void) {
  for (int round = 0; round < ROUNDS; round++) {
    pthread_t threads[CALLERS];
    for (int k = 0; k < CALLERS; k++)
      pthread_create(&threads[k], 0, createTasks, 0);
    createTasks(0);
    for (int k = 0; k < CALLERS; k++)
      pthread_join(threads[k], 0);
  }
  REQUIRE(total == ROUNDS * (CALLERS + 1) * TASKS);
}

// The task cannot end until the other thread's taskwait has.
static void threadInsideTask(void) {
#pragma oss task
  {
    pthread_t thread;
    pthread_create(&thread, 0, createTasks, 0);
    pthread_join(thread, 0);
  }
#pragma oss taskwait
}

int main(void) {
  CASE(threadsComeAndGo());
  CASE(threadInsideTask());
}
