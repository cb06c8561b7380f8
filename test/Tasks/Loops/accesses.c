// What a chunk accesses: few runs, and no byte that its iterations leave alone.
// RUN: %acccc -w %s -o %t
// RUN: %t | FileCheck --match-full-lines %s
// clang-format off
#include "../Inline/Inputs/accesses.h"

static int Cells[1000][10];
static int *const Flat = Cells[0];
static const int Order[] = {6, 5, 7, 40, 50, 60};

int main(void) {
  origin = Cells;
  // CHECK: inout Flat[I + 1] at 4: 2400
  // CHECK-NEXT: inout Flat[I + 1] at 2404: 1600
#pragma oss taskloop inout(Flat[I + 1]) grainsize(600)
  for (int I = 0; I < 1000; ++I) {}
  // CHECK-NEXT: in Cells[I][3] at 12 [0;100]x40 [0;4]x1
#pragma oss taskloop in(Cells[I][3]) num_tasks(1)
  for (int I = 99; I >= 0; --I) {}
  // CHECK-NEXT: out Cells[I][0;10] at 0: 160
  // CHECK-NEXT: out Cells[I][0;10] at 160: 120
#pragma oss taskloop out(Cells[I][0;10]) num_tasks(2)
  for (int I = 0; I < 7; ++I) {}
  // CHECK-NEXT: in Flat[I;2] at 0 [0;3]x20 [0;8]x1
#pragma oss taskloop in(Flat[I;2]) num_tasks(1)
  for (int I = 0; I < 11; I += 5) {}
  // CHECK-NEXT: in Flat[I * I] at 0: 8
  // CHECK-NEXT: in Flat[I * I] at 16 [0;2]x20 [0;4]x1
#pragma oss taskloop in(Flat[I * I]) num_tasks(1)
  for (int I = 0; I < 4; ++I) {}
  // CHECK-NEXT: in Flat[Order[I]] at 20: 12
  // CHECK-NEXT: in Flat[Order[I]] at 160 [0;3]x40 [0;4]x1
#pragma oss taskloop in(Flat[Order[I]]) num_tasks(1)
  for (int I = 0; I < 6; ++I) {}
  // CHECK-NEXT: inout Cells[I][J] at 0: 16
  // CHECK-NEXT: inout Cells[I][J] at 40: 4
  // CHECK-NEXT: inout Cells[I][J] at 44: 12
#pragma oss taskloop inout(Cells[I][J]) collapse(2) grainsize(5)
  for (int I = 0; I < 2; ++I)
    for (int J = 0; J < 4; ++J) {}
}
