// The bytes that each form of item stands for.
// RUN: %acccc -Wall -Wextra -Werror %s -o %t
// RUN: %t | FileCheck --match-full-lines %s
// RUN: %accccxx -x c++ -O0 -g %s -o %t -w
// RUN: %t | FileCheck --match-full-lines %s
// clang-format off
#include "Inputs/accesses.h"

struct record {
  int key;
  int values[3];
};

static int v[100];
static int m[10][20];
static struct record records[5];
static int evaluations;

static int counted(int value) {
  ++evaluations;
  return value;
}

static void kinds(void) {
  origin = v;
#pragma oss task in(v[0]) out(v[1]) inout(v[2]) input(v[3]) output(v[4])
  {}
  // CHECK:      in v[0] at 0: 4
  // CHECK-NEXT: out v[1] at 4: 4
  // CHECK-NEXT: inout v[2] at 8: 4
  // CHECK-NEXT: in v[3] at 12: 4
  // CHECK-NEXT: out v[4] at 16: 4
#pragma oss task concurrent(v[0]), commutative(v[1]) weakin(v[2]) weakcommutative(v[3])
  {}
  // CHECK-NEXT: concurrent v[0] at 0: 4
  // CHECK-NEXT: commutative v[1] at 4: 4
  // CHECK-NEXT: weak in v[2] at 8: 4
  // CHECK-NEXT: weak commutative v[3] at 12: 4
#pragma oss task depend(in: v[2:3]) depend(weak, out: v[9]) depend(mutexinoutset: v[8])
  {}
  // CHECK-NEXT: in v[2:3] at 8: 12
  // CHECK-NEXT: weak out v[9] at 36: 4
  // CHECK-NEXT: commutative v[8] at 32: 4
#pragma oss taskwait on(v[7]) in(v[8])
  // CHECK-NEXT: inout v[7] at 28: 4
  // CHECK-NEXT: in v[8] at 32: 4
}

static void sections(int *p, const void *raw, int declared[100]) {
#pragma oss task in(v, v[2:5], v[2;5], v[:4], v[90:], v[:], v[5:4], (v[1;2]))
  {}
  // CHECK-NEXT: in v at 0: 400
  // CHECK-NEXT: in v[2:5] at 8: 16
  // CHECK-NEXT: in v[2;5] at 8: 20
  // CHECK-NEXT: in v[:4] at 0: 20
  // CHECK-NEXT: in v[90:] at 360: 40
  // CHECK-NEXT: in v[:] at 0: 400
  // CHECK-NEXT: in v[5:4] at 0: 0
  // CHECK-NEXT: in (v[1;2]) at 4: 8
#pragma oss task in(*p, [7]p, [2][3](p + 10), (p + 4)[-1;2], [9]raw, declared[98:], p[p ? 1 : 2 : 3])
  {}
  // CHECK-NEXT: in *p at 0: 4
  // CHECK-NEXT: in [7]p at 0: 28
  // CHECK-NEXT: in [2][3](p + 10) at 40: 24
  // CHECK-NEXT: in (p + 4)[-1;2] at 12: 8
  // CHECK-NEXT: in [9]raw at 0: 9
  // CHECK-NEXT: in declared[98:] at 392: 8
  // CHECK-NEXT: in p[p ? 1 : 2 : 3] at 4: 12
}

static void rectangles(int columns, int *p) {
  typedef int row[columns];
  row *rows = (row *)p;
  origin = m;
#pragma oss task in(m[3], m[3][4;5], m[1;2], m[1;2][3:4], m[1;2][7], m[8:][:])
  {}
  // CHECK-NEXT: in m[3] at 240: 80
  // CHECK-NEXT: in m[3][4;5] at 256: 20
  // CHECK-NEXT: in m[1;2] at 80: 160
  // CHECK-NEXT: in m[1;2][3:4] at 0 [1;2]x80 [3;2]x4
  // CHECK-NEXT: in m[1;2][7] at 0 [1;2]x80 [7;1]x4
  // CHECK-NEXT: in m[8:][:] at 0 [8;2]x80 [0;20]x4
#pragma oss task in(rows[2;3][1:], rows[1], ([4][columns]p)[1;2][3;2], ([4][columns]p)[1:], ([2][3][4]p)[1][1;2])
  {}
  // CHECK-NEXT: in rows[2;3][1:] at 0 [2;3]x24 [1;5]x4
  // CHECK-NEXT: in rows[1] at 24: 24
  // CHECK-NEXT: in ([4][columns]p)[1;2][3;2] at 0 [1;2]x24 [3;2]x4
  // CHECK-NEXT: in ([4][columns]p)[1:] at 24: 72
  // CHECK-NEXT: in ([2][3][4]p)[1][1;2] at 0 [1;1]x48 [1;2]x16
#pragma oss task in(([5]rows)[1;2][2;2])
  {}
  // CHECK-NEXT: in ([5]rows)[1;2][2;2] at 0 [1;2]x24 [2;2]x4
}

