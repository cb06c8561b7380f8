// The data regions and sections that keep arrays on a device.
// RUN: %fixes -ta=sim %s | FileCheck %s
// RUN: %acccc -ta=sim -Mneginfo -fsyntax-only %s 2>&1 | FileCheck --check-prefix=TEXT %s
// clang-format off
#include <stdio.h>
#include <stdlib.h>

enum { N = 24 };
static float Field[N], Weights[N];

// TEXT-LABEL: relax:
// TEXT: [[#@LINE+4]], Each iteration of this loop copies b,a to or from the device
// TEXT-NEXT: Fix: add '#pragma acc data copy(b[0:m*n-1], a[0:m*n-1])' before line [[#@LINE+3]]
// CHECK: + #pragma acc data copy(b[0:m*n-1], a[0:m*n-1])
static void relax(int n, int m, float *a, float *b) {
  for (int step = 0; step < 5; step++) {
#pragma acc kernels
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < m - 1; j++)
        b[i * m + j] = a[(i - 1) * m + j] + a[(i + 1) * m + j] - a[i * m + j + 1];
    float *old = a;
    a = b;
    b = old;
  }
}

// The host's code is seldom run, and gets updates.
// CHECK-NEXT: + #pragma acc data region copy(Field) copyin(Weights)
// CHECK-NEXT: + {
// CHECK-NEXT: + #pragma acc update host(Field){{$}}
// CHECK-NEXT: + }
// CHECK-NEXT: + #pragma acc update host(Field){{$}}
// CHECK-NEXT: + #pragma acc update device(Field){{$}}
static void watched(void) {
  for (int step = 0; step < 6; step++) {
#pragma acc region
    for (int i = 0; i < N; i++)
      Field[i] += Weights[i];
    if (step % 2 == 1)
      printf("%d: %g\n", step, Field[3]);
    if (step == 2) {
      Field[3] = -9;
    }
  }
}

static void scale(int n, double *x) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    x[i] = 2 * x[i] + i;
}

// CHECK-NEXT: + #pragma acc data copy(x[0:n+1])
static void called(int n) {
  double *x = calloc(n+1, sizeof *x);
  for (int step = 0; step < 3; step++)
    scale(n, x);
  printf("%g\n", x[n - 1]);
  free(x);
}

// The host needs Field in each step, so only Weights can stay.
// CHECK-NEXT: + #pragma acc data copyin(Weights){{$}}
static void needed(void) {
  for (int step = 0; step < 3; step++) {
#pragma acc kernels
    for (int i = 0; i < N; i++)
      Field[i] -= Weights[i];
    printf("%g\n", Field[5]);
  }
}

// Its caller shows that the two overlap.
static void sliding(int n, float *to, const float *from) {
  for (int step = 0; step < 2; step++) {
#pragma acc kernels
    for (int i = 0; i < n; i++)
      to[i] += from[i];
  }
}

// What a call through a pointer touches is not known.
// TEXT-LABEL: opaque:
// TEXT: Each iteration of this loop copies Field
// TEXT-NOT: Fix
// TEXT-LABEL: unbounded:
static void show(void) { printf("%g\n", Field[7]); }
static void opaque(void (*callback)(void)) {
  for (int step = 0; step < 2; step++) {
#pragma acc kernels
    for (int i = 0; i < N; i++)
      Field[i] *= 2;
    callback();
  }
}

// CHECK-NEXT: +static void unbounded(int n, float *restrict p)
// CHECK-NEXT: +#pragma acc data copy(p[0:n]) copyin(Weights[20:4])
static void unbounded(int n, float *p) {
#pragma acc data copy(p) copyin(Weights[20:9])
#pragma acc kernels
  for (int i = 1; i < n; i++)
    p[i] += Weights[21];
#pragma acc kernels
  for (int i = 1; i < n; i++)
    p[i] = 2 * p[i - 1] + 1;
}

// CHECK-NEXT: +#pragma acc kernels loop independent copyin(table[0:size])
// CHECK-NEXT: 8 fixed
static void searched(int size) {
  int *table = malloc(sizeof(int) * size);
  for (int i = 0; i < size; i++)
    table[i] = i / 2;
#pragma acc kernels loop independent
  for (int i = 0; i < N; i++) {
    int at = i;
    while (at > Field[i] && at > 0)
      at = table[at];
    Field[i] = (float)at;
  }
  free(table);
}

int main(void) {
  static float a[N * N], b[N * N];
  for (int i = 0; i < N * N; i++)
    a[i] = Weights[i % N] = (float)(i % 7);
  relax(N, N, a, b);
  relax(0, 0, a, b);
  watched();
  called(N);
  needed();
  sliding(N, b, b + 1);
  opaque(show);
  unbounded(9, a);
  searched(N);
  double sum = 0;
  for (int i = 0; i < N * N; i++)
    sum += (a[i] + 2 * b[i] + Field[i % N]) * (float)(i % 5);
  printf("%.1f\n", sum);
}
