// The clauses, qualifiers and bounds that unlock a loop.
// RUN: %fixes -Kieee %s | FileCheck --strict-whitespace %s
// RUN: %acccc -Kieee -Minfo -fsyntax-only %s 2>&1 | FileCheck --check-prefix=TEXT %s
// clang-format off
#include <stdio.h>
#include <string.h>

enum { N = 300, M = 40 };
static int Next[2 * N], Keep[M], Slots[N + 1];
static float A[N], B[N], Rows[N][M], Scratch[M];
static char Word[N];

// TEXT: Fix: if no iteration uses what another writes, add '#pragma acc loop independent'
// CHECK: {{^}}+    #pragma acc loop independent{{$}}
static void chase(int n, int *next) {
#pragma acc kernels
  if (n > 0)
    for (int i = 0; i < n; i++)
      next[i] = next[next[i]];
}

// CHECK-NEXT: {{^}}+    unroll(2) independent /* a comment */{{$}}
static void continued(int n, int *next) {
#pragma acc region for \
    unroll(2) /* a comment */
  for (int i = 0; i < n; i++)
    next[i] = next[next[i]];
}

// CHECK-NEXT: {{^}}+  _Pragma("acc kernels loop independent"){{$}}
static void quoted(int n, int *next) {
  _Pragma("acc kernels loop")
  for (int i = 0; i < n; i++)
    next[i] = next[next[i]];
}

// CHECK-NEXT: {{^}}+#pragma acc parallel loop independent gang{{$}}
static void automatic(int n, int *next) {
#pragma acc parallel loop auto gang
  for (int i = 0; i < n; i++)
    next[i] = next[next[i]];
}

// A macro's text gets the advice, but no edit.
// TEXT-LABEL: hidden:
// TEXT: Fix: if no iteration
#define FOR_EACH(i, n) for (int i = 0; i < (n); i++)
static void hidden(int n, int *next) {
#pragma acc kernels
  FOR_EACH(i, n) next[i] = next[next[i]];
}

// TEXT: Fix: if each iteration writes all that it reads of t, and nothing reads t afterwards, add '#pragma acc for private(t[0:m-1])'
// CHECK-NEXT: {{^}}+  #pragma acc for private(t[0:m-1]){{$}}
static void scratch(int m, float *restrict t) {
#pragma acc region
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < m; j++)
      if (Keep[j])
        t[j] = Rows[i][j] + 1;
    for (int j = 0; j < m; j++)
      if (Keep[j])
        Rows[i][j] = t[j] * t[j];
  }
}

// Two clauses make one edit.
// TEXT: Fix: if s may round differently and each iteration assigns t before it reads it, add 'reduction(+:s) private(t)'
// CHECK-NEXT: {{^}}+#pragma acc kernels loop reduction(+:s) private(t) device_type(nvidia) vector(64){{$}}
static float total(void) {
  float s = 0, t = 0;
#pragma acc kernels loop device_type(nvidia) vector(64)
  for (int i = 0; i < N; i++) {
    s += A[i];
    if (A[i] > 2)
      t = A[i] - 1;
    if (A[i] > 3)
      B[i] = t;
  }
  return s;
}

// TEXT: Fix: if the arrays never overlap, add 'restrict' to from, to
// CHECK-NEXT: {{^}}+static void shift(int n, float to[restrict n], const float *restrict from) {{{$}}
static void shift(int n, float to[n], const float *from) {
#pragma acc kernels
  for (int i = 1; i < n; i++)
    to[i] += from[i - 1];
}

// Its caller shows that they do overlap.
// TEXT-NOT: restrict
static void smear(int n, float *to, const float *from) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    to[i] = from[i];
}

// No qualifier of its own reaches what a member points to.
struct Table { const float *Values; };
void lookUp(int n, float *to, const struct Table *table) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    to[i] += table->Values[i];
}

// TEXT: Fix: if evaluating strlen(s) once is enough, write 'const unsigned long i_end = strlen(s);' before the loop, and count to i_end
// CHECK-NEXT: {{^}}+const unsigned long i_end = strlen(s);{{$}}
// CHECK-NEXT: {{^}}+  for (size_t i = 0; i < i_end; i++){{$}}
static void capitals(char *s) {
#pragma acc kernels loop
  for (size_t i = 0; i < strlen(s); i++)
    s[i] &= ~32;
}

// CHECK-NEXT: {{^}}+    {{{$}}
// CHECK-NEXT: {{^}}+    const int i_end2 = slots[N];{{$}}
// CHECK-NEXT: {{^}}+    for (int i = 0; i < i_end2; i++){{$}}
// CHECK-NEXT: {{^}}+    }{{$}}
static void clear(int *slots) {
#pragma acc kernels
  if (slots)
    for (int i = 0; i < slots[N]; i++)
      slots[slots[i]] += 0;
}

// CHECK-NEXT: {{^}}+#pragma acc region for vector(4){{$}}
// CHECK-NEXT: {{^}}+#pragma acc parallel loop auto{{$}}
static void asserted(void) {
#pragma acc region for parallel, vector(4)
  for (int i = 1; i < N; i++)
    Slots[i] = (Slots[i - 1] * 3 + 1) % 7;
#pragma acc parallel loop
  for (int i = 1; i < N; i++)
    Slots[i] += Slots[i - 1] * 2 % 5;
}

// CHECK-NEXT: {{^}}+#pragma acc serial copy(last){{$}}
static int lost(void) {
  int last = 0;
#pragma acc serial
  last = Slots[N - 1];
  return last;
}
// CHECK-NEXT: 12 fixed

static void link(void (*walk)(int, int *)) {
  for (int i = 0; i < 2 * N; i++)
    Next[i] = i < N ? N + i * 7 % N : i;
  walk(N, Next);
  printf("%d %d\n", Next[1], Next[N - 1]);
}

int main(void) {
  link(chase), link(continued), link(quoted), link(automatic), link(hidden);
  for (int i = 0; i < N; i++) {
    A[i] = (float)(i % 6);
    Keep[i % M] = i % 3;
    Rows[i][i % M] = (float)(i % 5);
    Word[i] = (char)(i < N - 1 ? 'a' + i % 26 : 0);
  }
  scratch(M, Scratch);
  printf("%g\n", total());
  shift(N, B, A);
  smear(N - 1, A + 1, A);
  capitals(Word);
  Slots[N] = N;
  clear(Slots);
  asserted();
  double sum = 0;
  for (int i = 0; i < N; i++)
    sum += (A[i] + B[i] + Rows[i][i % M] + (float)Slots[i]) * (float)(i % 4);
  printf("%s %g %d\n", Word, sum, lost());
}
