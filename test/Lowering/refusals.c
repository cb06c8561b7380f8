// What the model cannot express stays as written, and its loops are told why.
// RUN: %compare -Mneginfo %s 2>&1 | FileCheck %s

#include "Inputs/digest.h"

enum { N = 50 };
static int a[N], b[N][N], hidden = 2;
static volatile int port;

static void report(int v) {
  if (v == 7)
    puts("seven");
}
static int readHidden(void) { return hidden; }
static int twice(int v) { return 2 * v; }
static int thrice(int v) { return 3 * v; }
static int either(int (*f)(int), int v) {
  if (v % 2)
    f = thrice;
  return f(v);
}

// CHECK-LABEL: calls:
static void calls(int (*f)(int)) {
  int hidden = 5;
#pragma acc region
  {
    // CHECK: [[#@LINE+3]], Loop not vectorized/parallelized: contains call to report
    // CHECK-NEXT: call to report at line [[#@LINE+3]]
    // CHECK-NEXT: call to puts at line 12
    for (int i = 0; i < N; i++)
      report(i);
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to f
    for (int i = 0; i < N; i++)
      a[i] = f(i);
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to either
    for (int i = 0; i < N; i++)
      a[i] += either(twice, i);
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to readHidden
    for (int i = 0; i < N; i++)
      a[i] += readHidden() + hidden;
  }
}

// CHECK-LABEL: constructs:
static void constructs(void) {
#pragma acc region
  {
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains a volatile access to port
    for (int i = 0; i < N; i++)
      port = i;
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains inline assembly
    for (int i = 0; i < N; i++)
      __asm__("");
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains the static variable count
    for (int i = 0; i < N; i++) {
      static int count;
      a[i] += count++;
    }
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains a value of type __int128
    for (int i = 0; i < N; i++)
      a[i] += (__int128)i << 70 >> 69;
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains an atomic operation
    for (int i = 0; i < N; i++)
      __atomic_fetch_add(&a[0], i, __ATOMIC_RELAXED);
    // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains arithmetic under a floating-point pragma
    for (int i = 0; i < N; i++) {
#pragma clang fp contract(off)
      a[i] += i * 0.1 + 3;
    }
  }
}

// CHECK-LABEL: exits:
static int exits(void) {
#pragma acc region
  // CHECK: [[#@LINE+2]], Loop not vectorized/parallelized: potential early exits
  // CHECK-NEXT: return at line [[#@LINE+3]]
  for (int i = 0; i < N; i++)
    if (a[i] > 100)
      return i;
  return -1;
}

// The loops inside a refused one are still compiled, and the declarations that
// the statements after them need stay in sight.
// CHECK-LABEL: inside:
// CHECK: [[#@LINE+4]], Loop not vectorized/parallelized: contains call to printf
// CHECK-NOT: contains
static void inside(void) {
#pragma acc region
  for (int t = 0; t < 3; t++) {
    int sum = 0, step = t + 1, kept[1], *view;
    view = kept;
    int own = step * 2;
    for (int i = 0; i < N; i++)
      b[t][i] = own + i;
    typedef long Wide;
    int typed = 0;
    for (int i = 0; i < N; i++)
      kept[0] = sum += b[t][i] + typed;
    __typeof__(typed) shown = sum;
    printf("%ld %d\n", (Wide)shown, *view);
    if (t == 1)
      continue;
    switch (t) {
    case 0:
      for (int i = 0; i < N; i++)
        a[i] += step;
    default:
      printf("%d\n", a[9]);
    }
  }
}

int main(void) {
  calls(twice);
  constructs();
  printf("%d\n", exits());
  inside();
  SHOW(a);
  SHOW(b);
}
