// Regions and data directives on every device give the sequential result.
// REQUIRES: mpi
// RUN: %clang -w %s -DSEQUENTIAL -o %t.sequential && %t.sequential > %t.expected
// RUN: %acccc -ta=sim -acc -Werror %s -o %t
// RUN: env ACCCC_SERVERS=2 %mpirun-shm -n 3 %t 3 | diff - %t.expected
// RUN: env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0 ACCCC_SIM_DEVICES=2 \
// RUN:   %mpirun-tcp -n 2 %t 2 | diff - %t.expected

// With no memory shared, as between machines, the ranks cannot wake each other.
// RUN: env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=1 ACCCC_SIM_DEVICES=2 \
// RUN:   %mpirun-tcp --mca osc ^sm -n 2 %t 3 | diff - %t.expected

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef SEQUENTIAL
#define acc_get_num_devices(Type) 1
#define acc_set_device_num(Number, Type)
#define acc_malloc malloc
#define acc_free free
#else
#include <openacc.h>
#endif

// The large sizes take several messages, and the last is short.
enum { Few = 100,
       Rows = 1300,
       Columns = 1024 };
static long Grid[Rows][Columns];

static unsigned long checksum(void) {
  unsigned long Sum = 0;
  for (int I = 0; I < Rows; ++I)
    for (int J = 0; J < Columns; ++J)
      Sum = Sum * 31 + Grid[I][J];
  return Sum;
}

/// Two sections with gaps, a large one and a small one, go up and come back.
static unsigned long largeCopies(void) {
  for (int I = 0; I < Rows; ++I)
    for (int J = 0; J < Columns; ++J)
      Grid[I][J] = I * Columns + J;
#pragma acc data copy(Grid)
  {
    for (int I = 1; I < Rows - 1; ++I)
      for (int J = 3; J < 503; ++J)
        Grid[I][J] = I - J;
    Grid[5][900] = Grid[6][900] = -1;
#pragma acc update device(Grid[1 : Rows - 2][3 : 500], Grid[5 : 2][900 : 1])
  }
#pragma acc data copyin(Grid)
  {
#pragma acc kernels loop independent
    for (int I = 2; I < Rows; ++I)
      Grid[I][401] += Grid[I][4];
#pragma acc kernels loop independent
    for (int I = 0; I < 4; ++I)
      Grid[I][1] *= 3;
#pragma acc update host(Grid[2 : Rows - 2][400 : 600])
#pragma acc update host(Grid[0 : 4][1 : 1])
  }
  return checksum();
}

static unsigned long queues(void) {
  static int A[Few], B[Few];
  memset(A, 0, sizeof A);
  memset(B, 0, sizeof B);
#pragma acc data copy(A, B)
  {
    // More than a queue may have pending, and more queues than a device gets.
    for (int Step = 0; Step < 2500; ++Step) {
#pragma acc kernels loop independent async(1) vector_length(32)
      for (int I = 0; I < 4; ++I)
        A[I] += Step;
    }
    for (int Lane = 2; Lane < Few; ++Lane) {
#pragma acc wait(Lane - 1) async(Lane)
#pragma acc kernels loop independent async(Lane) vector_length(32)
      for (int I = 0; I < 4; ++I)
        B[I] = B[I] / 2 + A[I] + Lane;
    }
    // The upload must carry what the download brings.
#pragma acc update host(B) async(Few - 1)
#pragma acc update device(B) async(Few - 1)
#pragma acc wait
  }
  return A[3] * 1000UL + B[3];
}

/// A kernel stores device addresses, and another follows them.
static unsigned long deviceAddresses(void) {
  long *Values = acc_malloc(Few * sizeof *Values);
  long **Table = acc_malloc(Few * sizeof *Table);
  long Sum = 0;
#pragma acc kernels loop independent deviceptr(Values, Table)
  for (int I = 0; I < Few; ++I) {
    Values[I] = I * I;
    Table[I] = Values + Few - 1 - I;
  }
#pragma acc kernels loop deviceptr(Table) reduction(+ : Sum)
  for (int I = 0; I < Few; ++I)
    Sum += I * *Table[I];
  acc_free(Table);
  acc_free(Values);
  return Sum;
}

int main(int Count, char **Arguments) {
  const int Devices = acc_get_num_devices(acc_device_nvidia);
  if (Count > 1 && Devices != atoi(Arguments[1]))
    printf("there are %d devices\n", Devices);
  char First[100] = "";
  for (int Number = 0; Number < Devices; ++Number) {
    acc_set_device_num(Number, acc_device_nvidia);
    char Own[sizeof First];
    snprintf(Own, sizeof Own, "%lx %lu %lu", largeCopies(), queues(),
             deviceAddresses());
    if (strcmp(Own, First) != 0)
      puts(strcpy(First, Own));
  }
}
