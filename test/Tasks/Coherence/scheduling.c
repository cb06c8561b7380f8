// Placement, stealing, prefetching and the choice of versions, on virtual time,
// where the answers are exact. A block takes 1 ms on a link.
// RUN: %acccc -ta=sim %s -o %t
// DEFINE: %{time} = ACC_TIME=1 ACC_NUM_CORES=1 ACCCC_SIM_TIME=link=4M,latency=0s
#include <stdio.h>
#include <string.h>

enum { N = 1000,
       Blocks = 8 };
static int data[Blocks][N], table[N];

#pragma oss task device(cuda) in([N] x)inout([N] y) label("add")
static void add(const int *x, int *y) {
#pragma acc kernels
  for (int i = 0; i < N; i++)
    y[i] += x[i] + 1;
}

#pragma oss task inout([N] y)
static void onCore(int *y) {
  for (int i = 0; i < N; i++)
    y[i]++;
}

#pragma oss task device(cuda) inout([N] y) implements(onCore)
static void onDevice(int *y) {
#pragma acc kernels
  for (int i = 0; i < N; i++)
    y[i]++;
}

// Only the first two uploads and the downloads are not hidden: 2 + 320 + 8 ms.
// RUN: %{time},add=10ms %t shared 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: sum 32000
// ONE: simulated: 0.330000 s, 1 devices

// All tasks first queue where the table is. Thieves take whole chains.
// RUN: ACCCC_SIM_DEVICES=4 %{time},add=10ms %t shared 2>&1 | FileCheck %s --check-prefix=FOUR
// FOUR: sum 32000
// FOUR: simulated: 0.09{{[0-9]+}} s, 4 devices
// FOUR-COUNT-4: (local): 8 tasks
// FOUR: peer: 12000 bytes direct

// RUN: ACCCC_SIM_DEVICES=4 %{time},add=10ms,dry %t shared 2>&1 | FileCheck %s --check-prefix=DRY
// DRY: sum 0
// DRY: simulated: 0.09{{.*}}a dry run, whose results mean nothing

// RUN: not env %{time} %t shared 2>&1 | FileCheck %s --check-prefix=UNTIMED
// UNTIMED: scheduling.c:{{[0-9]+}}, in add: task 'add': ACCCC_SIM_TIME gives no time
// RUN: not env %{time},add=10 %t shared 2>&1 | FileCheck %s --check-prefix=UNIT
// UNIT: ACCCC_SIM_TIME: 'add=10' makes no sense
static void shared(void) {
  for (int round = 0; round < 4; round++)
    for (int k = 0; k < Blocks; k++)
      add(table, data[k]);
}

// The slower version gets its trials, and no more.
// RUN: %{time},onCore=100ms,onDevice=5ms %t chain 2>&1 | FileCheck %s --check-prefix=DEVICE
// DEVICE: sum 40000
// DEVICE: device 0 (local): 39 tasks
// RUN: %{time},onCore=5ms,onDevice=100ms %t chain 2>&1 | FileCheck %s --check-prefix=CORE
// CORE: sum 40000
// CORE: device 0 (local): 2 tasks
// RUN: ACCCC_VERSIONS=device %{time},onCore=5ms,onDevice=100ms %t chain 2>&1 | FileCheck %s --check-prefix=FORCED
// FORCED: device 0 (local): 40 tasks

// A task that does not fit takes its other version, or stops the program.
// RUN: ACCCC_SIM_MEMORY=3K ACCCC_VERSIONS=device %t chain | FileCheck %s --check-prefix=SMALL
// SMALL: sum 40000
// RUN: ACCCC_SIM_MEMORY=6K not %t shared 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: scheduling.c:{{[0-9]+}}, in add: task 'add': out of device memory: its copies need 8000 bytes
static void chain(void) {
  for (int k = 0; k < 40; k++)
    onCore(data[0]);
}

// With enough to do, both work, in proportion to their speeds.
// RUN: %{time},onCore=30ms,onDevice=10ms %t wide 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: sum 160000
// BOTH: device 0 (local): 1{{[12][0-9]}} tasks
static void wide(void) {
  for (int round = 0; round < 20; round++)
    for (int k = 0; k < Blocks; k++)
      onCore(data[k]);
}

// Large results come back while later tasks run, and only once: 20 + 800 + 20.
// RUN: %{time},grow=100ms %t early 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: simulated: 0.840000 s
// EARLY: link 0 -> host: 4 copies, 320000 bytes
static void early(void) {
  static int large[4][20 * N];
  for (int k = 0; k < 8; k++) {
    int *y = large[k % 4];
#pragma oss task device(cuda) inout([20 * N] y) label("grow")
#pragma acc kernels
    for (int i = 0; i < 20 * N; i++)
      y[i]++;
  }
}

int main(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : "";
  if (strcmp(name, "shared") == 0)
    shared();
  else if (strcmp(name, "chain") == 0)
    chain();
  else if (strcmp(name, "early") == 0)
    early();

  else
    wide();
#pragma oss taskwait
  long sum = 0;
  for (int k = 0; k < Blocks; k++)
    for (int i = 0; i < N; i++)
      sum += data[k][i];
  printf("sum %ld\n", sum);
}
