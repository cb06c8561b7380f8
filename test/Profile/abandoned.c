// A region that longjmp leaves has no time. One that exit leaves has.
// RUN: %acccc %s -o %t
// RUN: env ACCCC_PROFILE=%t.json %t && %show %t.json | FileCheck %s --match-full-lines
// RUN: env ACCCC_PROFILE=%t.json %t exit && %show %t.json | FileCheck %s --match-full-lines --check-prefixes=CHECK,EXIT

#include <setjmp.h>
#include <stdlib.h>

static jmp_buf Back;

__attribute__((noinline)) static void jumpAt(int Step) {
  if (Step == 3)
    longjmp(Back, 1); // NOLINT(modernize-avoid-setjmp-longjmp): under test.
}

__attribute__((noinline)) static void jumps(void) {
// CHECK: region abandoned.c:[[#@LINE+1]] host jumps calls=4 untimed
#pragma acc region
  for (int I = 0; I < 9; I++)
    jumpAt(I);
}

__attribute__((noinline)) static void attempt(void) {
  if (!setjmp(Back)) // NOLINT(modernize-avoid-setjmp-longjmp): under test.
    jumps();
}

__attribute__((noinline)) static void around(void) {
// CHECK: region abandoned.c:[[#@LINE+1]] host around calls=1
#pragma acc region
  for (int I = 0; I < 2; I++)
    attempt();
}

__attribute__((noinline)) static void exits(void) {
// EXIT: region abandoned.c:[[#@LINE+1]] host exits calls=1
#pragma acc region
  for (int I = 0; I < 9; I++)
    if (I == 3)
      exit(0);
}

int main(int Count, char **Words) {
  (void)Words;
  attempt();
  around();
  attempt();
  if (Count > 1)
    exits();
  return 0;
}
