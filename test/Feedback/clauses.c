// A clause that does nothing on a multicore says so.
// RUN: %acccc -Minfo -c %s -o %t.o 2>&1 | FileCheck %s
// clang-format off

float Table[100];
// CHECK: <file scope>:
// CHECK-NEXT: [[#@LINE+1]], create(Table) moves nothing: the host's memory is used
#pragma acc declare create(Table)

// CHECK-NEXT: clauses:
void clauses(int n, float *a) {
  // CHECK-NEXT: [[#@LINE+2]], copyin(a[:n]) moves nothing
  // CHECK-NEXT: if(n) has no effect on this target
#pragma acc enter data copyin(a[:n]) if(n)
  // CHECK-NEXT: [[#@LINE+1]], wait has no effect on this target
#pragma acc wait
  // CHECK-NEXT: [[#@LINE+1]], data region moves nothing
#pragma acc data region
  // CHECK-NEXT: [[#@LINE+4]], num_gangs(4) has no effect on this target
  // CHECK-NEXT: 'static:' in gang(static: 2) has no effect on this target
  // CHECK-NEXT: The size in vector(n) is no constant: the compiler chooses
  // CHECK-NEXT: device_type(nvidia) has no effect on this target
#pragma acc kernels loop num_gangs(4) gang(static: 2) vector(n) device_type(nvidia) worker
  // CHECK-NEXT: worker has no effect on this target
  for (int i = 0; i < n; i++) a[i] = 0;
}

// CHECK-LABEL: perDevice:
void perDevice(int n, float *a) {
  // CHECK-NEXT: vector(4) has no effect
  // CHECK-NEXT: device_type(*) has no effect
  // CHECK-NEXT: seq has no effect
  // CHECK-NOT: no effect
#pragma acc kernels loop vector(4) device_type(*) seq device_type(multicore) vector(8)
  for (int i = 0; i < n; i++) a[i] = 0;
}
