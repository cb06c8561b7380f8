// An assertion that the compiler can disprove gets a warning, with no -Minfo.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -w -c %s -o %t.o 2>&1 | count 0
// clang-format off

void asserted(int n, float *a) {
#pragma acc region for parallel
  for (int i = 1; i < n; i++) // expected-warning {{loop marked 'parallel' carries a dependence of 'a}}
    a[i] = a[i - 1] * a[i - 1];
#pragma acc kernels loop independent
  for (int i = 1; i < n; i++) // expected-warning {{loop marked 'independent' carries a dependence of 'a}}
    a[i] = a[i - 1] * a[i - 1];
}
