// Data that reaches the device by other ways than clauses raises no alarm.
// RUN: %acccc -acc -ta=sim --autocompare %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=acccc
// RUN: not %t stale 2>&1 | FileCheck %s --check-prefix=STALE
#include <openacc.h>
#include <stdio.h>

enum { N = 8 };

static void addOne(int *OnDevice) {
#pragma acc parallel loop deviceptr(OnDevice)
  for (int I = 0; I < N; ++I)
    OnDevice[I] += 1;
}

static void add(int *To, const int *From) {
#pragma acc parallel loop present(To[0 : N], From[0 : N])
  for (int I = 0; I < N; ++I)
    To[I] = From[I] + I;
  // STALE: interop.c:[[#@LINE-1]], {{.*}} the device reads From[2] = 5, but the
  // STALE-SAME: sequential program reads -1
}

int main(int Count, char **Words) {
  int First[N] = {0}, Second[N] = {0}, Fives[N];
  for (int I = 0; I < N; ++I)
    Fives[I] = 5;
  int *Own = acc_malloc(sizeof Fives);
  acc_memcpy_to_device(Own, Fives, sizeof Fives);
  addOne(Own);

  int *Copy = acc_copyin(First, sizeof First);
  acc_create(Second, sizeof Second);
  First[3] = 100;
  acc_memcpy_to_device(Copy, Fives, sizeof Fives);
  if (Count > 1) {
    acc_update_self(First, sizeof First);
    First[2] = Words[1][0] ? -1 : 0;
  }
  int *Old = First, *New = Second;
  for (int Step = 0; Step < 3; ++Step) {
    add(New, Old);
#pragma acc host_data use_device(New)
    addOne(New);
    int *const Spare = Old;
    Old = New;
    New = Spare;
  }
  acc_memcpy_from_device(First, Own, sizeof First);
  acc_copyout(Second, sizeof Second);
  // CHECK: 6 29
  printf("%d %d\n", First[N - 1], Second[N - 1]);
}
