// Threads with nothing to do sleep: they neither spin nor poll.
// RUN: %tasks --ignore-cost
// RUN: for cores in 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// clang-format off
#include "Inputs/handshake.h"
#include <sys/resource.h>

// A busy machine lowers both figures, so it cannot fail the test.
enum { NAP_MICROSECONDS = 400000, MOST_BUSY = NAP_MICROSECONDS / 4, MOST_WAKINGS = 100 };

static int x, values[1000];

static long busyMicroseconds(const struct rusage *usage) {
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}

static void nap(void) {
  struct rusage before, after;
  getrusage(RUSAGE_SELF, &before);
  usleep(NAP_MICROSECONDS);
  getrusage(RUSAGE_SELF, &after);
  REQUIRE(busyMicroseconds(&after) - busyMicroseconds(&before) < MOST_BUSY);
  REQUIRE(after.ru_nvcsw - before.ru_nvcsw < MOST_WAKINGS);
}

static void afterTasks(void) {
  for (int k = 0; k < 1000; k++) {
#pragma oss task out(values[k])
    values[k] = k;
  }
#pragma oss taskwait
  nap();
}

// The creator waits at the taskwait, or is held back before it.
static void behindOneTask(int followers) {
  int started = 0;
#pragma oss task out(x) shared(started)
  {
    post(&started);
    nap();
  }
  awaitPosts(&started, 1);
  for (int k = 0; k < followers; k++) {
#pragma oss task inout(x)
    x++;
  }
#pragma oss taskwait
}

static void outsideCritical(void) {
#pragma oss critical
  {
#pragma oss task
    {
#pragma oss critical
      x++;
    }
    nap();
  }
#pragma oss taskwait
}

// By itself, libomp would spin for a while after the region.
static void afterRegion(void) {
#pragma acc region
  for (int k = 0; k < 1000; k++)
    values[k] += k;
  behindOneTask(0);
}

int main(void) {
  CASE(afterTasks());
  CASE(behindOneTask(0));
  CASE(behindOneTask(1000000));
  CASE(outsideCritical());
  CASE(afterRegion());
}
