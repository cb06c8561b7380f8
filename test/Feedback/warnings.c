// An assertion that the compiler can disprove gets a warning, with no -Minfo.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %acccc -w -c %s -o %t.o 2>&1 | count 0
// RUN: %fixes %s
// clang-format off

void asserted(int n, float *a) {
  // expected-note@+4 {{a[i] at line 13 conflicts with a[i - 1] at line 13}}
  // expected-note@+3 {{Distance: 1 iteration of i}}
  // expected-note@+2 {{Iteration i = 1 writes a[1], and iteration i = 2 reads it}}
#pragma acc region for parallel
  for (int i = 1; i < n; i++) // expected-warning {{loop marked 'parallel' carries a dependence of 'a}}
    a[i] = a[i - 1] * a[i - 1];
  // expected-note@+2 3 {{}}
#pragma acc kernels loop independent
  for (int i = 1; i < n; i++) // expected-warning {{loop marked 'independent' carries a dependence of 'a}}
    a[i] = a[i - 1] * a[i - 1];
}
