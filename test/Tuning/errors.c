// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: not %acccc -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %acccc -fsyntax-only -Xclang -verify=names -DNAMES %s
#define min(x, y) ((x) < (y) ? (x) : (y))

void f(int n, float *a, float *unused) {
#ifndef NAMES
  // CHECK: errors.c:[[#@LINE+3]]:16: error: unknown clause 'alinged'; did you mean 'aligned'?
  // CHECK-NEXT: vector alinged
  // CHECK-NEXT: ^
#pragma vector alinged             // expected-error {{unknown clause}}
#pragma vector                     // expected-error {{expected a clause}}
#pragma vector assert              // expected-error {{'assert' must follow 'always'}}
#pragma vector nontemporal()       // expected-error {{expected the name of a variable}}
#pragma vector nontemporal(a       // expected-error {{expected ')'}}
#pragma ivdep now                  // expected-error {{unexpected 'now'}}
#pragma simd vectorlength(3)       // expected-error {{must be a power of two}}
#pragma simd reduction(/ : n)      // expected-error {{unknown reduction operator '/'}}
#pragma simd linear(n:)            // expected-error {{expected a step}}
#pragma prefetch a : 9             // expected-error {{a prefetch hint must be from 0 to 7}}
#pragma prefetch a : 0 : -1        // expected-error {{a prefetch distance must be from 0}}
#pragma prefetch a : 0 : n         // expected-error {{'n' is not an integer constant}}
#pragma prefetch a : 0 : 1 / 0     // expected-error {{no value in range}}
#pragma noprefetch a : 0           // expected-error {{unexpected ':'}}
#pragma loop_count                 // expected-error {{expected '('}}
#pragma loop_count(2.5)            // expected-error {{expected an integer constant}}
#pragma loop_count min(9) max(3)   // expected-error {{in the order min, avg, max}}
#pragma loop_count avg(9), avg = 3 // expected-error {{given twice}}
#else
#pragma prefetch missing      // names-error {{use of undeclared identifier 'missing'}}
#pragma vector nontemporal(n) // names-error {{'n' is not an array or a pointer}}
#pragma simd private(absent)  // names-error {{use of undeclared identifier 'absent'}}
#pragma loop_count min(1) max = 8
#endif
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
