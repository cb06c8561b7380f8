// Kernels and copies, on a device of the program's own and on a server's.
// RUN: %acccc -ta=sim %s -o %t
// RUN: env ACCCC_PROFILE=%t.json ACCCC_TRACE=%t.trace %t
// RUN: %show %t.json | FileCheck %s --match-full-lines
// RUN: %show %t.trace | FileCheck %s --check-prefix=TRACE -DDEVICE=sim:0

// RUN: %if mpi %{ rm %t.json %t.trace && env ACCCC_PROFILE=%t.json ACCCC_TRACE=%t.trace \
// RUN:   ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0 %mpirun-shm -n 2 %t %}
// RUN: %if mpi %{ %show %t.json | FileCheck %s --match-full-lines %}
// RUN: %if mpi %{ %show %t.trace | FileCheck %s --check-prefix=TRACE -DDEVICE='sim:0 on rank 1' %}

// TRACE:      [[DEVICE]] / copies in: depth 0 copy "A" x1
// TRACE:      [[DEVICE]] / copies out: depth 0 copy "A" x1
// TRACE:      [[DEVICE]] / kernels, queue 3: depth 0 kernel "kernel main:{{[0-9]+}}" x2
// TRACE-NEXT: [[DEVICE]] / kernels: depth 0 kernel "kernel main:{{[0-9]+}}" x1
// TRACE-NEXT: [[DEVICE]] / kernels: depth 0 kernel "kernel shift:{{[0-9]+}}" x1

#include <openacc.h>

enum { N = 10000,
       Few = 100 };
static float A[N], B[Few], C[Few + 1];

// CHECK:      data :0 sim:0 - "acc_update_self" calls=1
// CHECK-NEXT:   from-device {{.*}} count=1 bytes=40

__attribute__((noinline)) static void shift(int Count, float *To, const float *From) {
// CHECK-NEXT: region device.c:[[#@LINE+4]] sim:0 shift calls=2 iterations=200 operations=200 bytes=1600 guardFailures=1
// CHECK-NEXT:   to-device From count=1 bytes=400
// CHECK-NEXT:   from-device To count=1 bytes=400
// CHECK-NEXT: kernel device.c:[[#@LINE+2]] sim:0 shift calls=1 iterations=100 operations=100 bytes=800
#pragma acc kernels
  for (int I = 0; I < Count; I++)
    To[I] = From[I] + 1;
}

int main(void) {
// CHECK-NEXT: data device.c:[[#@LINE+3]] sim:0 main calls=1
// CHECK-NEXT:   to-device A count=1 bytes=40000
// CHECK-NEXT:   from-device A count=1 bytes=40000
#pragma acc data copy(A)
  {
    for (int Step = 0; Step < 2; Step++) {
// CHECK-NEXT: region device.c:[[#@LINE+2]] sim:0 main calls=2 iterations=20000 operations=20000 bytes=160000
// CHECK-NEXT: kernel device.c:[[#@LINE+2]] sim:0 main calls=2 iterations=20000 operations=20000 bytes=160000
#pragma acc parallel loop async(3)
      for (int I = 0; I < N; I++)
        A[I] += 2;
    }
#pragma acc wait
    acc_update_self(A, 10 * sizeof *A);
  }
// A clause's copies are the region's.
// CHECK-NEXT: region device.c:[[#@LINE+3]] sim:0 main calls=1 iterations=100 bytes=400
// CHECK-NEXT:   from-device B count=1 bytes=400
// CHECK-NEXT: kernel device.c:[[#@LINE+2]] sim:0 main calls=1 iterations=100 bytes=400
#pragma acc parallel loop copyout(B)
  for (int I = 0; I < Few; I++)
    B[I] = (float)I;
  shift(Few, C, B);
  shift(Few, C + 1, C);
  return A[N - 1] != 4 || C[Few] != Few + 1;
}
// CHECK-NEXT: lane thread: main thread: {{[0-9]+}}
// CHECK:      lane kernels: sim:0 kernels, queue 3: 2
