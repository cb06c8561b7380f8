// A missing `update` is found in both directions.
// RUN: %acccc -acc -ta=sim --autocompare %s -o %t
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefix=SELF
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefix=PART
// RUN: not %t 4 2>&1 | FileCheck %s --check-prefix=COPYIN
// RUN: not %t 5 2>&1 | FileCheck %s --check-prefix=CREATE
// RUN: not %t 6 2>&1 | FileCheck %s --check-prefix=AGAIN
// RUN: not %t 7 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: %t 0 2>&1 | FileCheck %s --check-prefix=RIGHT --implicit-check-not=acccc
//
// The flag repairs nothing.
// RUN: env ACCCC_COMPARE=noupdates %t 2 | FileCheck %s --check-prefix=STALE
// STALE: 37{{$}}
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Rows = 6,
       Columns = 10 };
static float A[Rows][Columns];

static void twice(void) {
#pragma acc parallel loop collapse(2) present(A)
  for (int I = 0; I < Rows; ++I)
    for (int J = 0; J < Columns; ++J)
      A[I][J] *= 2;
  // DEVICE: updates.c:[[#@LINE-1]], in twice: autocompare: the device reads
  // DEVICE-SAME: A[3][7] = 37, but the sequential program reads -1.5
  // DEVICE-NEXT: note: {{.*}} an 'update device' is missing
  // CREATE: updates.c:[[#@LINE-4]], {{.*}} reads A[0][0], which has no value
  // AGAIN: the device reads A[0][1] = 2, but the sequential program reads 1
}

static void fill(void) {
  for (int I = 0; I < Rows; ++I)
    for (int J = 0; J < Columns; ++J)
      A[I][J] = (float)((I * Columns) + J);
}

static void show(void) {
  // SELF: updates.c:[[#@LINE+5]]: autocompare: the host reads A[3][7] = 37, but
  // SELF-SAME: the sequential program reads 74
  // SELF-NEXT: stored that at {{.*}}updates.c:[[#@LINE-17]], in twice
  // LOST: the host reads A[3]{{.*}} = 37, but the sequential program reads 5
  // PART: the host reads A[3][7] = 37
  printf("%g\n", A[3][7]);
}

/// Nothing here reads a stale value.
static void keepUp(void) {
  float *Scratch = calloc(Rows, sizeof *Scratch);
#pragma acc data copy(A) create(Scratch[0 : Rows])
  {
#pragma acc parallel loop async(1)
    for (int I = 0; I < Rows; ++I)
      Scratch[I] = A[I][1];
#pragma acc parallel loop async(1)
    for (int I = 0; I < Rows; ++I)
      A[I][7] = Scratch[I];
#pragma acc update self(A[3 : 1]) async(1)
#pragma acc wait
    show();
    // The host stores the values that its copy has had all along.
    twice();
    fill();
    show();
#pragma acc update device(A)
    twice();
  }
  free(Scratch);
  Scratch = calloc(Rows, sizeof *Scratch);
  // RIGHT: 31
  // RIGHT-NEXT: 37
  // RIGHT-NEXT: 0
  // RIGHT-NEXT: 74
  printf("%g\n", Scratch[Rows - 1]);
  free(Scratch);
  show();
}

static void forget(int What) {
#pragma acc data copy(A)
  {
    if (What == 1)
      A[3][7] = -1.5F;
    if (What == 7)
      A[3][7] = 5;
    else
      twice();
#pragma acc update self(A[0 : 3]) if (What == 3)
    if (What == 6) {
      fill();
      twice();
    }
    if (What != 7)
      show();
  }
  if (What == 7)
    show();
}

int main(int Count, char **Words) {
  const int What = Words[Count - 1][0] - '0';
  fill();
  if (What == 0) {
    keepUp();
  } else if (What == 4) {
    float Row[Columns];
#pragma acc data copyin(A)
    twice();
    // COPYIN: updates.c:[[#@LINE+2]]: autocompare: the host reads A[2][0] = 20,
    // COPYIN-NEXT: never copied out
    memcpy(Row, A[2], sizeof Row);
    printf("%g\n", Row[0]);
  } else if (What == 5) {
#pragma acc data create(A)
    twice();
  } else {
    forget(What);
  }
}
