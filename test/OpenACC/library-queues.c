// Queues: the calls and directives that wait, test, and set the default.
// RUN: %acccc -acc=multicore -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -Werror %s -o %t && %t | FileCheck %s
// RUN: %bundle -acc %s
// CHECK: done
#include "Inputs/library.h"

static int A[N], B[N];

static void fetch(int *a, int queue) {
#pragma acc update self(a[0 : N]) async(queue)
}

static void defaults(void) {
  const int first = acc_get_default_async();
  EXPECT(first >= 0);
  acc_set_default_async(7);
  acc_set_default_async(acc_async_noval);
#pragma acc set default_async(8) if (first < 0)
  EXPECT(acc_get_default_async() == 7);
#pragma acc parallel loop async
  for (int i = 0; i < N; i++)
    A[i]++;
  fetch(A, 7);
  acc_wait(acc_async_noval);
  EXPECT(startsAt(A, 1));
#pragma acc set default_async(9)
  EXPECT(acc_get_default_async() == 9);
#pragma acc set default_async(acc_async_default)
  EXPECT(acc_get_default_async() == first);
}

// The simulator runs a queue only when something waits for it.
static void orders(void) {
  const int device = acc_get_device_num(acc_device_current);
  add(A, 1, 1);
  acc_wait_async(1, 2);
  add(A, 1, 2);
  acc_wait_device_async(2, 3, device);
  add(A, 1, 3);
  acc_wait_all_async(4);
  add(A, 1, 4);
  acc_wait_all_device_async(5, device);
  add(A, 1, 5);
#pragma acc wait(queues : 5, 1) async(6)
  add(A, 1, 6);
#pragma acc wait(devnum:device:queues : 6) async(7)
  add(A, 1, 7);
#pragma acc wait(devnum : device) async(8)
  add(A, 1, 8);
#pragma acc update self(A) wait(devnum:device : 8) async(9)
#pragma acc wait(9) if (device >= 0)
  EXPECT(startsAt(A, 9));
}

static void tests(void) {
  const int device = acc_get_device_num(acc_device_current);
  int step = 9;
#define AWAIT(statement) \
  add(A, 1, 1);          \
  fetch(A, 1);           \
  statement;             \
  EXPECT(startsAt(A, ++step))
  AWAIT(while (!acc_async_test(1)));
  AWAIT(while (!acc_async_test_device(1, device)));
  AWAIT(while (!acc_async_test_all()));
  AWAIT(while (!acc_async_test_all_device(device)));
  AWAIT(acc_wait_device(1, device));
  AWAIT(acc_wait_all_device(device));
  EXPECT(acc_async_test(acc_async_sync) && acc_async_test(1234));

  int queues[] = {1, acc_async_sync, 2}, seen = 0;
  add(A, 1, 1);
  add(B, 1, 2);
  fetch(A, 1);
  fetch(B, 2);
  for (int next; (next = acc_wait_any(3, queues)) >= 0; seen++) {
    EXPECT(next == 0 ? startsAt(A, step + 1) : next == 2 && startsAt(B, 1));
    queues[next] = acc_async_sync;
  }
  EXPECT(seen == 2 && acc_wait_any_device(3, queues, device) == -1);
}

int main(void) {
  fill(A, 0);
  fill(B, 0);
#pragma acc data copyin(A, B)
  {
    defaults();
    orders();
    tests();
  }
  puts("done");
}
