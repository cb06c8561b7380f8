// `auto` keeps the sequential answer. Writers are slow, so a miss would show.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -Minfo=task %s -o %t 2>&1 | FileCheck %s
// RUN: %clang -w %s -o %t.plain && %t.plain > %t.expected
// RUN: env ACC_NUM_CORES=1 %t | diff %t.expected -
// RUN: env ACC_NUM_CORES=4 %t | diff %t.expected -
// clang-format off

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { N = 256, SIDE = 32, TILE = 8, SLOW = 3000 };
static unsigned a[N], b[N], m[SIDE][SIDE], *heap;
static int count;
struct List { int size; unsigned sum, *at; };

static void show(const char *name, const unsigned *p, int n) {
  unsigned hash = 0;
  for (int i = 0; i < n; i++) hash = (hash * 31) + p[i];
  printf("%s %u\n", name, hash);
}

// CHECK-LABEL: ranges:
static void ranges(int n, int step, size_t size) {
  for (int k = 0; k < N; k += n) {
    // CHECK: Inferred accesses: out(a[k;n])
#pragma oss task auto
    { usleep(SLOW); for (int i = k; i < k + n; i++) a[i] = i; }
  }
  for (int k = 1; k + n < N; k += n) {
    // CHECK: Inferred accesses: in(a[k-1;n+2]) out(b[k;n])
#pragma oss task auto
    for (int i = k; i < k + n; i++) b[i] = a[i - 1] + a[i] + a[i + 1];
  }
  // CHECK: Inferred accesses: inout(b[3]) in(a[255])
#pragma oss task auto
  { usleep(SLOW); b[3] += a[N - 1]; }
  // CHECK: Inferred accesses: inout(b[0;size])
#pragma oss task auto
  for (size_t i = size; i-- > 0;) b[i] *= 3;
  unsigned *last = b + N - 1;
#pragma oss task auto
  { usleep(SLOW); for (int i = 0; i < 20; i++) last[i * step] += i; }
  // CHECK: Inferred accesses: in(b[200;56]) out(a[0;56])
#pragma oss task auto
  memcpy(a, b + 200, 56 * sizeof *a);
  // CHECK: Inferred accesses: in(a) inout(b)
#pragma oss task auto
  for (int i = 0; i < N; i++) b[(a[i] * a[i]) >> (i % 8 + 24)]++;
#pragma oss taskwait
  show("ranges", b, N);
}

// CHECK-LABEL: tiles:
static void tiles(int n, unsigned *flat) {
  for (int i = TILE; i < SIDE; i += TILE)
    for (int j = TILE; j < SIDE; j += TILE) {
      // CHECK: Inferred accesses: in(m[i-1;8][j;8]) in(m[i;8][j-1;8]) out(m[i;8][j;8])
#pragma oss task auto
      {
        if (i == j) usleep(SLOW);
        for (int y = i; y < i + TILE; y++)
          for (int x = j; x < j + TILE; x++) m[y][x] = m[y - 1][x] + (m[y][x - 1] * 5) + 1;
      }
    }
  for (int j = 0; j < n; j += TILE) {
    // CHECK: Inferred accesses: inout(([n][n]flat)[0;n][j;8])
#pragma oss task auto
    { usleep(SLOW); for (int y = 0; y < n; y++) for (int x = j; x < j + TILE; x++) flat[(y * n) + x] += y; }
  }
#pragma oss task auto
  for (int y = 0; y < n; y++) for (int x = 0; x < y; x++) flat[(y * n) + x] *= flat[(x * n) + y];
#pragma oss taskwait
  show("tiles", flat, n * n);
}

