// `auto` does not order tasks whose accesses are apart. The first task of each
// pair below ends only once the second has, or gives up and says so.
// RUN: %acccc -Werror %s -o %t && env ACC_NUM_CORES=3 %t | FileCheck %s
// clang-format off

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { SIDE = 64, TILE = 16, PATIENCE = 20000 };
static int m[SIDE][SIDE], v[SIDE], gate;
static atomic_int passed;

// Holds what it is given until `passed` is set.
static void hold(void) {
  for (int tries = 0; !passed && tries < PATIENCE; tries++) usleep(1000);
  puts(passed ? "apart" : "ordered");
}

// The second task of a pair opens the gate, which lets the first one end.
static void finish(void) {
#pragma oss task in(gate)
  passed = 1;
#pragma oss taskwait
  passed = 0;
}

static void apart(int n, int j, int *flat, int none) {
  // CHECK: apart
#pragma oss task inout(m[0;TILE][0;TILE])
  hold();
#pragma oss task auto
  { for (int y = 0; y < TILE; y++) for (int x = j; x < j + TILE; x++) m[y][x]++; gate++; }
  finish();

  // CHECK-NEXT: apart
#pragma oss task inout(m[0;TILE][0;TILE])
  hold();
#pragma oss task auto
  { for (int y = n - 1; y >= 0; y--) flat[(y * n) + j] = flat[(y * n) + j + 1]; gate++; }
  finish();

  // CHECK-NEXT: apart
#pragma oss task inout(v)
  hold();
#pragma oss task auto
  { for (int i = 0; i < none; i++) v[0] += v[i + 1]; if (none > 0) v[3] = 0; gate++; }
  finish();

  // CHECK-NEXT: apart
#pragma oss task in(v) inout(m[0][0])
  hold();
#pragma oss task auto
  for (int i = 0; i < SIDE; i++) gate += v[i];
  finish();
}

int main(void) { apart(SIDE, TILE, &m[0][0], 0); }
