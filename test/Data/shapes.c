// Sections with more than one dimension, and members.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %acccc -ta=sim --ignore-cost %s -o %t
// RUN: %moves %t | FileCheck %s --match-full-lines
#include "Inputs/arrays.h"

// clang-format off
#define UP_TO(i, first, end) for (int i = first; i < end; i++)

// CHECK: rectangle: in m 48, out m 48
static void rectangle(int rows, int columns, int m[rows][columns]) {
#pragma acc kernels copy(m[2 : 3][1 : 4])
  UP_TO(i, 2, 5)
  UP_TO(j, 1, 5) m[i][j] *= 3;
}

// CHECK-NEXT: declared: in m 400, out m 400
static void declared(int rows, int columns, int m[rows][columns]) {
#pragma acc data copy(m)
#pragma acc kernels
  UP_TO(i, 0, rows)
  UP_TO(j, 0, columns) m[i][j] += j;
}

// CHECK-NEXT: to_the_end: in v 120, out v 120
static void to_the_end(int n) {
  int v[n];
  UP_TO(i, 0, n)
  v[i] = i;
#pragma acc kernels copy(v[10 : ])
  UP_TO(i, 10, n)
  v[i] *= 2;
  a[0] = (int)digest(v, n);
}

// CHECK-NEXT: four: in h {{[0-9]+}}, out h 64
static void four(int (*h)[3][3][3]) {
#pragma acc kernels copy(h[0 : 2][1 : 2][1 : 2][1 : 2])
  UP_TO(i, 0, 2)
  UP_TO(j, 1, 3) UP_TO(k, 1, 3) UP_TO(l, 1, 3) h[i][j][k][l] *= 5;
}

// CHECK-NEXT: table: in rows 200, out rows {{[0-9]+}}
static void table(int n, int m) {
  int **rows = malloc(n * sizeof *rows);
  UP_TO(i, 0, n)
  rows[i] = a + 20 * i;
#pragma acc data copy(rows[0 : n][0 : m])
  UP_TO(step, 0, 3) {
#pragma acc kernels loop independent
    UP_TO(i, 0, n)
    UP_TO(j, 0, m) rows[i][j] += i;
  }
  free(rows);
}

struct field {
  int weights[2];
  int *cells;
};

// The structure goes first, and its pointer is set afterwards.
// CHECK-NEXT: member: in f 16, in f->cells 400, out f->cells 400
static void member(struct field *f) {
#pragma acc enter data copyin(f[0 : 1])
  f->cells = b;
#pragma acc enter data copyin(f->cells[0 : N])
#pragma acc kernels
  EACH f->cells[i] += f->weights[i % 2];
#pragma acc exit data copyout(f->cells[0 : N]) delete(f[0 : 1])
}

// CHECK-NEXT: constant: in {{.*}}, out c 400
static void constant(void) {
  static const int steps[2] = {4, 6};
#pragma acc kernels copy(steps, c)
  EACH c[i] += steps[i % 2];
}

int main(void) {
  struct field f = {{1, 2}, 0};
  RUN(rectangle(10, 10, (void *)a));
  RUN(declared(5, 20, (void *)a));
  RUN(to_the_end(40));
  RUN(four((void *)a));
  RUN(table(5, 8));
  RUN(member(&f));
  RUN(constant());
}