// CHECK-LABEL: loaded:
static void loaded(struct List *list, struct List *none, int *bound) {
#pragma oss task auto
  { usleep(SLOW); heap = a + 10; count = 50; }
  // CHECK: Inferred accesses: in(count) in(heap) inout(heap[0;count])
  // CHECK-NEXT: Its creation waits for the tasks that write count, heap
#pragma oss task auto
  { usleep(SLOW); for (int i = 0; i < count; i++) heap[i] += 7; }
#pragma oss task auto
  { list->at = a; list->size = 100; }
  // CHECK: Inferred accesses: {{.*}} in(list->at[0;list->size])
#pragma oss task auto
  for (int i = 0; i < list->size; i++) list->sum += list->at[i];
#pragma oss task auto
  if (none) for (int i = 0; i < none->size; i++) none->at[i] = 0;
  // The store moves the bound, which only the addresses show.
#pragma oss task auto
  { usleep(SLOW); *bound = 200; for (int i = 0; i < count; i++) b[i] = 1; }
#pragma oss task auto
  b[150] += 4;
#pragma oss taskwait
  printf("loaded %u %u\n", list->sum, b[150]);
}

// CHECK-LABEL: locals:
static void locals(void) {
  int i, first = 0;
  unsigned sum = 0, part[4] = {0};
  for (int k = 0; k < 4; k++) {
    int pair[2] = {k, k + 1};
    // CHECK: Inferred accesses: inout(part[k]) in(a[0;64])
    // CHECK-NEXT: Captures: firstprivate(i, k, pair) shared(part, a)
#pragma oss task auto
    { usleep(SLOW); for (i = 0; i < 64; i++) part[k] += a[i] * pair[i % 2]; }
  }
  // CHECK: Inferred accesses: inout(sum) in(part)
#pragma oss task auto
  for (i = 0; i < 4; i++) sum += part[i];
#pragma oss task auto
  b[0] = sum;
#pragma oss taskwait
  for (int k = 1; k < 4; k++) {
    unsigned brief;
    // CHECK: Its creator waits for it: no taskwait protects brief
#pragma oss task auto
    { usleep(SLOW); brief = k * sum; }
#pragma oss task auto
    b[k] = brief;
  }
#pragma oss task out(first)
  { usleep(SLOW); first = 4; }
  // CHECK: Its creation waits for the tasks that write first
#pragma oss task auto
  b[first] = 9;
#pragma oss taskwait in(first)
  first = 0;
#pragma oss taskwait
  show("locals", b, 5);
}

static void (*volatile unseen)(unsigned *);
static void twice(unsigned *p) { usleep(SLOW); *p *= 2; }

// CHECK-LABEL: impossible:
static void impossible(unsigned *p, const unsigned *index) {
  unseen = twice;
#pragma oss task
  { usleep(SLOW); a[0] = 21; }
  // expected-warning@+2 {{'auto' cannot infer the accesses of this task: call to unseen at line 150; it runs after all earlier tasks and before all later ones}}
  // CHECK: Inferred accesses: all memory
#pragma oss task auto
  unseen(a);
#pragma oss task
  a[1] = a[0];
#pragma oss taskwait
#pragma oss task out(p[5])
  { usleep(SLOW); p[5] = 77; }
#pragma oss task weakinout([N]p)
  {
    // expected-warning@+1 {{the bounds of p[index[0] + index[i]] cannot be known beforehand}}
#pragma oss task auto
    for (int i = 0; i < 2; i++) p[index[0] + index[i]] += 1;
  }
  // CHECK: Accesses: inout([N]p)
  // CHECK-NEXT: Inferred accesses: in(index[0;2])
#pragma oss task auto inout([N]p)
  for (int i = 0; i < 2; i++) p[index[i]] *= 3;
#pragma oss taskwait
  printf("impossible %u %u\n", a[1], p[5]);
}

// CHECK-LABEL: nested:
static void nested(int n) {
  unsigned total = 0;
  // CHECK: Inferred accesses: out(a[0;n]) out(total)
#pragma oss task auto
  {
    for (int i = 0; i < n; i++) {
#pragma oss task
      { usleep(SLOW); a[i] = 5 * i; }
    }
#pragma oss task
    { usleep(SLOW); total = 3; }
  }
#pragma oss task auto reduction(+: total)
  for (int i = 0; i < n; i++) total += a[i];
#pragma oss taskwait
  printf("nested %u\n", total);
}

int main(void) {
  struct List list = {0};
  const unsigned index[] = {0, 5};
  ranges(32, -3, 100);
  tiles(SIDE, &m[0][0]);
  loaded(&list, NULL, &count);
  locals();
  impossible(b, index);
  nested(6);
}
