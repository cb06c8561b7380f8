// Regions in headers: guarded, included several times, and given by -include.
// DEFINE: %{flags} = -include %S/Inputs/forced.h
// RUN: %compare %{flags} %s
// RUN: %acccc --ignore-cost %{flags} %s -o %t
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t 2>&1 >/dev/null | FileCheck %s

// What --emit writes needs none of those headers.
// RUN: rm -rf %t.emit && %acccc --ignore-cost --emit=%t.emit %{flags} %s
// RUN: %clang %t.emit/headers.acccc.c %emitted-flags -o %t.emitted
// RUN: diff <(%t) <(%t.emitted)
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t.emitted 2>&1 >/dev/null | FileCheck %s

// A precompiled header does not hide its regions.
// RUN: %acccc -x c-header %S/Inputs/forced.h -o %t.pch
// RUN: %acccc --ignore-cost -include-pch %t.pch %s -o %t.precompiled
// RUN: env ACC_NOTIFY=1 ACC_NUM_CORES=2 %t.precompiled 2>&1 >/dev/null | FileCheck %s

#include "Inputs/once.h"

#include "Inputs/../Inputs/once.h"
#include "Inputs/guarded.h"

#define TYPE int
#define NAME fillWhole
#define WITH_REGION 1
#include "Inputs/typed.h"

#define TYPE long
#define NAME fillPlain
#define WITH_REGION 0
#include "Inputs/typed.h"

#define TYPE double
#define NAME fillReal
#define WITH_REGION 1
#include "Inputs/typed.h"

int main(void) {
  int Whole[10];
  long Plain[10];
  double Real[10];
  // CHECK-COUNT-2: typed.h line=6 threads=2
  printf("%d\n", fillWhole(Whole, 10));
  printf("%ld\n", fillPlain(Plain, 10));
  printf("%g\n", fillReal(Real, 10));
  twice(Whole, 10);  // CHECK-NEXT: once.h line=6 threads=2
  bump(Whole, 10);   // CHECK-NEXT: guarded.h line=7 threads=2
  negate(Whole, 10); // CHECK-NEXT: forced.h line=3 threads=2
#pragma acc region
  for (int I = 0; I < 10; ++I) // CHECK-NEXT: headers.c line=[[#@LINE]]
#include "Inputs/body.h"
    printf("%s:%d %d\n", __FILE__, __LINE__, Whole[9]);
}
