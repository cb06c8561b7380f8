// `parallel` and `serial` give what the sequential program does.
// RUN: %compare --ignore-cost -Werror %s
// RUN: %acccc -ta=sim -Minfo -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=DEVICE --implicit-check-not="on the host"
// RUN: %acccc -Minfo --ignore-cost -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=HOST
#include <stdio.h>

enum { ROWS = 37,
       COLUMNS = 70,
       SIZE = ROWS * COLUMNS };
static long a[SIZE], b[SIZE];
static int order[SIZE];

static void show(const char *title) {
  unsigned long hash = 0;
  for (int i = 0; i < SIZE; i++)
    hash = (hash * 31) + a[i] + (7 * b[i]);
  printf("%s %lu\n", title, hash);
}

// No analysis could prove this loop parallel.
static void asserted(long *to, const int *place, int n) {
  // DEVICE: asserted:
  // DEVICE: Generating NVIDIA GPU code
  // DEVICE-NEXT: gang(1024), vector(128)
  // HOST: asserted:
  // HOST: Generating Multicore code
#pragma acc parallel loop vector_length(128) num_gangs(1024) copy(to[0 : n])
  for (int i = 0; i < n; i++)
    to[place[i]] += i;
}

static void levels(void) {
  // HOST: levels:
  // HOST: vector(32) is left to inference: a multicore gets its own schedule
#pragma acc parallel num_gangs(4) num_workers(2)
  {
#pragma acc loop gang
    for (int i = 0; i < ROWS; i++) {
      long sum = 0;
#pragma acc loop worker reduction(+ : sum)
      for (int j = 0; j < 7; j++)
#pragma acc loop vector(32) reduction(+ : sum)
        for (int k = 0; k < 10; k++)
          sum += a[(i * COLUMNS) + (j * 10) + k];
      b[i] = sum;
    }
  }
}

static void dimensions(void) {
#pragma acc parallel num_gangs(2, 3, 2)
#pragma acc loop gang(dim : 3)
  for (int i = 0; i < ROWS; i++)
#pragma acc loop gang(dim : 2)
    for (int j = 0; j < 7; j++)
#pragma acc loop gang(dim : 1, static : 2)
      for (int k = 0; k < 10; k++)
        a[(i * COLUMNS) + (j * 10) + k] += i - (j * k);
}

static void nests(long *to, const long *from) {
#pragma acc parallel loop collapse(2) copy(to[0 : SIZE]) copyin(from[0 : SIZE])
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      to[(i * COLUMNS) + j] += from[(j * ROWS) + i];
#pragma acc parallel loop collapse(force : 2)
  for (int i = 0; i < ROWS; i++) {
    const int row = i * COLUMNS;
    for (int j = 0; j < COLUMNS; j++)
      a[row + j] ^= j;
  }
#pragma acc parallel loop tile(8, *) device_type(nvidia) vector_length(64)
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      b[(i * COLUMNS) + j] -= a[(j * ROWS) + i];
#pragma acc parallel loop
  for (int i = 1; i < SIZE - 1; i++) {
#pragma acc cache(a[i - 1 : 3])
    b[i] += a[i - 1] + a[i + 1];
  }
}

static long stencil(long *to, const long *from) {
  long window[3];
  long sum = 0;
  // DEVICE: stencil:
  // DEVICE: threadIdx.y
  // DEVICE-NEXT: threadIdx.x
#pragma acc parallel loop collapse(2) private(window) reduction(+ : sum) copy(to[0 : SIZE]) copyin(from[0 : SIZE])
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS - 2; j++) {
      for (int k = 0; k < 3; k++)
        window[k] = from[(i * COLUMNS) + j + k];
      to[(i * COLUMNS) + j] = window[0] - window[j % 3] + window[2];
      sum += window[1];
    }
  return sum;
}

static void ordered(void) {
#pragma acc parallel loop seq
  for (int i = 1; i < SIZE; i++)
    a[i] = (a[i - 1] + a[i]) % 1009;
#pragma acc parallel loop auto
  for (int i = 1; i < SIZE; i++)
    b[i] = (b[i - 1] + a[i]) % 1013;
#pragma acc serial loop gang vector
  for (int i = 1; i < SIZE; i++)
    a[i] = (a[i - 1] + b[i]) % 1019;
#pragma acc serial
  a[0] = b[SIZE - 1];
}

static long reduced(void) {
  long sum = 5;
  long most = 0;
#pragma acc parallel reduction(+ : sum) reduction(max : most)
  {
#pragma acc loop
    for (int i = 0; i < SIZE; i++)
      sum += a[i];
#pragma acc loop
    for (int i = 0; i < SIZE; i++)
      most = b[i] > most ? b[i] : most;
  }
#pragma acc serial loop reduction(^ : most)
  for (int i = 0; i < SIZE; i++)
    most ^= a[i];
  return sum + most;
}

int main(void) {
  for (int i = 0; i < SIZE; i++)
    order[i] = i * 11 % SIZE;
  asserted(a, order, SIZE);
  show("asserted");
  levels();
  show("levels");
  dimensions();
  show("dimensions");
  nests(b, a);
  show("nests");
  printf("%ld\n", stencil(a, b));
  ordered();
  show("ordered");
  printf("%ld\n", reduced());
}
