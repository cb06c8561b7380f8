// The user's own OpenMP tasks and teams keep their meaning beside OmpSs-2 tasks.
// RUN: %tasks -fopenmp
// RUN: for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t || exit 1; done
// clang-format off
#include "Inputs/handshake.h"
#include <omp.h>

enum { TEAM = 3, TASKS = 100 };

static int sumWithOpenMP(void) {
  int sum = 0, met = 0;
#pragma omp parallel num_threads(TEAM)
#pragma omp single
  {
    REQUIRE(omp_get_num_threads() == TEAM);
    for (int k = 0; k < TEAM; k++) {
#pragma omp task shared(met)
      meet(&met, TEAM);
    }
#pragma omp taskwait
    for (int k = 0; k < TASKS; k++) {
#pragma omp task depend(inout: sum) shared(sum)
      sum += k;
    }
  }
  return sum;
}

static int sumWithOmpSs(void) {
  int sum = 0;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task inout(sum)
    sum += k;
  }
#pragma oss taskwait
  return sum;
}

static int openMPInsideOmpSs(void) {
  int sum = 0;
  for (int k = 0; k < 4; k++) {
#pragma oss task reduction(+: sum)
    sum += sumWithOpenMP();
  }
#pragma oss taskwait
  return sum;
}

static int ompSsInsideOpenMP(void) {
  int sum = 0;
#pragma omp parallel num_threads(TEAM)
  {
#pragma omp task shared(sum)
    __atomic_fetch_add(&sum, sumWithOmpSs(), __ATOMIC_RELAXED);
  }
  return sum;
}

static int alternating(void) {
  int ours = 0, theirs = 0;
  for (int k = 0; k < TASKS; k++) {
#pragma oss task inout(ours)
    ours += k;
#pragma omp task shared(theirs)
    theirs += k;
#pragma omp taskwait
  }
#pragma oss taskwait
  return ours + theirs;
}

int main(void) {
  const int sum = TASKS * (TASKS - 1) / 2;
  REQUIRE(CASE(sumWithOpenMP()) == sum);
  REQUIRE(CASE(sumWithOmpSs()) == sum);
  REQUIRE(CASE(openMPInsideOmpSs()) == 4 * sum);
  REQUIRE(CASE(ompSsInsideOpenMP()) == TEAM * sum);
  REQUIRE(CASE(alternating()) == 2 * sum);
}
