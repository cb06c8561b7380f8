// A directive that acccc leaves out gets a warning, and the program is right.
// RUN: %acccc -fsyntax-only -Xclang -verify %s
// RUN: %compare -w %s
// RUN: %acccc -w --ignore-cost %s -o %t
// RUN: env ACC_NUM_CORES=4 ACC_NOTIFY=1 %t 2>&1 | FileCheck --implicit-check-not=launch %s
// RUN: %acccc -Wno-openacc -Werror -c %s -o %t.o
// RUN: not %acccc -Werror -c %s -o %t.o
// clang-format off
#include <stdio.h>

enum { N = 100000 };
static int Next, Order[N];

#pragma acc routine seq // expected-warning {{'routine' is ignored}}
static int take(void) {
  int Slot;
#pragma acc atomic capture // expected-warning {{'atomic' is ignored}}
  Slot = Next++;
  return Slot;
}
#pragma acc routine(take) bind("take") nohost // expected-warning {{'routine' is ignored}}

int main(void) {
  int Slot = 0;
  long Sum = 0;

#pragma acc parallel num_gangs(4) private(Slot) // expected-warning {{'parallel' is ignored: acccc does not support this directive, and its code runs sequentially}}
#pragma acc loop independent
  for (int i = 0; i < N; i++) Order[i] = Slot += 2;
#pragma acc serial loop reduction(+:Sum) // expected-warning {{'serial loop' is ignored}}
  for (int i = 0; i < N; i++) Sum += Order[i];
#pragma acc scalar region // expected-warning {{'scalar region' is ignored}}
  Sum++;
#pragma acc host_data use_device(Order) // expected-warning {{'host_data' is ignored}}
  Sum++;
#pragma acc loop independent // expected-warning {{'loop' is ignored: the loop is in no region}}
  for (int i = 1; i < N; i++) Order[i] = Order[i - 1] % 7 + 1;

#pragma acc kernels loop independent // expected-warning {{'independent' is ignored: the loop may rely on an 'atomic' directive}}
  for (int i = 0; i < N; i++) {
#pragma acc atomic capture // expected-warning {{'atomic' is ignored}}
    Slot = Next++;
    Order[Slot % 5] = i;
  }
#pragma acc region for parallel // expected-warning {{'parallel' is ignored: the loop may rely on an 'atomic' directive}}
  for (int i = 0; i < N; i++) Order[take() % 5] = i;

  // CHECK: 10000100002 200000 99995
  printf("%ld %d %d\n", Sum, Next, Order[0]);
}
