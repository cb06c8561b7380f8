// Choosing, starting, describing and stopping devices, by calls and directives.
// RUN: %acccc -acc=multicore -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -Werror %s -o %t && env ACCCC_SIM_DEVICES=2 %t | FileCheck %s
// RUN: %bundle -acc %s
// CHECK: done
#include "Inputs/library.h"

static int A[N], B[N];

static void properties(acc_device_t type) {
  const size_t before = acc_get_property(0, type, acc_property_free_memory);
  void *block = acc_malloc(1 << 20);
  const size_t after = acc_get_property(0, type, acc_property_free_memory);
  acc_free(block);
  EXPECT(after + (1 << 20) <= before && before <= acc_get_property(0, type, acc_property_memory));
  EXPECT(acc_get_property(0, type, acc_property_shared_memory_support) == !isApart());
  EXPECT(*acc_get_property_string(0, type, acc_property_name) && *acc_get_property_string(0, type, acc_property_vendor));
  EXPECT(!acc_get_property_string(0, type, acc_property_driver) == !isApart());
  EXPECT(!acc_get_property(99, type, acc_property_memory) && !acc_get_property(0, type, acc_property_name));
  EXPECT(!acc_get_property_string(0, acc_device_radeon, acc_property_name));
}

static void places(acc_device_t type) {
  int once = 0;
#pragma acc parallel loop copyout(A)
  for (int i = 0; i < N; i++)
    A[i] = i + acc_on_device(type) + 2 * acc_on_device(acc_device_not_host);
#pragma acc serial copy(once)
  once = acc_on_device(type);
  EXPECT(startsAt(A, isApart() ? 3 : 1) && once == 1);
  EXPECT(acc_on_device(acc_device_host) && !acc_on_device(acc_device_not_host));
}

static void types(acc_device_t type) {
#pragma acc set device_type(host) if (type == acc_device_none)
  EXPECT(acc_get_device_type() == type);
#pragma acc set device_type(multicore)
  EXPECT(!isApart());
#pragma acc set device_type(default)
  EXPECT(acc_get_device_type() == type);
#pragma acc init device_type(host) device_num(0)
  EXPECT(!isApart());
  acc_init_device(0, type);
  EXPECT(acc_get_device_type() == type);
}

// Each device has its own data and its own queues.
static void numbers(acc_device_t type) {
  const int last = acc_get_num_devices(type) - 1;
  fill(A, 0);
  fill(B, 50);
#pragma acc enter data copyin(A)
  add(A, 1, 1);
#pragma acc set device_num(last)
  EXPECT(acc_get_device_num(type) == last && acc_is_present(A, BYTES) == (last == 0));
#pragma acc enter data copyin(B)
  acc_memcpy_d2d_async(B, A, BYTES, last, 0, 1);
#pragma acc wait(devnum : 0 : 1) async(2)
  add(B, 1, 2);
#pragma acc update self(B) async(2)
  acc_set_device_num(0, type);
#pragma acc wait(devnum:last:queues : 2)
  EXPECT(startsAt(B, 2));
  acc_memcpy_d2d(A, B, BYTES, 0, last);
#pragma acc update self(A)
  EXPECT(startsAt(A, 2));

#pragma acc shutdown if (last < 0)
#pragma acc shutdown device_num(last)
  EXPECT(acc_is_present(A, BYTES) == (last > 0 || !isApart()));
  acc_shutdown_device(0, type);
  EXPECT(acc_is_present(A, BYTES) == !isApart());
#pragma acc init device_num(last)
  EXPECT(acc_get_device_num(type) == last && acc_is_present(B, BYTES) == !isApart());
#pragma acc enter data copyin(B)
#pragma acc shutdown
  EXPECT(acc_is_present(B, BYTES) == !isApart());
}

int main(void) {
#pragma acc init
  const acc_device_t type = acc_get_device_type();
  properties(type);
  places(type);
  types(type);
  numbers(type);
  puts("done");
}
