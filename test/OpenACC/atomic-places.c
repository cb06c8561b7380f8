// `atomic` holds wherever its statement runs, and costs little where it can.
// RUN: %compare %s %S/Inputs/counter.c
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %acccc -ta=sim -Minfo -c %s -o %t.o 2>&1 | FileCheck --check-prefix=SIM %s
// clang-format off
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 20000, WIDE = 1 << 20 };
static int Keys[N], Out[N], Total;

static long checksum(const int *Values, int Count) {
  long Sum = 0;
  for (int i = 0; i < Count; i++) Sum += (long)Values[i] * (i % 97 + 1);
  return Sum;
}

// CHECK-LABEL: histogram:
// CHECK: The atomic updates of Bins are gathered as a reduction
// CHECK: The atomic updates of Total are gathered as a reduction
// SIM-LABEL: histogram:
// SIM: Generating atomic operations on Bins
static void histogram(int Count, int Size) {
  int *Bins = calloc(Size, sizeof *Bins);
#pragma acc parallel loop copy(Bins[0:Size])
  for (int i = 0; i < Count; i++) {
#pragma acc atomic
    Bins[Keys[i] % Size]++;
#pragma acc atomic
    Total += i % 3;
  }
  printf("%ld %d\n", checksum(Bins, Size), Total);
  free(Bins);
}

static int take(int *Next) {
  int Slot;
#pragma acc atomic capture
  Slot = (*Next)++;
  return Slot;
}

// CHECK-LABEL: locals:
// CHECK-DAG: Generating atomic operations on Next
// CHECK-DAG: Generating atomic operations on Taken
static void locals(void) {
  int Next = 0, Taken = 0;
#pragma acc parallel loop copy(Out, Taken)
  for (int i = 0; i < N; i++) {
    int Slot;
#pragma acc atomic capture
    Slot = Next++;
    Out[Slot] = Slot + (take(&Taken) >= 0);
  }
  printf("%ld %d %d\n", checksum(Out, N), Next, Taken);
}

// With no directive of its own, a loop keeps the order that a capture sees.
// CHECK-LABEL: ordered:
// CHECK: dependence of Next
static void ordered(void) {
  int Next = 0;
#pragma acc kernels
  for (int i = 0; i < N; i++) {
#pragma acc atomic capture
    Out[i] = Next++;
  }
  printf("%ld\n", checksum(Out, N));
}

static void nested(void) {
  int Rows[100] = {0}, Own[5], Bins[16] = {0};
#pragma acc parallel loop gang private(Own)
  for (int i = 0; i < 100; i++) {
    int Count = 0;
    for (int k = 0; k < 5; k++) Own[k] = 0;
#pragma acc loop vector
    for (int j = 0; j < 200; j++) {
#pragma acc atomic
      Own[Keys[i + j] % 5] += j;
#pragma acc atomic
      Count++;
#pragma acc atomic
      Bins[Keys[i * j] % 16]++;
    }
    Out[i] = Own[i % 5] + Count;
  }
#pragma acc parallel loop gang
  for (int i = 0; i < 100; i++)
#pragma acc loop vector
    for (int j = 0; j < 200; j++)
#pragma acc atomic
      Rows[i] += Keys[i * j] % 9;
  printf("%ld %ld %ld\n", checksum(Out, 100), checksum(Rows, 100), checksum(Bins, 16));
}

static void wide(void) {
  double complex Sum = 0, Turn = 1;
  long double Long = 0;
  int *Cursor = Out;
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
#pragma acc atomic
    Sum += i + I;
#pragma acc atomic
    Cursor += 1;
  }
#pragma acc kernels loop independent
  for (int i = 0; i < 1001; i++) {
#pragma acc atomic
    Long = 3 - Long;
#pragma acc atomic
    Turn /= I;
  }
  printf("%g %g %d %Lg %g\n", creal(Sum), cimag(Sum), (int)(Cursor - Out), Long, cimag(Turn));
}

void count(long *Counter);

// CHECK-LABEL: asWritten:
// CHECK: as written
static void asWritten(void) {
  long Counters[3] = {0};
  int Next = 0;
  struct { unsigned Low : 15, High : 17; } Bits = {0};
#pragma acc kernels loop independent
  for (int i = 0; i < N; i++) {
    int Slot;
    count(&Counters[i % 3]);
#pragma acc atomic capture
    { Slot = Next; Next = Next + 2 - 1; }
#pragma acc atomic
    Bits.High += 2;
    Out[Slot] = Slot;
  }
  printf("%ld %d %u\n", Counters[1], Next, Bits.High);
}

int main(void) {
  for (int i = 0; i < N; i++) Keys[i] = i * 7919 % WIDE;
  histogram(N, 10);
  histogram(500, WIDE);
  locals();
  ordered();
  nested();
  wide();
  asWritten();
}
