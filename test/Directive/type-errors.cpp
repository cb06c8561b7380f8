// A template's clauses are checked for each instantiation, and each error is
// reported once.
// RUN: %accccxx -fsyntax-only -Xclang -verify %s
// clang-format off

template <class T, int Width> void fill(float *a, T n) {
  // expected-error@+2 {{expected an integer, not 'double'}}
  // expected-error@+1 {{expected a number from 1 to}}
#pragma acc kernels loop copy(a[0:n]) vector(Width)
  for (int i = 0; i < 8; i++) a[i] = 0;
}

template <class T> void neverUsed(T *a) {
#pragma acc kernels loop // expected-error {{must be followed by a loop}}
  a[0] = 0;
}

void use(float *a) {
  fill<int, 4>(a, 8);
  fill<double, 4>(a, 8);
  fill<double, 8>(a, 8);
  fill<int, -1>(a, 8);
}
