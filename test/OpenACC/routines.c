// Routines of each level in one file, with their orphaned loops.
// RUN: %compare -acc -Werror %s
// RUN: %acccc -acc -ta=multicore --ignore-cost -Minfo %s -o %t 2>&1 | FileCheck %s
// RUN: env ACC_NUM_CORES=3 ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --check-prefix=CORES
// RUN: %acccc -acc -ta=sim -Werror -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=SIM
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 67,
       Second = 2 };

#pragma acc routine(fmax) seq
#pragma acc routine seq
static int square(int x) { return x * x; }

static long total(const int *row, int n);
#pragma acc routine(total) vector
#pragma acc routine vector
static long total(const int *row, int n) {
  long sum = 0;
#pragma acc loop vector reduction(+ : sum)
  for (int j = 0; j < n; j++)
    sum += square(row[j]);
  return sum;
}

#pragma acc routine worker nohost
static long mirrored(const int *row, int n) {
  int *copy = malloc(n * sizeof *copy);
  int *seen = calloc(4, sizeof *seen);
  if (!copy || !seen) {
    free(copy);
    free(seen);
    return -1;
  }
#pragma acc loop worker
  for (int j = 0; j < n; j++)
    copy[n - 1 - j] = row[j] + j;
  seen[row[0] % 4]++;
  long sum = total(copy, n) + seen[1];
  free(copy);
  free(seen);
  return sum;
}

// Only the assertion of an orphaned loop makes this one parallel.
#pragma acc routine gang
static void scatter(int n, const int *place, int rows[][N], long *out) {
#pragma acc loop
  // CHECK-DAG: [[#@LINE+3]], #pragma acc loop gang
  // CORES: line=[[#@LINE+2]] threads=3
  // SIM-DAG: [[#@LINE+1]], #pragma acc loop gang
  for (int i = 0; i < n; i++)
    out[place[i]] = mirrored(rows[i], n);
}

// Each gang has its own `bins`, which no clause says.
#pragma acc routine gang
static void tally(int n, int rows[][N], long *out) {
  int bins[11] = {0};
#pragma acc loop gang
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      bins[rows[i][j]]++;
    out[i] += bins[i % 11];
    for (int j = 0; j < n; j++)
      bins[rows[i][j]] = 0;
  }
}

#pragma acc routine gang(dim : Second)
static void twice(int n, const int *place, int rows[][N], long *out) {
  scatter(n, place, rows, out);
  tally(n, rows, out);
#pragma acc loop seq
  for (int i = 1; i < n; i++)
    out[i] += (long)fmax((double)(out[i - 1] % 7), 2);
}
// CHECK-DAG: Generating acc routine gang(dim:2)

int main(void) {
  static int rows[N][N], place[N];
  static long out[N];
  for (int i = 0; i < N; i++) {
    place[i] = i * 5 % N;
    for (int j = 0; j < N; j++)
      rows[i][j] = (i * 7 + j) % 11;
  }
#pragma acc data copyin(rows, place) copyout(out)
#pragma acc parallel
  twice(N, place, rows, out);
  for (int i = 0; i < N; i++)
    printf("%ld\n", out[i]);
  // On the host, a routine is an ordinary function.
  printf("%ld\n", total(rows[3], N));
}
