// Nothing waits for more than it must. In each case an earlier task cannot end
// until something later has happened.
// RUN: %tasks
// RUN: env ACC_NUM_CORES=4 %t
// RUN: env ACC_NUM_CORES=16 %t
// clang-format off
#include "Inputs/handshake.h"

static int x, y, row[8];

static void commutativeOvertakes(void) {
  static int overtook;
  x = 0;
#pragma oss task out(y)
  awaitPosts(&overtook, 1);
#pragma oss task commutative(x) in(y)
  x = x * 10 + 1;
#pragma oss task commutative(x)
  {
    x = x * 10 + 2;
    post(&overtook);
  }
#pragma oss taskwait
  REQUIRE(x == 21);
}

// The second task must not hold `y` while it waits for `x`.
static void commutativeTakesAllOrNone(void) {
  static int started, overtook;
#pragma oss task commutative(x)
  {
    post(&started);
    awaitPosts(&overtook, 1);
  }
  awaitPosts(&started, 1);
#pragma oss task commutative(y, x)
  y++;
  linger();
#pragma oss task commutative(y)
  post(&overtook);
#pragma oss taskwait
}

static void releaseAtEndOfBody(void) {
  static int followed;
#pragma oss task out(x, row)
  {
    x = row[7] = 1;
#pragma oss task out(row[0;4])
    {
      awaitPosts(&followed, 1);
      row[0] = 2;
    }
  }
#pragma oss task in(row[0])
  REQUIRE(row[0] == 2);
#pragma oss task in(x, row[4;4])
  {
    REQUIRE(x == 1 && row[7] == 1);
    post(&followed);
  }
#pragma oss taskwait
}

static void releaseAsChildrenEnd(void) {
  static int followed;
#pragma oss task weakout(x, y)
  {
#pragma oss task out(x)
    awaitPosts(&followed, 1);
#pragma oss task out(y)
    {
      linger();
      y = 3;
    }
  }
#pragma oss task in(y)
  {
    REQUIRE(y == 3);
    post(&followed);
  }
#pragma oss taskwait
}

static void waitClauseHoldsAll(void) {
  static int childEnded;
#pragma oss task inout(x) wait
  {
#pragma oss task
    {
      linger();
      post(&childEnded);
    }
  }
#pragma oss task in(x)
  REQUIRE(peek(&childEnded));
#pragma oss taskwait
}

static void releaseDirective(void) {
  static int followed;
#pragma oss task in(y) out(row)
  {
#pragma oss release in(y)
    awaitPosts(&followed, 1);
    row[0] = 4;
#pragma oss release out(row[0;4])
    awaitPosts(&followed, 2);
    linger();
    row[4] = 5;
  }
#pragma oss task out(y)
  post(&followed);
#pragma oss task in(row[0;4])
  {
    REQUIRE(row[0] == 4);
    post(&followed);
  }
#pragma oss task in(row[3;2])
  REQUIRE(row[4] == 5);
#pragma oss taskwait
}

static void weakTasksStartAtOnce(void) {
  static int started;
#pragma oss task out(x, y, row)
  {
    awaitPosts(&started, 2);
    x = 6;
  }
#pragma oss task weakinout(x) weakin(y) weakout(row[0]) weakconcurrent(row[1]) weakcommutative(row[2])
  {
#pragma oss task weakinout(x)
    {
#pragma oss task inout(x)
      x *= 7;
      post(&started);
    }
  }
#pragma oss task weakreduction(+: y)
  post(&started);
#pragma oss taskwait
  REQUIRE(x == 42);
}

// Its children are plain code, so it must wait in their place.
static void finalWeakTaskWaits(void) {
#pragma oss task out(x)
  {
    linger();
    x = 12;
  }
#pragma oss task weakin(x) final(1)
  {
#pragma oss task in(x)
    REQUIRE(x == 12);
  }
#pragma oss taskwait
}

// The child waits for the part of its parent's access that it uses.
static void childrenWaitForTheirPart(void) {
  static int followed;
#pragma oss task out(row[0;4])
  awaitPosts(&followed, 1);
#pragma oss task out(row[4;4])
  row[5] = 8;
#pragma oss task weakin(row)
  {
#pragma oss task in(row[5])
    {
      REQUIRE(row[5] == 8);
      post(&followed);
    }
  }
#pragma oss taskwait
}

static void waitOnLeavesOthers(void) {
  int started = 0, passed = 0;
#pragma oss task out(row[0;4]) in(y) shared(started, passed)
  {
    post(&started);
    awaitPosts(&passed, 1);
  }
  awaitPosts(&started, 1);
#pragma oss task out(row[4;4])
  {
    linger();
    row[4] = 9;
  }
#pragma oss taskwait on(row[4])
  REQUIRE(row[4] == 9);
#pragma oss taskwait in(y)
  post(&passed);
#pragma oss taskwait
}

static void nestedWaitsLeaveOthers(void) {
  static int started, passed;
#pragma oss task
  {
    post(&started);
    awaitPosts(&passed, 1);
  }
  awaitPosts(&started, 1);
#pragma oss task inout(row, y)
  {
    waitOnLeavesOthers();
    post(&passed);
  }
#pragma oss taskwait
}

// The creator waits for the body, and for nothing else.
static void undeferredLeavesOthers(void) {
  static int started, passed;
#pragma oss task out(y)
  {
    post(&started);
    awaitPosts(&passed, 1);
  }
  awaitPosts(&started, 1);
#pragma oss task out(x)
  {
    linger();
    x = 10;
  }
#pragma oss task inout(x) if(0)
  x++;
  REQUIRE(x == 11);
  post(&passed);
#pragma oss taskwait
}

int main(void) {
  CASE(commutativeOvertakes());
  CASE(commutativeTakesAllOrNone());
  CASE(releaseAtEndOfBody());
  CASE(releaseAsChildrenEnd());
  CASE(waitClauseHoldsAll());
  CASE(releaseDirective());
  CASE(weakTasksStartAtOnce());
  CASE(finalWeakTaskWaits());
  CASE(childrenWaitForTheirPart());
  CASE(waitOnLeavesOthers());
  CASE(nestedWaitsLeaveOthers());
  CASE(undeferredLeavesOthers());
}
