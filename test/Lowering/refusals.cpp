// C++ that stays as written.
// RUN: %compare -Mneginfo %s 2>&1 | FileCheck %s

#include "Inputs/digest.h"
#include <vector>

constexpr int N = 50;
static int a[N];

struct Shape {
  virtual int sides() const { return 0; }
};
struct Triangle : Shape {
  int sides() const override { return 3; }
};

// CHECK-LABEL: refused(
static void refused(const Shape &shape, std::vector<int> &v) {
  int last = 0;
  try {
#pragma acc kernels
    {
      // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to sides
      for (int i = 0; i < N; i++)
        a[i] = shape.sides();
      // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to push_back
      for (int i = 0; i < N; i++)
        v.push_back(i);
      // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to at
      for (int i = 0; i < N; i++)
        a[i] += v.at(i);
      // CHECK: [[#@LINE+1]], Loop not vectorized/parallelized: contains call to vector
      for (int i = 0; i < N; i++)
        a[i] += std::vector<int>(3, i)[1];
      // Only the handler reads what this loop leaves in last.
      for (int i = 0; i < N; i++)
        last = a[i];
      // CHECK: [[#@LINE+2]], Loop not vectorized/parallelized: potential early exits
      // CHECK-NEXT: throw at line [[#@LINE+3]]
      for (int i = 0; i < N; i++)
        if (++a[i] > 40)
          throw i;
      last = 0;
    }
  } catch (int where) {
    printf("%d %d\n", where, last);
  }
}

int main() {
  std::vector<int> v;
  refused(Triangle(), v);
  SHOW(a);
}
