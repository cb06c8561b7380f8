// A member of an array's element goes by the array's name, however deep it is.
// RUN: %compare -ta=sim %s
// RUN: %acccc -ta=sim -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not='implicit copy'
#include <stdio.h>

enum { N = 100 };

struct Node {
  struct {
    double x, y;
  } velocity;
  struct {
    double *samples;
  } history;
};

// CHECK: Generating copyin(in[:n])
static void declared(int n, const struct Node *in, struct Node *out) {
#pragma acc data copyin(in[0 : n]) copy(out[0 : n])
#pragma acc kernels
  for (int i = 0; i < n; i++)
    out[i].velocity.x = in[i > 0 ? i - 1 : 0].velocity.y;
}

// CHECK: Generating implicit copy(out[:n])
static void inferred(int n, struct Node *out) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    out[i].velocity.y += out[i].velocity.x;
}

// CHECK: Generating implicit copyin({{.*}}samples[bounds found at run time]
static double behind_pointers(int n, struct Node *nodes) {
  double sum = 0;
#pragma acc data copyin(nodes[0 : n])
#pragma acc kernels
  for (int i = 0; i < n; i++)
    sum += nodes[i].history.samples[i % 3];
  return sum;
}

int main(void) {
  static struct Node in[N], out[N];
  static double samples[N + 2];
  for (int i = 0; i < N; i++) {
    samples[i] = in[i].velocity.y = i;
    in[i].history.samples = samples + i;
  }
  declared(N, in, out);
  inferred(N, out);
  printf("%g %g\n", out[N - 1].velocity.y, behind_pointers(N, in));
  return 0;
}
