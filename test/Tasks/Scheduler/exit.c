// A program waits for its tasks at its end, before its exit handlers run.
// RUN: %tasks
// RUN: for cores in 1 2 16; do for how in return exit thread; do \
// RUN:   env ACC_NUM_CORES=$cores %t $how > %t.out; echo "status $?" >> %t.out; \
// RUN:   FileCheck %s < %t.out || exit 1; done; done
// CHECK: {{^}}100 tasks ran
// CHECK-NEXT: handler saw 100
// CHECK-NEXT: status 3

// A task that calls exit() does not wait for itself, or for its successors.
// RUN: for cores in 1 2 16; do for how in task nested; do \
// RUN:   env ACC_NUM_CORES=$cores %t $how > %t.out; echo "status $?" >> %t.out; \
// RUN:   FileCheck %s --check-prefix=INSIDE --implicit-check-not=successor < %t.out || exit 1; done; done
// INSIDE: {{^}}100 tasks ran
// INSIDE-NEXT: handler saw 100
// INSIDE-NEXT: status 4
// clang-format off
#include "Inputs/handshake.h"
#include <pthread.h>
#include <string.h>

static int count;

static void report(void) { printf("handler saw %d\n", count); }

static void *startTasks(void *result) {
#pragma oss task inout(count)
  linger();
  for (int k = 0; k < 100; k++) {
#pragma oss task weakinout(count)
    {
#pragma oss task inout(count)
      count++;
    }
  }
#pragma oss task in(count)
  printf("%d tasks ran\n", count);
  return result;
}

#pragma oss task inout(count)
static void leave(int depth) {
  if (depth == 0)
    exit(4);
  leave(depth - 1);
#pragma oss taskwait
}

int main(int argc, char **argv) {
  const char *how = argv[argc - 1];
  beginCase(how);
  if (strcmp(how, "thread") == 0) {
    pthread_t thread;
    pthread_create(&thread, 0, startTasks, 0);
    pthread_join(thread, 0);
    REQUIRE(count == 100);
  } else {
    startTasks(0);
  }
  // Handlers run in reverse, so this one is ahead of any of the runtime's.
  atexit(report);
  if (strcmp(how, "exit") == 0)
    exit(3);
  if (strcmp(how, "task") == 0 || strcmp(how, "nested") == 0) {
    leave(how[0] == 'n' ? 5 : 0);
#pragma oss task inout(count)
    puts("successor");
  }
  return 3;
}
