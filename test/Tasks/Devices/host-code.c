// Host code gets device addresses, however it names its data. The simulator
// refuses a copy within a device whose ends are not on it.
// RUN: %acccc --ompss -ta=sim -Wall -Werror %s -o %t
// RUN: env ACCCC_SIM_DEVICES=1 ACCCC_VERSIONS=device %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=2 %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=4 ACCCC_PLACEMENT=round-robin %t | FileCheck %s
// RUN: %bundle --ompss %s
// RUN: %if mpi %{ env ACCCC_SERVERS=2 ACCCC_LOCAL_DEVICES=0 %mpirun-shm -n 3 %t | FileCheck %s %}
#include <cuda_runtime.h>
#include <nanos_cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOVE(to, from, bytes)                                      \
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, \
                        nanos_get_kernel_execution_stream()))

typedef struct {
  int n;
  int *data;
} Row;

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    abort();
}

static int from[4] = {1, 2, 3, 4}, to[4];

static void show(const char *what) {
#pragma omp taskwait
  printf("%s %d %d %d %d\n", what, to[0], to[1], to[2], to[3]);
  memset(to, 0, sizeof to);
}

// clang-format off
#pragma omp target device(cuda) copy_deps
#pragma omp task in(x[1;n]) out([n]y)
static void moveTail(int n, const int *const x, int *restrict y) {
  MOVE(y, x + 1, n * sizeof *x);
}

#pragma oss task device(cuda) in([x.n]x.data) out(y[0;rows][0;x.n])
static void moveRow(Row x, int rows, int y[rows][x.n]) {
  for (int i = 0; i < rows; i++)
    MOVE(y[i], x.data, sizeof y[i]);
}

#pragma omp task in([n]x) out([n]y)
static void move(int n, const int *x, int *y) { memcpy(y, x, n * sizeof *x); }

#pragma omp target device(cuda) implements(move)
#pragma omp task
static void moveOnDevice(int n, const int *x, int *y) { MOVE(y, x, n * sizeof *x); }

static void functions(void) {
  // CHECK: tail 2 3 4 0
  moveTail(3, from, to);
  show("tail");
  // CHECK-NEXT: row 3 4 3 4
  moveRow((Row){2, from + 2}, 2, (int (*)[2])to);
  show("row");
  // CHECK-NEXT: versions 1 2 1 2
  move(2, from, to);
  move(2, to, to + 2);
  show("versions");
}

static void variables(int n) {
  int local[4] = {5, 6, 7, 8}, varying[n], one = 0;
  // CHECK-NEXT: arrays 5 6 7 8
#pragma oss task device(cuda) in(local) out(varying)
  MOVE(varying, local, sizeof varying);
#pragma oss task device(cuda) in(varying) out(to, one)
  {
    MOVE(to, varying, sizeof to);
    MOVE(&one, &varying[2], sizeof one);
  }
  show("arrays");
  // CHECK-NEXT: 7
  printf("%d\n", one);
}

static void pointers(int k) {
  register int *p = to;
  int *rows[2] = {from, from + 2};
  Row row = {2, from}, *indirect = &row;
  // CHECK-NEXT: pointers 0 3 4 0
#pragma oss task device(cuda) in([2]rows[k]) out([2](p + k))
  MOVE(p + k, rows[k], 2 * sizeof *p);
  show("pointers");
  // CHECK-NEXT: members 1 2 2 0
#pragma oss task device(cuda) in([row.n]row.data) out(to[0;2])
  MOVE(to, row.data, row.n * sizeof *to);
#pragma oss task device(cuda) in(indirect->data[1]) out(to[2])
  MOVE(&to[2], indirect->data + 1, sizeof *to);
  show("members");
  // CHECK-NEXT: loop 4 3 2 1
#pragma omp target device(cuda)
#pragma omp taskloop grainsize(2) in(from[3 - i]) out(p[i])
  for (int i = 0; i < 4; i++)
    MOVE(&p[i], &from[3 - i], sizeof *p);
  show("loop");
}
// clang-format on

int main(void) {
  functions();
  variables(4);
  pointers(1);
}
