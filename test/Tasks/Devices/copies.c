// Each clause moves the bytes that it names, and no others.
// RUN: %acccc --ompss -ta=sim -Wall -Werror %s -o %t
// DEFINE: %{run} = env ACCCC_SIM_DEVICES=1 ACC_TIME=1 %t
// RUN: %{run} dependences 2>&1 | FileCheck %s -DUP=1100 -DDOWN=1010
// RUN: %{run} copies 2>&1 | FileCheck %s -DUP=1 -DDOWN=10
// RUN: %{run} both 2>&1 | FileCheck %s -DUP=101 -DDOWN=10
// RUN: %{run} flush 2>&1 | FileCheck %s -DUP=3000 -DDOWN=3000
// RUN: %{run} noflush 2>&1 | FileCheck %s -DUP=1000 -DDOWN=1000
// RUN: %{run} host 2>&1 | FileCheck %s -DUP=1110 -DDOWN=1120
// RUN: %{run} unregister 2>&1 | FileCheck %s -DUP=120 -DDOWN=120
// CHECK-DAG: link host -> 0: {{[0-9]+}} cop{{y|ies}}, [[UP]] bytes
// CHECK-DAG: link 0 -> host: {{[0-9]+}} cop{{y|ies}}, [[DOWN]] bytes
// CHECK-NOT: evaluated twice
#include <stdio.h>
#include <string.h>

static char one[1], ten[10], hundred[100], thousand[1000];

static char *once(char *data) {
  static int calls;
  if (calls++)
    puts("evaluated twice");
  return data;
}

// clang-format off
#pragma oss task device(cuda) inout([n]data)
static void touch(int n, char *data) {
  for (int i = 0; i < n; i++)
    data[i]++;
}

static void dependences(void) {
#pragma oss task device(cuda) in([100]once(hundred)) out(ten) concurrent(thousand) weakin(one)
  {}
}

static void copies(void) {
#pragma omp target device(cuda) copy_in(one) copy_out(ten)
#pragma omp task inout(hundred)
  {}
#pragma omp target device(cuda) no_copy_deps
#pragma omp task inout(thousand)
  {}
}

static void both(void) {
#pragma omp target device(cuda) copy_in(one) copy_deps
#pragma omp task in(hundred) out(ten)
  {}
}

static void flush(void) {
  touch(1000, thousand);
#pragma omp taskwait
  touch(1000, thousand);
#pragma omp taskwait on(thousand)
  touch(1000, thousand);
}

static void noflush(void) {
  touch(1000, thousand);
#pragma omp taskwait noflush
  touch(1000, thousand);
#pragma omp taskwait on(thousand) noflush
  touch(1000, thousand);
}

// Only the tasks that copy bring data back: `ten` twice, the others at the end.
static void host(void) {
  touch(10, ten);
  touch(100, hundred);
  touch(1000, thousand);
#pragma omp target no_copy_deps
#pragma omp task inout(thousand)
  {}
#pragma omp target copy_in(ten)
#pragma omp task inout(ten, hundred)
  {}
  touch(10, ten);
  touch(100, hundred);
  touch(1000, thousand);
}

static void unregister(void) {
#pragma omp register(ten)
  touch(10, ten);
  touch(100, hundred);
#pragma omp unregister(ten)
  touch(10, ten);
  touch(100, hundred);
}
// clang-format on

#define CASE(name) {#name, name}

int main(int argc, char **argv) {
  const struct {
    const char *name;
    void (*run)(void);
  } cases[] = {CASE(dependences), CASE(copies), CASE(both), CASE(flush),
               CASE(noflush), CASE(host), CASE(unregister)};
  for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++)
    if (argc > 1 && strcmp(argv[1], cases[i].name) == 0)
      cases[i].run();
#pragma omp taskwait
}
