// Tasks may be created at any time of a program's life.
// RUN: %accccxx -pthread %s -o %t
// RUN: for cores in 1 2 16; do env ACC_NUM_CORES=$cores %t | FileCheck %s || exit 1; done
// clang-format off
#include "Inputs/handshake.h"
#include <sys/wait.h>
#include <vector>

static int countWithTasks() {
  int count = 0;
  for (int k = 0; k < 100; k++) {
#pragma oss task commutative(count)
    count++;
  }
#pragma oss taskwait
  return count;
}

static struct Global {
  std::vector<int> values;
  Global() { printf("before main: %d\n", CASE(countWithTasks())); }
  ~Global() { printf("after main: %zu %d\n", values.size(), CASE(countWithTasks())); }
} global;

int main() {
  // CHECK: before main: 100
  // CHECK-NEXT: in a child process: 100
  fflush(stdout);
  if (fork() == 0) {
    printf("in a child process: %d\n", CASE(countWithTasks()));
    fflush(stdout);
    _exit(0);
  }
  wait(nullptr);

  // The tasks end before the object that they use does.
  // CHECK-NEXT: after main: 3 100
  for (int k = 0; k < 3; k++) {
#pragma oss task inout(global)
    {
      linger();
      global.values.push_back(k);
    }
  }
}
