// Clause expressions are checked in the scope where they stand.
// RUN: %acccc -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off

struct Pair { int First, Second; };
float Table[100];

void operands(int n, float x, float *a, struct Pair p) {
#pragma acc region copy(b) // expected-error {{use of undeclared identifier 'b'}}
  {}
#pragma acc region copy(p.Third) // expected-error {{no member named 'Third'}}
  {}
#pragma acc region if(n +) // expected-error {{expected expression}}
  {}
#pragma acc region copy(n + 1) // expected-error {{expected a variable, a member or an array section}}
  {}
#pragma acc region if(p) // expected-error {{a condition cannot have type 'struct Pair'}}
  {}
#pragma acc region copy(a[0:x]) // expected-error {{expected an integer, not 'float'}}
  {}
#pragma acc kernels loop collapse(n) // expected-error {{expected a constant}}
  for (int i = 0; i < n; i++) {}
#pragma acc region for vector(0) // expected-error {{expected a number from 1 to}}
  for (int i = 0; i < n; i++) {}
#pragma acc update device(q) // expected-error {{use of undeclared identifier 'q'}}
}

void sections(int n, float *a, float sized[10]) {
#pragma acc region copy(n[0:4]) // expected-error {{a section needs an array or a pointer, not 'int'}}
  {}
#pragma acc region copy(a[0:4][0:4]) // expected-error {{a section needs an array or a pointer, not 'float'}}
  {}
#pragma acc region copy(a[1:]) // expected-error {{the section of 'a' needs an upper bound}}
  {}
#pragma acc region copy(a[5:2]) // expected-error {{the section ends before it starts}}
  {}
#pragma acc kernels copy(a[5:2], sized[:], Table[0:100])
  {}
#pragma acc region copy(Table[0:100]) // expected-warning {{outside its 100 elements, since its second bound is the last index}}
  {}
#pragma acc data region present_or_copy(Table[0:100])
  {}
}

void reductions(int n, const int fixed, float x, float *a) {
#pragma acc kernels loop reduction(+:fixed) // expected-error {{the reduction variable 'fixed' is const}}
  for (int i = 0; i < n; i++) {}
#pragma acc kernels loop reduction(|:x) // expected-error {{the reduction operator '|' does not apply to 'float'}}
  for (int i = 0; i < n; i++) {}
#pragma acc kernels loop reduction(+:a) // expected-error {{does not apply to 'float *'}}
  for (int i = 0; i < n; i++) {}
}
