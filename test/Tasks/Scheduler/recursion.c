// Tasks nest far deeper than a thread's stack would let calls.
// RUN: %tasks
// RUN: ulimit -s 1024; for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// RUN: %tasks -O0 -g -fsanitize=address -DDEPTH=10000
// RUN: env ACC_NUM_CORES=2 %t
// clang-format off
#include "Inputs/handshake.h"
#include <string.h>

#ifndef DEPTH
#define DEPTH 50000
#endif

static int plain(int depth) {
  if (depth == 0)
    return 0;
  int below = 0;
#pragma oss task shared(below)
  below = plain(depth - 1);
#pragma oss taskwait
  return below + 1;
}

static int waitingOn(int depth) {
  if (depth == 0)
    return 0;
  int below = 0;
#pragma oss task out(below)
  below = waitingOn(depth - 1);
#pragma oss task inout(below)
  below++;
#pragma oss taskwait on(below)
  return below;
}

// The work gives another thread the time to take the child.
static int working(int depth) {
  if (depth == 0)
    return 0;
  int below = 0;
#pragma oss task out(below)
  below = working(depth - 1);
  for (volatile int k = 0; k < 2000; k = k + 1) {
  }
#pragma oss taskwait
  return below + 1;
}

static int undeferred(int depth) {
  if (depth == 0)
    return 0;
  int below = 0;
#pragma oss task out(below) if(0)
  below = undeferred(depth - 1);
  return below + 1;
}

static int largeFrames(int depth, int bytes) {
  if (depth == 0)
    return 0;
  char frame[bytes], *data = frame;
  memset(frame, 1, bytes);
  int below = 0;
#pragma oss task in([bytes]data) out(below)
  below = largeFrames(depth - 1, bytes) + data[bytes - 1];
#pragma oss taskwait
  return below;
}

#pragma oss task inout(*count)
static void strong(int depth, int *count) {
  if (depth == 0)
    return;
  strong(depth - 1, count);
#pragma oss taskwait
  ++*count;
}

#pragma oss task weakinout(*count)
static void weak(int depth, int *count, int waits) {
  if (depth == 0)
    return;
  weak(depth - 1, count, waits);
#pragma oss task inout(*count)
  ++*count;
  if (waits) {
#pragma oss taskwait
  }
}

// Nobody waits, so the end of the last task ends all its ancestors.
#pragma oss task inout(*count)
static void leaving(int depth, int *count) {
  if (depth == 0)
    return;
  ++*count;
  leaving(depth - 1, count);
}

static int chainsOnOneCounter(void) {
  int count = 0;
#pragma oss task inout(count)
  linger();
  weak(DEPTH, &count, 1);
  strong(DEPTH, &count);
  weak(DEPTH, &count, 0);
  leaving(DEPTH, &count);
#pragma oss taskwait
  return count;
}

static int twoChainsAtOnce(void) {
  int first = 0, second = 0;
#pragma oss task out(first)
  first = working(DEPTH);
#pragma oss task out(second)
  second = working(DEPTH);
#pragma oss taskwait
  return first + second;
}

static int fibonacci(int n) {
  if (n < 2)
    return n;
  int first = 0, second = 0;
#pragma oss task out(first)
  first = fibonacci(n - 1);
#pragma oss task out(second)
  second = fibonacci(n - 2);
#pragma oss taskwait
  return first + second;
}

int main(void) {
  REQUIRE(CASE(plain(DEPTH)) == DEPTH);
  REQUIRE(CASE(waitingOn(DEPTH)) == DEPTH);
  REQUIRE(CASE(working(DEPTH)) == DEPTH);
  REQUIRE(CASE(undeferred(DEPTH)) == DEPTH);
  REQUIRE(CASE(largeFrames(DEPTH, 2000)) == DEPTH);
  REQUIRE(CASE(largeFrames(200, 500000)) == 200);
  REQUIRE(CASE(chainsOnOneCounter()) == 4 * DEPTH);
  REQUIRE(CASE(twoChainsAtOnce()) == 2 * DEPTH);
  REQUIRE(CASE(fibonacci(25)) == 75025);
}
