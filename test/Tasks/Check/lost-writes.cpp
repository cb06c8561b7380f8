// A write to a copy that no clause asked for.
// RUN: %acccc++ -fsyntax-only -Xclang -verify %s
// RUN: %fixes %s
// clang-format off
#include <array>

int lost(int n) {
  int x = 0, a[8] = {};
  std::array<int, 8> b = {};
#pragma oss task // expected-warning {{the task changes only its own copy of 'x'}}
  x = n;
#pragma oss taskloop // expected-warning {{copy of 'a'}}
  for (int i = 0; i < 8; i++) a[i] = i;
#pragma oss task // expected-warning {{copy of 'b'}}
  b[1]++;
#pragma oss taskwait
  return x + a[1] + b[1];
}

int kept(int n, int *p) {
  int x = 0, y = 0, j = 0, scratch[4];
  for (int k = 0; k < n; k++) {
#pragma oss task
    {
      for (j = 0; j < 4; j++) scratch[j] = k + j;
      p[k] = scratch[k % 4];
    }
  }
#pragma oss task shared(x) firstprivate(y)
  x = ++y;
#pragma oss taskwait
  for (j = 0; j < n; j++) x += p[j];
  return x + y;
}
