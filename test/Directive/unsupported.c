// A directive that acccc leaves out gets a warning, and the program is right.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %compare -w %s
// RUN: %acccc -Wno-openacc -Werror -c %s -o %t.o
// RUN: not %acccc -Werror -c %s -o %t.o
// clang-format off
#include <stdio.h>

enum { N = 100000 };
static int Order[N];

int main(void) {
#pragma acc loop independent // expected-warning {{'loop' is ignored: the loop is in no region}}
  for (int i = 1; i < N; i++) Order[i] = Order[i - 1] % 7 + 1;
#pragma acc compare(Order) // expected-warning {{'compare' is ignored: acccc does not support this directive}}
  printf("%d\n", Order[N - 1]);
}
