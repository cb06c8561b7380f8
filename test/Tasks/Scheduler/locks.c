// A task may wait for its children while it excludes other tasks. Its thread
// must not get stuck meanwhile in one of those.
// RUN: %tasks
// RUN: for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// clang-format off
#include "Inputs/handshake.h"

enum { TASKS = 200 };

static int total;

// Loses an update unless its callers exclude each other.
static void addThroughChildren(int children) {
  const int before = total;
  int count = 0;
  for (int k = 0; k < children; k++) {
#pragma oss task inout(count)
    {
      if (k == 0)
        usleep(100);
      count++;
    }
  }
#pragma oss taskwait
  total = before + count;
}

static int inCritical(int children) {
  total = 0;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task priority(k % 3)
    {
#pragma oss critical
      addThroughChildren(k % 50 == 0 ? children : 2);
    }
  }
#pragma oss taskwait
  return total;
}

static int inCommutative(void) {
  total = 0;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task commutative(total)
    addThroughChildren(2);
  }
#pragma oss taskwait
  return total;
}

// The second task could start first, and then its child would wait for ever.
static int commutativeBehindWeak(void) {
  int x = 0, gate = 0;
  total = 0;
#pragma oss task out(gate)
  linger();
#pragma oss task commutative(total) in(gate) out(x)
  total += x = 1;
#pragma oss task commutative(total) weakinout(x)
  {
#pragma oss task inout(x)
    x *= 10;
#pragma oss taskwait
    total++;
  }
#pragma oss taskwait
  return total + x;
}

// The last task may get its data while its creator is busy with the third,
// whose child waits, through the second task, for the same data.
static int undeferredCommutative(void) {
  int x = 0, y = 0;
#pragma oss task weakcommutative(x)
  linger();
#pragma oss task commutative(x, y)
  x++, y++;
#pragma oss task weakcommutative(y)
  {
#pragma oss task commutative(y)
    y++;
#pragma oss taskwait
  }
#pragma oss task commutative(x) if(0)
  x++;
#pragma oss taskwait
  return x + y;
}

int main(void) {
  REQUIRE(CASE(inCritical(2)) == 2 * TASKS);
  // So many children make their creator wait before the taskwait.
  REQUIRE(CASE(inCritical(50000)) == 2 * (TASKS - 4) + 4 * 50000);
  REQUIRE(CASE(inCommutative()) == 2 * TASKS);
  REQUIRE(CASE(commutativeBehindWeak()) == 12);
  REQUIRE(CASE(undeferredCommutative()) == 4);
}
