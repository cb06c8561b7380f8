// Wrong calls stop the program, after the error callback has seen their codes.
// RUN: %acccc -acc -ta=sim %s -o %t
// RUN: for case in $(seq 0 13); do %t $case || echo status $?; done 2>&1 | FileCheck %s
// With no callback, what other compilers let pass only gets a warning.
// RUN: for case in 0 1 2 3; do %t $case quiet || exit 1; done 2>&1 | FileCheck %s --check-prefix WARN
// RUN: %acccc -acc=multicore %s -o %t
// RUN: for case in 0 1; do %t $case || echo status $?; done 2>&1 | FileCheck %s --check-prefix HOST
#include "Inputs/library.h"

#include <acc_callback.h>

static int A[N];

static void onError(acc_prof_info *info, acc_event_info *event, acc_api_info *api) {
  printf("code %d, line %d: %s\n", event->error_event.error_code, info->line_no, event->error_event.error_message);
  if (event->error_event.error_code == acc_error_out_of_memory)
    exit(7);
}

int main(int argc, char **argv) {
  if (argc == 2)
    acc_callback_register(acc_ev_error, onError, acc_reg);
  int *there = acc_malloc(BYTES);
  switch (atoi(argv[1])) {
  case 0: {
    // CHECK: code 7, line [[#@LINE+4]]: {{.*}}: no such device
    // CHECK-NEXT: status 1
    // WARN: warning: {{.*}}.c:[[#@LINE+2]]: no such device; the directive is ignored
    // HOST: code 7
#pragma acc set device_type(radeon)
  } break;
  case 1:
    // CHECK: code 6, line -1: acc_init_device: no such device
    // WARN: warning: acc_init_device: no such device; the call is ignored
    // HOST: code 6
    acc_init_device(5, acc_device_current);
    break;
  case 2:
    // CHECK: code 14, {{.*}} acc_wait: -9 is not the number of a queue
    // WARN: warning: acc_wait: -9 {{.*}}; it is taken as one
    acc_wait(-9);
    break;
  case 3:
    // CHECK: code 15, {{.*}} acc_copyin: the pointer is null
    // WARN: warning: acc_copyin: the pointer is null
    acc_copyin(NULL, 4);
    break;
  case 4:
    // CHECK: code 10, {{.*}} acc_update_self: {{.*}} not on the device
    acc_update_self(A, BYTES);
    break;
  case 5:
    // CHECK: code 11, {{.*}} acc_copyin: {{.*}} only partly
    acc_create(A, 8);
    acc_copyin(A, BYTES);
    break;
  case 6:
    // CHECK: code 12, {{.*}} acc_map_data: {{.*}} already on the device
    acc_create(A, 8);
    acc_map_data(A, there, BYTES);
    break;
  case 7:
    // CHECK: code 13, {{.*}} acc_map_data: {{.*}} not memory of the current device
    acc_map_data(A, there + 1, BYTES);
    break;
  case 8:
    // CHECK: code 13, {{.*}} acc_unmap_data: {{.*}} was not given to acc_map_data
    acc_create(A, BYTES);
    acc_unmap_data(A);
    break;
  case 9:
    // CHECK: code 13, {{.*}} acc_unmap_data: an open construct
    acc_map_data(A, there, BYTES);
#pragma acc data present(A)
    acc_unmap_data(A);
    break;
  case 10:
    // CHECK: code 13, {{.*}} acc_memcpy_to_device: {{.*}} is not in the memory of the current device
    acc_memcpy_to_device(A, there, BYTES);
    break;
  case 11: {
    // CHECK: code 6, {{.*}} there is no device 40
#pragma acc wait(devnum : 40 : 1)
  } break;
  case 12:
    // CHECK: code 10, {{.*}} acc_memcpy_d2d:
    acc_memcpy_d2d(A, A + 1, 4, 0, 0);
    break;
  default:
    // CHECK: code 9, {{.*}} acc_create: out of device memory
    // CHECK-NEXT: status 7
    acc_create((void *)(1UL << 50), 1UL << 44);
  }
}
