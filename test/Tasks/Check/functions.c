// Function tasks and loops, checked and inferred.
// RUN: %acccc -fsyntax-only -Xclang -verify -DWRONG %s
// RUN: %acccc -Werror -Minfo=task %s -o %t 2>&1 | FileCheck %s
// RUN: %clang -w %s -o %t.plain && %t.plain > %t.expected
// RUN: env ACC_NUM_CORES=4 %t | diff %t.expected -
// clang-format off

#include <stdio.h>
#include <unistd.h>

enum { N = 64, SLOW = 3000 };
static unsigned a[N], b[N], table[N] = {1, 2, 3};

// The declaration's names differ, and `late` follows it.
// CHECK-DAG: Inferred accesses: in(from[0;n]) in(late) inout(to[0;n])
#pragma oss task auto
static void mix(int to, const unsigned *, unsigned *n);
static unsigned late = 3;
static void mix(int n, const unsigned *from, unsigned *to) {
  usleep(SLOW);
  if (n <= 0) return;
  for (int i = 0; i < n; i++) to[i] = from[i] + late + (to[i] * 3);
}

// CHECK-DAG: Inferred accesses: inout(block[1;n-2][j])
#pragma oss task auto
static void column(int n, int j, unsigned block[n][n]) {
  for (int i = 1; i < n - 1; i++) block[i][j] *= 5;
}

// No task writes what is passed as `by`.
// CHECK-DAG: Generating task scale
// CHECK-DAG: Captures: firstprivate(n, p, by)
#pragma oss task inout([n]p) label(scale)
static void scale(int n, unsigned *p, const unsigned *by) {
  for (int i = 0; i < n; i++) p[i] += by[i];
}

#ifdef WRONG
// expected-warning@+1 {{add 'in(x[0;n])'}}
#pragma oss task inout([n]y)
static void add(int n, const unsigned *x, unsigned *y) {
  for (int i = 0; i < n; i++) y[i] += x[i];
}

// expected-warning@+1 {{use 'out([count]data)'}}
#pragma oss task in([count]data)
void clear(int count, unsigned *data);
void clear(int n, unsigned *p) { for (int i = 0; i < n; i++) p[i] = 0; }

// expected-warning@+1 {{add 'in(p[1;n])'}}
#pragma oss task inout(p[0;n])
void shift(int n, unsigned *p) { for (int i = 0; i < n; i++) p[i] = p[i + 1]; }

#pragma oss task inout([n]p)
void elsewhere(int n, unsigned *p);

// expected-warning@+1 {{writes 'all', as a child's inout([n]p) at line 60}}
#pragma oss task weakin([size]all)
void parent(int size, unsigned *all) { elsewhere(size / 2, all); }

#pragma oss task inout([n]p)
void halves(int n, unsigned *p) {
  if (n < 2) return;
  halves(n / 2, p);
  halves(n - (n / 2), p + (n / 2));
}

// expected-warning@+1 {{the body is in another file}}
#pragma oss task auto
void unseen(unsigned *p);

void loops(int n) {
  add(N, a, b);
  // expected-warning@+1 {{add 'in(a[i+1])'}}
#pragma oss taskloop in(a[i]) out(b[i])
  for (int i = 0; i < n; i++) b[i] = a[i] + a[i + 1];
#pragma oss taskloop in(a[i;2]) out(b[i])
  for (int i = 0; i < n; i++) b[i] = a[i] + a[i + 1];
}
#endif

int main(void) {
  unsigned sum = 0;
  for (int k = 0; k < 12; k++)
    mix(20 - (2 * k), (k % 2 ? a : b) + k, (k % 2 ? b : a) + (3 * k));
  column(8, 2, (unsigned (*)[8])a);
  scale(N, a, table);
  // CHECK-DAG: Inferred accesses: in(b[i-1]) in(a[i]) out(b[i])
#pragma oss taskloop auto grainsize(16)
  for (int i = 1; i < N; i++) { if (i % 16 == 15) usleep(SLOW); b[i] = (b[i - 1] * 3) + a[i]; }
  // CHECK-DAG: Inferred accesses: inout(a[0;8]) in(table[0;8]) in(b[63])
#pragma oss task auto
  { scale(8, a, table);
#pragma oss taskwait
    a[0] += b[N - 1]; }
#pragma oss taskloop auto grainsize(16)
  for (int i = 0; i < N; i++) sum = (sum * 31) + a[i] + b[i];
#pragma oss taskwait
  printf("%u\n", sum);
}