static void scattered(struct record *first) {
  int *rows[3] = {v + 50, v + 10, v + 30};
  origin = v;
#pragma oss task in(rows[1;2][2;3])
  {}
  // CHECK-NEXT: in rows[1;2][2;3] at 48: 12
  // CHECK-NEXT: in rows[1;2][2;3] at 128: 12
  origin = records;
#pragma oss task in(records[1].values[1;2], first->values, records[2;2].key, ([2][2]first)[1][0:].values[1:])
  {}
  // CHECK-NEXT: in records[1].values[1;2] at 24: 8
  // CHECK-NEXT: in first->values at 4: 12
  // CHECK-NEXT: in records[2;2].key at 32: 4
  // CHECK-NEXT: in records[2;2].key at 48: 4
  // CHECK-NEXT: in ([2][2]first)[1][0:].values[1:] at 40: 8
  // CHECK-NEXT: in ([2][2]first)[1][0:].values[1:] at 56: 8
}

static void iterators(int k) {
  origin = v;
#pragma oss task in({v[k], k = k;2}, {v[i], i = 0:6:3}, {v[i], i = 0;6:3}, {v[i], i = 9:8:-1}, {v[i], i = 0;k - 5})
  {}
  // CHECK-NEXT: in {v[k], k = k;2} at 20: 4
  // CHECK-NEXT: in {v[k], k = k;2} at 24: 4
  // CHECK-NEXT: in {v[i], i = 0:6:3} at 0: 4
  // CHECK-NEXT: in {v[i], i = 0:6:3} at 12: 4
  // CHECK-NEXT: in {v[i], i = 0:6:3} at 24: 4
  // CHECK-NEXT: in {v[i], i = 0;6:3} at 0: 4
  // CHECK-NEXT: in {v[i], i = 0;6:3} at 12: 4
  // CHECK-NEXT: in {v[i], i = 9:8:-1} at 36: 4
  // CHECK-NEXT: in {v[i], i = 9:8:-1} at 32: 4
  origin = m;
#pragma oss task out({m[i][j;2], i = {1, k}, j = i;1}) in(m[0][k])
  {}
  // CHECK-NEXT: out {m[i][j;2], i = {1, k}, j = i;1} at 84: 8
  // CHECK-NEXT: out {m[i][j;2], i = {1, k}, j = i;1} at 420: 8
  // CHECK-NEXT: in m[0][k] at 20: 4
}

static void once(int columns) {
  typedef int row[columns];
  row *rows = (row *)m;
#pragma oss task in(rows[counted(1)][counted(2):], rows[counted(1)], [counted(2)](*m + counted(1))) \
    priority(counted(1)) if(counted(1)) final(counted(0)) cost(counted(1))
  {}
  // CHECK-NEXT: in rows[counted(1)][counted(2):] at 32: 16
  // CHECK-NEXT: in rows[counted(1)] at 24: 24
  // CHECK-NEXT: in [counted(2)](*m + counted(1)) at 4: 8
  origin = records;
#pragma oss task in(records[counted(0):counted(1)].values[counted(0);counted(1)], {records[i], i = counted(0);counted(0):counted(1)})
  {}
  // CHECK-COUNT-2: in records[counted(0):counted(1)]{{.*}}
  printf("%d evaluations\n", evaluations);
  // CHECK-NEXT: 16 evaluations
}

// Where no private copy can stand for the data, the tasks run in order.
static void reductions(int *p) {
  origin = v;
#pragma oss task reduction(+: [10]p) reduction(max: v[20])
  { p[3] += 1; v[20] = v[20] > 1 ? v[20] : 1; }
  // CHECK-NEXT: reduction [10]p at 0: 40
  // CHECK-NEXT: reduction v[20] at 80: 4
#pragma oss taskwait
#pragma oss task reduction(+: p[0])
  p[0] += p[1];
  // CHECK-NEXT: inout p[0] at 0: 4
#pragma oss taskwait
}

int main(void) {
  kinds();
  sections(v, v, v);
  rectangles(6, m[0]);
  scattered(records);
  iterators(5);
  once(6);
  reductions(v);
}
