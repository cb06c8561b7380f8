// RUN: %acccc -fsyntax-only -DWRONG -Xclang -verify %s
// RUN: %acccc %s -o %t
// RUN: not %t 2>&1 | FileCheck --check-prefix=STEP %s
// RUN: not %t grain 2>&1 | FileCheck --check-prefix=GRAIN %s
// clang-format off
#ifdef WRONG
void wrong(int N, int *A) {
#pragma oss taskloop // expected-error {{directive 'taskloop' must be followed by a 'for' loop}}
  while (N--) {}
#pragma oss taskloop collapse(2) // expected-error {{must be followed by 2 'for' loops with nothing between them}}
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma oss taskloop collapse(2) // expected-error {{must be followed by 2 'for' loops with nothing between them}}
  for (int I = 0; I < N; ++I) {
    for (int J = 0; J < N; ++J) A[J] = 0;
    A[I] = 1;
  }
#pragma oss taskloop
  for (int I = 1; I < N; I *= 2) {} // expected-error {{must step one integer, pointer or iterator by a fixed amount}}
#pragma oss taskloop
  for (int I = 0; A[I]; ++I) {} // expected-error {{must compare its counter with a fixed bound}}
#pragma oss taskloop
  for (int I = 0; I < N; ++I) break; // expected-error {{cannot jump out of a task}}
#pragma oss taskloop
  for (int I = 0; I < N; ++I) I += A[I]; // expected-error {{the loop of 'taskloop' must not change its counter}}
#pragma oss atomic
  wrong(N, A); // expected-error {{the statement of 'atomic' must read, write or update one variable}}
}
#endif

int main(int Count, char **Arguments) {
  // GRAIN: errors.c:[[#@LINE+2]]{{.*}}the size or number of the chunks is negative
  // STEP: errors.c:[[#@LINE+1]]{{.*}}the loop's step does not lead to its bound
#pragma oss taskloop grainsize(-Count)
  for (int I = 0; I < 10; I += Count - 1)
    (void)Arguments;
}
