// A loop with output runs once, and the compiler says that it is not checked.
// RUN: %acccc --autocompare %s -o %t 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: %t | FileCheck %s --implicit-check-not=line
#include <stdio.h>

int main(void) {
#pragma acc kernels loop independent
  // BUILD: uncompared.c:[[#@LINE+1]]:{{.*}} warning: '--autocompare' does not
  for (int I = 0; I < 3; ++I)
    puts("line");
  // BUILD-SAME: check this loop: it has code that cannot run twice
  // CHECK-COUNT-3: line
}
