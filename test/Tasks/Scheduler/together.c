// Tasks whose accesses do not conflict run at the same time.
// RUN: %tasks
// RUN: env ACC_NUM_CORES=4 %t
// RUN: env ACC_NUM_CORES=16 %t
// RUN: env NX_SMP_WORKERS=4 %t
// clang-format off
#include "Inputs/handshake.h"

enum { PARTIES = 4, SIDE = 16, HALF = SIDE / 2 };

static int matrix[SIDE][SIDE], x, y;

// The hull of each tile overlaps that of its neighbour.
static void tiles(void) {
  static int met;
#pragma oss task out(matrix)
  matrix[0][0] = 1;
  for (int i = 0; i < SIDE; i += HALF)
    for (int j = 0; j < SIDE; j += HALF) {
#pragma oss task inout(matrix[i;HALF][j;HALF])
      meet(&met, PARTIES);
    }
#pragma oss taskwait
}

static void columns(int *flat) {
  static int met;
  for (int j = 0; j < PARTIES; j++) {
#pragma oss task inout(([SIDE][SIDE]flat)[:][j])
    meet(&met, PARTIES);
  }
#pragma oss taskwait
}

static void neighbouringBytes(char *bytes) {
  static int met;
  for (int k = 0; k < PARTIES; k++) {
#pragma oss task inout(bytes[3 * k:3 * k + 2]) inout(bytes[1;0])
    meet(&met, PARTIES);
  }
#pragma oss taskwait
}

static void overlappingReaders(int *row) {
  static int met;
#pragma oss task out([SIDE]row)
  row[0] = 1;
  for (int k = 0; k < PARTIES; k++) {
#pragma oss task in(row[k;HALF])
    meet(&met, PARTIES);
  }
#pragma oss taskwait
}

static void concurrentGroup(int *row) {
  static int met;
#pragma oss task out([SIDE]row)
  row[0] = 1;
  for (int k = 0; k < PARTIES; k++) {
#pragma oss task concurrent(row[k;HALF])
    meet(&met, PARTIES);
  }
#pragma oss taskwait
}

static void reductionGroup(int *row) {
  static int met;
#pragma oss task out(x, row[1])
  x = row[1] = 100;
  for (int k = 1; k <= PARTIES; k++) {
#pragma oss task reduction(+: x) reduction(*: [SIDE]row)
    {
      x += k;
      row[1] *= k;
      meet(&met, PARTIES);
    }
  }
#pragma oss taskwait
  REQUIRE(x == 110 && row[1] == 2400);
}

static void cousins(void) {
  static int met;
  for (int k = 0; k < PARTIES; k++) {
#pragma oss task weakinout(matrix) weakin(x) weakconcurrent(y)
    {
#pragma oss task inout(matrix[k]) in(x) concurrent(y)
      meet(&met, PARTIES);
    }
  }
#pragma oss taskwait
}

static void weakReductions(void) {
  static int met;
  x = 0;
  for (int k = 1; k <= PARTIES; k++) {
#pragma oss task weakreduction(+: x)
    {
#pragma oss task reduction(+: x)
      {
        x += k;
        meet(&met, PARTIES);
      }
    }
  }
#pragma oss taskwait
  REQUIRE(x == 10);
}

static void disjointCommutative(int *row) {
  static int met;
#pragma oss task out([SIDE]row)
  row[0] = 1;
  for (int k = 0; k < PARTIES; k++) {
#pragma oss task commutative(row[2 * k;2])
    meet(&met, PARTIES);
  }
#pragma oss taskwait
}

static void criticalNames(void) {
  static int met;
#pragma oss task
  {
#pragma oss critical(first)
    meet(&met, 3);
  }
#pragma oss task
  {
#pragma oss critical(second)
    meet(&met, 3);
  }
#pragma oss critical
  meet(&met, 3);
#pragma oss taskwait
}

static void loopChunks(int *row) {
  static int met;
#pragma oss taskloop grainsize(2) inout(row[i])
  for (int i = 0; i < 2 * (PARTIES - 1); i++)
    if (i % 2 == 0)
      meet(&met, PARTIES);
  meet(&met, PARTIES);
#pragma oss taskwait
}

// Neither a task nor its successor needs its creator to reach a taskwait.
static void withoutTaskwait(void) {
  static int ran;
  for (int round = 1; round <= 20; round++) {
#pragma oss task out(x)
    x = round;
#pragma oss task in(x)
    post(&ran);
    awaitPosts(&ran, round);
    usleep(round * round * 50);
  }
#pragma oss taskwait
}

int main(void) {
  int *flat = &matrix[0][0];
  CASE(tiles());
  CASE(columns(flat));
  CASE(neighbouringBytes((char *)flat));
  CASE(overlappingReaders(flat));
  CASE(concurrentGroup(flat));
  CASE(reductionGroup(flat));
  CASE(cousins());
  CASE(weakReductions());
  CASE(disjointCommutative(flat));
  CASE(criticalNames());
  CASE(loopChunks(flat));
  CASE(withoutTaskwait());
}
