// Of the tasks that are ready, one with the highest priority runs first.
// RUN: %tasks
// RUN: env ACC_NUM_CORES=1 %t | FileCheck %s --match-full-lines
// clang-format off
#include <limits.h>
#include <stdio.h>

static const int priorities[] = {3, -2, 0, INT_MAX, 7, 0, INT_MIN, 1000, -1, 1};
enum { COUNT = sizeof priorities / sizeof *priorities };

static int gate;

#pragma oss task in(gate) priority(value)
static void show(int value) { printf(" %d", value); }

static void showAll(const char *name) {
  printf("\n%s:", name);
  for (int k = 0; k < COUNT; k++)
    show(priorities[k]);
}

int main(void) {
  // CHECK: ready: [[ORDER:2147483647 1000 7 3 1 0 0 -1 -2 -2147483648]]
  showAll("ready");
#pragma oss taskwait

  // CHECK: successors: [[ORDER]]
#pragma oss task out(gate) priority(-5)
  gate = 1;
  showAll("successors");
#pragma oss taskwait

  // CHECK: nested: [[ORDER]]
#pragma oss task in(gate)
  {
    showAll("nested");
#pragma oss taskwait
  }
#pragma oss taskwait

  // A successor does not get the core ahead of a more urgent task, and no
  // priority overrides a dependence.
  // CHECK: chain: 9 5 1 8
  printf("\nchain:");
#pragma oss task inout(gate) priority(9)
  printf(" 9");
#pragma oss task inout(gate) priority(1)
  printf(" 1");
#pragma oss task priority(5)
  printf(" 5");
  show(8);
#pragma oss taskwait
  printf("\n");
}
