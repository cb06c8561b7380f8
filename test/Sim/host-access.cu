// Host code cannot read device memory.
// REQUIRES: protection-keys
// RUN: %acccc -ta=sim %s -o %t
// RUN: not --crash %t device 2>&1 | FileCheck %s
// CHECK: acccc: error: host code used the device address 0x
// Other faults are none of the simulator's business.
// RUN: not --crash %t other 2>&1 | not grep acccc:
#include "Inputs/harness.cuh"

CASE(device) { printf("%d\n", *Array<int>(1, 0).data); }
CASE(other) {
  const Array<int> started(1, 0);
  *(volatile int *)sizeof(int) = 0;
}
