// Host threads with queues, defaults and devices of their own, and shared data.
// RUN: %acccc -acc=multicore -fopenmp -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -fopenmp -Werror %s -o %t && %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=3 %t | FileCheck %s
// RUN: %bundle -acc -fopenmp %s
// CHECK: done
#include "Inputs/library.h"

#include <pthread.h>

enum { THREADS = 4,
       ROUNDS = 20 };
static int Steps[N], Own[THREADS][N];

static void *work(void *row) {
  int *a = row;
  const int id = (int)((a - Own[0]) / N);
  acc_set_device_num(id % acc_get_num_devices(acc_device_current), acc_device_current);
#pragma acc set default_async(id + 1)
  fill(a, id);
  for (int round = 0; round < ROUNDS; round++) {
    acc_copyin(Steps, BYTES);
    acc_copyin_async(a, BYTES, acc_async_noval);
#pragma acc parallel loop present(a[0 : N], Steps) async
    for (int i = 0; i < N; i++)
      a[i] += Steps[i] - i;
    acc_copyout_async(a, BYTES, id + 1);
#pragma acc wait(id + 1)
    acc_delete(Steps, BYTES);
    EXPECT(acc_get_default_async() == id + 1 && startsAt(a, id + 2 * (round + 1)));
  }
  return NULL;
}

int main(void) {
  fill(Steps, 2);
  pthread_t threads[THREADS];
  for (int id = 0; id < THREADS; id++)
    EXPECT(pthread_create(&threads[id], NULL, work, Own[id]) == 0);
  for (int id = 0; id < THREADS; id++)
    pthread_join(threads[id], NULL);
#pragma omp parallel for num_threads(THREADS)
  for (int id = 0; id < THREADS; id++)
    work(Own[id]);
  EXPECT(acc_is_present(Steps, BYTES) == !isApart());
  puts("done");
}
