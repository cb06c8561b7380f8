// Data moves only when it is needed. Each case prints what the sequential
// program does, and moves exactly the bytes that its checks give.
// RUN: %acccc -ta=sim %s -o %t && %clang -w %s -o %t.plain
// DEFINE: %{case} =
// DEFINE: %{run} = ACC_TIME=1 %t %{case} > %t.out 2> %t.err && \
// DEFINE:   %t.plain %{case} | diff - %t.out && \
// DEFINE:   FileCheck %s --check-prefix=%{case} --input-file=%t.err
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1000,
       Side = 40,
       Tile = 10,
       Blocks = 6,
       Large = 20000 };
static int a[N], b[N], c[N], grid[Side][Side], blocks[Blocks][Large];

#pragma oss task device(cuda) in([n] x)inout([n] y)
static void add(int n, const int *x, int *y) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    y[i] += x[i] + 1;
}

#pragma oss task device(cuda) out([n] y)
static void fill(int n, int *y, int first) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    y[i] = first + i;
}

#pragma oss task device(cuda) inout([n] y)
static void bump(int n, int *y) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    y[i] = 3 * y[i] + 1;
}

// REDEFINE: %{case} = CHAIN
// RUN: %{run}
// CHAIN: device 0 (local): 11 tasks
// CHAIN: peer: 0 bytes direct, 0 bytes through the client
// CHAIN-NEXT: total: 11 kernels, 4000 bytes to device, 4000 bytes from device
static void chain(void) {
  fill(N, b, 5);
  for (int k = 0; k < 10; k++)
    add(N, a, b);
#pragma oss task in(b)inout(c)
  for (int i = 0; i < N; i++)
    c[i] += b[i];
}

// REDEFINE: %{case} = FLUSH
// RUN: %{run}
// FLUSH: total: 3 kernels, 16000 bytes to device, 8000 bytes from device
static void flush(void) {
  add(N, a, b);
#pragma oss taskwait noflush
  add(N, a, b);
#pragma oss taskwait
  a[7] = b[9] = 70;
  add(N, a, b);
}

// Only b comes back at the wait, and a and c stay valid on the device.
// REDEFINE: %{case} = ON
// RUN: %{run}
// ON: total: 6 kernels, 20000 bytes to device, 16000 bytes from device
static void on(void) {
  for (int k = 0; k < 3; k++) {
    add(N, a, c);
    add(N, c, b);
#pragma oss taskwait on(b)
    b[k] += b[k + 1];
  }
}

// The program changes an input that the wait did not name.
// REDEFINE: %{case} = CHANGED
// RUN: %{run}
// CHANGED-NOT: warning
// CHANGED: total: 3 kernels, 24000 bytes to device
static void changed(void) {
  for (int k = 0; k < 3; k++) {
    add(N, a, b);
#pragma oss taskwait on(b)
    a[N - 1 - k] += b[0];
  }
}

// A result that nobody fetched must not be written to memory that was freed.
// REDEFINE: %{case} = FREED
// RUN: %{run}
// FREED: warning: the program changed or freed the {{[0-9]+}} bytes at
// FREED: total: 2 kernels, 4000 bytes to device, 4000 bytes from device
static void freed(void) {
  enum { Unmapped = 10 << 20 };
  int *scratch = malloc(sizeof(int) * Unmapped);
  fill(N, scratch, 1);
  add(N, scratch, b);
#pragma oss taskwait on(b)
  free(scratch);
}

// A task on the host gets only what it names, and spoils only what it writes.
// REDEFINE: %{case} = PART
// RUN: %{run}
// PART: total: 2 kernels, 4060 bytes to device, 4080 bytes from device
static void part(void) {
  bump(N, a);
#pragma oss task in(a[100; 10])inout(a[200; 10]) out(a[300; 5])
  for (int i = 0; i < 10; i++)
    a[300 + i / 2] = a[200 + i] += a[100 + i];
  bump(N, a);
}

