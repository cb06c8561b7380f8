// Memory does not grow with the number of tasks that a program creates.
// RUN: %tasks
// RUN: for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// clang-format off
#include "Inputs/handshake.h"
#include <sys/mman.h>
#include <sys/resource.h>

// All at once, so many tasks would take a gigabyte.
enum { TASKS = 2000000, USUAL_MEGABYTES = 100 };

static long count;

// Everything behind this task would pile up, if nothing held the creator back.
#pragma oss task inout(count)
static void stall(void) { usleep(300000); }

static void chain(void) {
  for (int k = 0; k < TASKS; k++) {
#pragma oss task inout(count)
    count++;
  }
}

static void independent(void) {
  for (int k = 0; k < TASKS; k++) {
#pragma oss task
    __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
  }
}

static void readers(void) {
  static long seen;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task in(count)
    __atomic_fetch_add(&seen, 1, __ATOMIC_RELAXED);
  }
#pragma oss task inout(count)
  count += seen;
}

static void reductions(void) {
  for (int k = 0; k < TASKS; k++) {
#pragma oss task reduction(+: count)
    count++;
  }
}

// The pages are never touched, so only records of the addresses could take room.
static void freshAddresses(long length) {
  const long bytes = TASKS * 8L + length;
  char *data = mmap(0, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(data != MAP_FAILED);
  for (long k = 0; k < TASKS; k++) {
#pragma oss task out(data[8 * k;length])
    __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
  }
}

static void chainInWeakTask(void) {
#pragma oss task weakinout(count)
  chain();
}

static void manyWeakParents(void) {
  for (int k = 0; k < TASKS / 1000; k++) {
#pragma oss task weakinout(count)
    for (int j = 0; j < 1000; j++) {
#pragma oss task inout(count)
      count++;
    }
  }
}

static void largeCaptures(void) {
  int block[1024] = {100};
  for (int k = 0; k < TASKS / 100; k++) {
#pragma oss task inout(count) firstprivate(block)
    count += block[0];
  }
}

static void finish(long megabytes) {
#pragma oss taskwait
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  fprintf(stderr, "%ld KB\n", usage.ru_maxrss);
  REQUIRE(count == TASKS && usage.ru_maxrss < megabytes * 1024);
  count = 0;
}

int main(void) {
  stall(), CASE(chain()), finish(USUAL_MEGABYTES);
  CASE(independent()), finish(USUAL_MEGABYTES);
  stall(), CASE(readers()), finish(USUAL_MEGABYTES);
  stall(), CASE(reductions()), finish(USUAL_MEGABYTES);
  CASE(freshAddresses(8)), finish(USUAL_MEGABYTES);
  CASE(freshAddresses(12)), finish(USUAL_MEGABYTES);
  stall(), CASE(chainInWeakTask()), finish(USUAL_MEGABYTES);
  stall(), CASE(largeCaptures()), finish(USUAL_MEGABYTES);
  // Each parent that is held back keeps a stack and its first children.
  stall(), CASE(manyWeakParents()), finish(4 * USUAL_MEGABYTES);
}
