// A refusal shows its references, their distance and two iterations.
// RUN: %acccc -Mneginfo -ta=host -c %s -o %t.o 2>&1 | FileCheck %s
// clang-format off

struct Cell { float Mass, Speed; };
float Grid[100][100];

// CHECK-LABEL: plain:
// CHECK-NEXT: Loop carried dependence of a-> prevents parallelization
// CHECK-NEXT: a[i] at line [[#@LINE+8]] conflicts with a[i - 1] at line [[#@LINE+8]]
// CHECK-NEXT: {{^ +}}Distance: 1 iteration of i
// CHECK-NEXT: {{^ +}}Iteration i = 1 writes a[1], and iteration i = 2 reads it{{$}}
// CHECK-NEXT: Loop carried backward dependence of a-> prevents vectorization
// CHECK-NOT: conflicts
void plain(int n, float *a) {
#pragma acc kernels
  for (int i = 1; i < n; i++)
    a[i] = 2 * a[i - 1] + 1;
}

// CHECK-LABEL: falling:
// CHECK: Distance: 2 iterations of i
// CHECK-NEXT: Iteration i = 90 reads c[84].Mass, and iteration i = 84 writes it{{$}}
void falling(struct Cell *c) {
#pragma acc kernels
  for (int i = 90; i > 6; i -= 3)
    c[i].Mass = c[i - 6].Mass;
}

// CHECK-LABEL: nest:
// CHECK: Distance: (1, -1) iterations of (i, j)
// CHECK-NEXT: Iteration (i, j) = (1, 1) writes Grid[1][1], and iteration (i, j) = (2, 0) reads it{{$}}
void nest(int n) {
#pragma acc kernels
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n - 1; j++)
      Grid[i][j] = Grid[i - 1][j + 1];
}

// CHECK-LABEL: inner:
// CHECK: Iteration j = 1 writes v[5][1], and iteration j = 2 reads it, when i = 5{{$}}
void inner(int n, float v[n][n]) {
#pragma acc kernels
  for (int i = 5; i < n; i += 2)
    for (int j = 1; j < n; j++)
      v[i][j] = 2 * v[i][j - 1] + 1;
}

// CHECK-LABEL: mirrored:
// CHECK: Distance: varies from 1 iteration of i upwards
// CHECK-NEXT: when n = 2
void mirrored(int n, float *a) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i];
}

// CHECK-LABEL: symbolic:
// CHECK: Distance: k iterations of i
// CHECK-NEXT: Iteration i = 0 writes a[1], and iteration i = 1 reads it, when k = 1{{$}}
void symbolic(int k, float *a) {
#pragma acc kernels
  for (int i = 0; i < 2 * k; i++)
    a[i + k] = a[i];
}

// What the data decides is no fact.
// CHECK-LABEL: tested:
// CHECK: may conflict with
// CHECK-NEXT: Distance: 1 iteration of i
// CHECK-NEXT: Iterations i = 1 and i = 2 collide if the first writes a[1] and the second reads it{{$}}
// CHECK-NOT: Fix
void tested(int n, float *a) {
#pragma acc kernels
  for (int i = 1; i < n; i++)
    if (a[i] > 0)
      a[i] = a[i - 1];
}

// CHECK-LABEL: chased:
// CHECK: may conflict with
// CHECK-NEXT: Distance: unknown at compile time
// CHECK-NEXT: Iterations i = 0 and i = 1 collide if {{.*}} in the first is where {{.*}} is in the second
void chased(int n, int *next) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    next[i] = next[next[i]];
}

// CHECK-LABEL: pointer:
// CHECK: Distance: 1 iteration{{$}}
// CHECK-NEXT: Iteration number 1 writes *p, and iteration number 2 reads it as p[-1]
void pointer(float *p, const float *end) {
#pragma acc kernels
  for (; p < end; p++)
    *p = 2 * p[-1] + 1;
}

// CHECK-LABEL: scalar:
// CHECK-NEXT: Loop carried scalar dependence for last
// CHECK-NEXT: last at line [[#@LINE+8]] conflicts with last at line [[#@LINE+7]]
// CHECK-NEXT: Distance: 1 iteration of i
// CHECK-NEXT: Iteration i = 4 writes last, and iteration i = 6 reads it{{$}}
void scalar(int n, float *a) {
  float last = 0;
#pragma acc kernels
  for (int i = 4; i < n; i += 2) {
    a[i] += last;
    last = a[i] * a[i];
  }
}
