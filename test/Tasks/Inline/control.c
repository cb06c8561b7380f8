// The clauses and directives that say when a task runs.
// RUN: %acccc -Wno-openacc %s -o %t
// RUN: env ACC_NUM_CORES=1 %t | FileCheck --match-full-lines %s
// RUN: env ACC_NUM_CORES=4 %t | FileCheck --match-full-lines %s
// RUN: env ACC_NUM_CORES=4 %t early | FileCheck --match-full-lines %s
// clang-format off
#include <acccc/tasks.h>
#include <stdio.h>

#pragma oss assert("version.dependencies==regions")

static void note(int *log, int digit) { *log = (*log * 10) + digit; }

static void undeferred(void) {
  int log = 0, in_final = 0;
#pragma oss task inout(log) tied
  note(&log, 1);
#pragma oss task inout(log) if(0)
  note(&log, 2);
  printf("if %d\n", log);
  // CHECK: if 12
#pragma oss task final(log > 0) out(in_final)
  {
#pragma oss task shared(in_final)
    in_final = acccc_in_final();
    in_final *= 5;
  }
#pragma oss taskwait on(in_final)
  printf("final %d\n", in_final);
  // CHECK-NEXT: final 5
}

static void readiness(void) {
  int log = 0;
  for (int i = 1; i < 4; ++i) {
#pragma oss task inout(log) onready(note(&log, i)) priority(-i) label(step)
    note(&log, 0);
  }
#pragma oss taskwait noflush
  printf("onready %d\n", log);
  // CHECK-NEXT: onready 102030
}

static void releases(void) {
  int log = 0, other = 0;
#pragma oss task inout(log, other)
  {
    note(&log, 1);
#pragma oss release inout(log)
    note(&other, 1);
  }
#pragma oss task weakinout(log) wait
  {
#pragma oss task inout(log)
    note(&log, 2);
  }
#pragma oss taskiter unroll(2)
  for (int i = 3; i < 5; ++i) {
#pragma oss task inout(log) in(other)
    note(&log, i * other);
  }
#pragma oss taskwait
  printf("release %d\n", log);
  // CHECK-NEXT: release 1234
}

int main(int argc, char **argv) {
  int last[100] = {0};
  (void)argv;
  undeferred();
  readiness();
  releases();
  for (int i = 1; i < 100; ++i) {
#pragma oss task in(last[i - 1]) out(last[i])
    last[i] = last[i - 1] + i;
  }
#pragma oss task in(last[99])
  printf("main %d\n", last[99]);
  // CHECK-NEXT: main 4950
  if (argc > 1)
    return 0;
  else
    (void)0;
}