// The gaps between rows do not move, and a tile across four needs nothing new.
// REDEFINE: %{case} = TILES
// RUN: %{run}
// TILES: total: 5 kernels, 1600 bytes to device, 1600 bytes from device
static void tiles(void) {
  const int corners[][2] = {{0, 0}, {0, 10}, {10, 0}, {10, 10}, {5, 5}};
  for (int k = 0; k < 5; k++) {
    int top = corners[k][0], left = corners[k][1];
#pragma oss task device(cuda) inout(grid[top; Tile][left; Tile])
#pragma acc kernels
    for (int i = top; i < top + Tile; i++)
      for (int j = left; j < left + Tile; j++)
        grid[i][j] = 2 * grid[i][j] + i - j + k;
  }
}

// REDEFINE: %{case} = PEER
// RUN: ACCCC_SIM_DEVICES=2 ACCCC_PLACEMENT=round-robin %{run}
// PEER: link host -> 0: 1 copies, 4000 bytes
// PEER-NEXT: link 0 -> 1: 2 copies, 8000 bytes
// PEER-NEXT: link 1 -> host: 1 copies, 4000 bytes
// PEER-NEXT: link 1 -> 0: 1 copies, 4000 bytes
// PEER-NEXT: peer: 12000 bytes direct, 0 bytes through the client
// REDEFINE: %{case} = STAY
// RUN: ACCCC_SIM_DEVICES=2 %{run}
// STAY: peer: 0 bytes direct
static void peer(void) {
  for (int k = 0; k < 4; k++)
    bump(N, a);
}

// Three blocks fit. Block 0 is always the last but one to be used, so it stays.
// REDEFINE: %{case} = EVICT
// RUN: ACCCC_SIM_MEMORY=300K %{run}
// EVICT: total: 20 kernels, 880000 bytes to device, 880000 bytes from device
static void evict(void) {
  for (int k = 0; k < 10; k++) {
    bump(Large, blocks[0]);
#pragma oss taskwait noflush
    bump(Large, blocks[1 + k % (Blocks - 1)]);
#pragma oss taskwait noflush
  }
}

// A region's own data drives out the copies that tasks have left.
// REDEFINE: %{case} = CROWD
// RUN: ACCCC_SIM_MEMORY=300K %{run}
// CROWD: total: 4 kernels, 400000 bytes to device, 400000 bytes from device
static void crowd(void) {
  for (int k = 0; k < 3; k++)
    bump(Large, blocks[k]);
#pragma oss taskwait noflush
#pragma acc kernels
  for (int k = 3; k < 5; k++)
    for (int i = 0; i < Large; i++)
      blocks[k][i] += i;
}

// A parent that only reads an array leaves its copy on the device.
// REDEFINE: %{case} = NESTED
// RUN: %{run}
// NESTED: total: 3 kernels, 16000 bytes to device, 12000 bytes from device
static void nested(void) {
  for (int k = 0; k < 3; k++) {
#pragma oss task in(a)inout(b)
    {
      add(N, a, b);
#pragma oss taskwait
      b[k] *= 2;
    }
  }
}

static unsigned hash(const void *data, size_t bytes) {
  unsigned sum = 0;
  for (size_t i = 0; i < bytes; i++)
    sum = 31 * sum + ((const unsigned char *)data)[i];
  return sum;
}

int main(int argc, char **argv) {
  const struct {
    const char *name;
    void (*run)(void);
  } cases[] = {{"CHAIN", chain}, {"FLUSH", flush}, {"ON", on}, {"CHANGED", changed}, {"FREED", freed}, {"PART", part}, {"TILES", tiles}, {"PEER", peer}, {"STAY", peer}, {"EVICT", evict}, {"NESTED", nested}, {"CROWD", crowd}};
  for (int i = 0; i < N; i++)
    a[i] = i % 17;
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
    if (argc > 1 && strcmp(argv[1], cases[k].name) == 0)
      cases[k].run();
#pragma oss taskwait
  printf("%u %u %u %u %u\n", hash(a, sizeof a), hash(b, sizeof b),
         hash(c, sizeof c), hash(grid, sizeof grid),
         hash(blocks, sizeof blocks));
}
