// The data directives of the PGI Accelerator model.
// RUN: %compare -ta=sim --ignore-cost %s
// RUN: %acccc -ta=sim --ignore-cost -Minfo %s -o %t 2>&1 | FileCheck %s --check-prefix=SAID
// RUN: %moves %t | FileCheck %s --match-full-lines
#include "Inputs/arrays.h"

// CHECK: clauses: in x 400, in c 400, out b 400, out c 400
// SAID-LABEL: {{^}}clauses:
// SAID-NEXT: [[#@LINE+7]], Generating copyin(x[0:n - 1])
// SAID-NEXT: Generating copyout(b[0:99])
// SAID-NEXT: Generating copy(c[0:99])
// SAID-NEXT: Generating local(t[0:99])
// SAID-NEXT: copyin(n) moves nothing: scalars live on the host
static void clauses(const int *x, int n) {
  int t[N];
#pragma acc region copyin(x[0 : n - 1]) copyout(b) copy(c) local(t) copyin(n)
  {
    EACH t[i] = x[i] + n;
    EACH b[i] = t[N - 1 - i], c[i] += t[i];
  }
}

// CHECK-NEXT: resident: in a 400, out a 400
static void resident(void) {
#pragma acc device data(a)
  for (int step = 0; step < 10; step++) {
#pragma acc region
    EACH a[i] += step;
  }
}

// CHECK-NEXT: updates: in a 400, out a 40, in a[10] 4, out a 400, in a 400, out a 400
static void updates(void) {
#pragma acc data region local(a)
  {
#pragma acc updatein(a)
#pragma acc region
    EACH a[i] *= 2;
#pragma acc update host(a[10 : 19])
    a[10] += a[19];
#pragma acc update device(a[10])
#pragma acc region updateout(a)
    EACH a[i] += 1;
    a[0] = a[99];
#pragma acc region update device(a) update out(a)
    EACH a[i] += 3;
  }
}

static void reflecting(int n, int x[n]) {
  const int count = n;
  n = 0;
#pragma acc reflected(x)
#pragma acc region
  for (int i = n; i < count; i++)
    x[i] += 5;
}

// CHECK-NEXT: declaratives: in a 400, in b 400, out c 400, out b 400
static void declaratives(void) {
#pragma acc copyin(a)
#pragma acc copy(b)
#pragma acc mirror(c)
  reflecting(N, b);
#pragma acc region
  EACH c[i] = a[i] + b[i];
#pragma acc update host(c)
}

// CHECK-NEXT: cut: in a 400, out a 400
// SAID-LABEL: {{^}}cut:
// SAID-NEXT: Generating copy(a[0:99])
static void cut(void) {
#pragma acc data region copy(a[0 : N])
#pragma acc region
  EACH a[i]++;
}

// The element past the end is on a page that cannot be read.
// CHECK-NEXT: too_long: in x 400, out x 400, in x 400, out x 400
#include <sys/mman.h>
static void too_long(int n) {
  const size_t page = 65536;
  char *start = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start + page, page, PROT_NONE);
  int *x = (int *)(start + page) - n;
#pragma acc region copy(x[0 : n])
  for (int i = 0; i < n; i++)
    x[i] += i;
#pragma acc data region copy(x[0 : n])
#pragma acc region
  for (int i = 0; i < n; i++)
    x[i] *= 2;
  a[0] = (int)digest(x, n);
}

// CHECK-NEXT: just_right: in x 400, out x 400
static void just_right(int *x, int last) {
#pragma acc region copy(x[0 : last])
  for (int i = 0; i <= last; i++)
    x[i] += i + 1;
}

// CHECK-NOT: {{.}}
int main(void) {
  RUN(clauses(a, N));
  RUN(resident());
  RUN(updates());
  RUN(declaratives());
  RUN(cut());
  RUN(too_long(N));
  RUN(just_right(a, N - 1));
}
