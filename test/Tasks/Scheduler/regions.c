// A region gets one thread while tasks are live, and all of them otherwise.
// RUN: %tasks --ignore-cost
// RUN: env ACC_NUM_CORES=4 ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --implicit-check-not=threads
// clang-format off
#include "Inputs/handshake.h"

enum { N = 4000, PARTS = 8 };

static int values[PARTS][N];

static void addIndex(int *row) {
#pragma acc region
  for (int i = 0; i < N; i++)
    row[i] += i;
}

static void insideTasks(void) {
  for (int k = 0; k < PARTS; k++) {
#pragma oss task inout(values[k])
    addIndex(values[k]);
  }
#pragma oss taskwait
}

static void besideTask(void) {
  static int passed;
#pragma oss task
  awaitPosts(&passed, 1);
  addIndex(values[0]);
  post(&passed);
#pragma oss taskwait
}

int main(void) {
  // CHECK: addIndex
  // CHECK-NEXT: launch {{.*}} threads=4{{$}}
  CASE(addIndex(values[0]));
  // CHECK-NEXT: insideTasks
  CASE(insideTasks());
  // CHECK-NEXT: addIndex
  // CHECK-NEXT: launch {{.*}} threads=4{{$}}
  CASE(addIndex(values[0]));
  // CHECK-NEXT: besideTask
  CASE(besideTask());
  // CHECK-NEXT: addIndex
  // CHECK-NEXT: launch {{.*}} threads=4{{$}}
  CASE(addIndex(values[0]));
  for (int k = 0; k < PARTS; k++)
    for (int i = 0; i < N; i++)
      REQUIRE(values[k][i] == (k == 0 ? 5 * i : i));
}
