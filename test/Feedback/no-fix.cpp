// An edit that might change the answer is not offered, and the reason is given.
// RUN: %acccc++ -ta=sim -Mneginfo -w -fsyntax-only %s 2>&1 | FileCheck --implicit-check-not=Fix: %s
// clang-format off
#include <stdio.h>
#include <stdlib.h>

double Field[100];
#define STEP(Array, Count) _Pragma("acc parallel loop") for (int i = 0; i < (Count); i++) (Array)[i] += 1

// CHECK: No data region is offered because of a constructor, destructor or closure at line [[#@LINE+4]]
struct Log { ~Log() { printf("%g\n", Field[1]); } };
void destructor() {
  for (int t = 0; t < 3; t++) {
    const Log log;
    STEP(Field, 100);
  }
}

// CHECK: because of the call to qsort
void callback(int *keys, int (*order)(const void *, const void *)) {
  for (int t = 0; t < 3; t++) {
    STEP(Field, 100);
    qsort(keys, 2, sizeof *keys, order);
  }
}

// The host needs Field in each step, so there is nothing to say.
void show(double x = Field[1]) { printf("%g\n", x); }
void defaulted() {
  for (int t = 0; t < 3; t++) {
    STEP(Field, 100);
    show();
  }
}

// CHECK: because of an address that is made from a number
void numbered(size_t address) {
  for (int t = 0; t < 3; t++) {
    STEP(Field, 100);
    printf("%g\n", *(double *)address);
  }
}

// CHECK: because of the call to free
void freed(int n) {
  auto *a = (double *)calloc(n, 8);
  for (int t = 0; t < 3; t++) {
    STEP(a, n);
    if (t == 2)
      free(a);
  }
}

// CHECK: because of a test that may keep p from being used
void tested(double *p, int n, bool on) {
  for (int t = 0; t < 3; t++)
    if (on) {
      STEP(p, n);
    }
}

// CHECK: because of the unknown length of a
void step(double *a, int n) { STEP(a, n); }
void decorated(double a[10], int n) {
  for (int t = 0; t < 3; t++)
    step(a, n);
}

// CHECK: because of rest, which points into another of them
void inside(int n) {
  double *rest = Field + 50;
  for (int t = 0; t < 3; t++) {
    STEP(Field, 60);
    STEP(rest, n);
  }
}

// CHECK: Complex loop carried dependence
void ring(int n, double *a) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[(i + 1) % n] = a[i];
}
