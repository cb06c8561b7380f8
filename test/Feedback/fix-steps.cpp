// Time loops in C++: containers that are swapped, and a loop inside a region.
// RUN: %fixes -ta=sim %s | FileCheck %s
// clang-format off
#include <cstdio>
#include <vector>

// CHECK: + #pragma acc data copy(v[0:v.size()], u[0:u.size()])
// CHECK: + #pragma acc update host(u[0:u.size()]){{$}}
static void swapped(int n) {
  std::vector<double> u(n, 1), v(n, 2);
  for (int step = 0; step < 5; step++) {
#pragma acc parallel loop
    for (int i = 1; i < n - 1; i++)
      v[i] = u[i - 1] + u[i + 1];
    u.swap(v);
    if (step == 3) {
      std::printf("%g\n", u[2]);
    }
  }
  std::printf("%g %g\n", u[5], v[4]);
}

// CHECK-NEXT: +#pragma acc data copy(u[0:n])
// CHECK-NEXT: 2 fixed
static void printing(int n) {
  double *u = new double[n]();
#pragma acc kernels
  for (int step = 0; step < 4; step++) {
    for (int i = 0; i < n; i++)
      u[i] = 2 * u[i] + i;
    std::printf("%d\n", step);
  }
  std::printf("%g\n", u[5]);
  delete[] u;
}

int main() {
  swapped(50);
  printing(60);
}
