// The calls of openacc.h that hold, move and find data.
// RUN: %acccc -acc=multicore -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -Werror %s -o %t && %t | FileCheck %s
// RUN: %bundle -acc %s
// CHECK: done
#include "Inputs/library.h"

static int A[N], B[N];

static void counts(void) {
  fill(A, 0);
  EXPECT(acc_is_present(A, BYTES) == !isApart());
  int *there = acc_copyin(A, BYTES);
  EXPECT((there != A) == isApart());
  EXPECT(acc_pcopyin(A, BYTES) == there && acc_present_or_copyin(A + 1, 4) == there + 1);
  EXPECT(acc_deviceptr(A + 7) == there + 7 && acc_hostptr(there + 7) == A + 7);
  EXPECT(acc_is_present(A + 1, 0) && acc_is_present(A + 1, BYTES) == !isApart());
  add(A, 1, acc_async_sync);
  acc_copyout(A, BYTES);
  EXPECT(startsAt(A, isApart() ? 0 : 1));
  acc_copyout_finalize(A, BYTES);
  EXPECT(startsAt(A, 1));
  EXPECT(!isApart() || (!acc_deviceptr(A) && !acc_hostptr(there)));

  // Calls and directives share the dynamic count, and leave the other alone.
  EXPECT(acc_create(A, BYTES) == acc_pcreate(A, BYTES) && acc_present_or_create(A, BYTES));
#pragma acc exit data delete(A)
  acc_delete(A, BYTES);
  EXPECT(acc_is_present(A, BYTES));
#pragma acc data present(A)
  {
    acc_delete_finalize(A, BYTES);
    EXPECT(acc_is_present(A, BYTES));
  }
  EXPECT(acc_is_present(A, BYTES) == !isApart());
  EXPECT(!acc_copyin(A, 0) && acc_is_present(A, 0) == !isApart());
}

static void queued(void) {
  fill(A, 0);
  fill(B, 10);
  acc_copyin_async(A, BYTES, 1);
  acc_create_async(B, BYTES, 2);
  acc_create_async(B, BYTES, 2);
  acc_update_device_async(B, BYTES, 2);
  add(A, 1, 1);
  add(B, 2, 2);
  acc_update_self_async(A, BYTES, 1);
  acc_copyout_finalize_async(B, BYTES, 2);
  acc_wait_all();
  EXPECT(startsAt(A, 1) && startsAt(B, 12));
  fill(A, 5);
  acc_update_device(A, BYTES);
  add(A, 1, acc_async_sync);
  acc_update_self(A, BYTES);
  EXPECT(startsAt(A, 6));
  acc_copyin_async(A, BYTES, 1);
  acc_delete_async(A, BYTES, 1);
  add(A, 1, 1);
  acc_copyout_async(A, BYTES, 1);
  acc_create_async(B, BYTES, 1);
  acc_delete_finalize_async(B, BYTES, 1);
  acc_wait(1);
  EXPECT(startsAt(A, 7) && acc_is_present(B, BYTES) == !isApart());
}

// What is written by way of a device address comes back with the rest.
static void addresses(void) {
  fill(A, 0);
  fill(B, 20);
  int *there = acc_create(A, BYTES), *own = acc_malloc(BYTES);
  acc_memcpy_to_device(own, B, BYTES);
  acc_memcpy_device(there, own, BYTES);
#pragma acc parallel loop deviceptr(there)
  for (int i = 0; i < N; i++)
    there[i]++;
  acc_memcpy_from_device(B, there, BYTES);
  EXPECT(startsAt(B, 21));
  acc_memcpy_to_device_async(own, B, BYTES, 3);
#pragma acc parallel loop deviceptr(own) async(3)
  for (int i = 0; i < N; i++)
    own[i]++;
  acc_memcpy_device_async(there, own, BYTES, 3);
  acc_memcpy_from_device_async(B, there, BYTES, 3);
  acc_copyout_async(A, BYTES, 3);
  acc_wait(3);
  EXPECT(startsAt(A, 22) && startsAt(B, 22));

  // The device's memory outlasts the mapping.
  acc_map_data(A, own, BYTES);
  EXPECT(!isApart() || (acc_deviceptr(A) == own && acc_hostptr(own + 1) == A + 1));
  add(A, 1, 4);
#pragma acc exit data delete(A) finalize
  acc_update_self(A, BYTES);
  acc_unmap_data(A);
  EXPECT(startsAt(A, 23) && acc_is_present(A, BYTES) == !isApart());
  acc_memcpy_from_device(B, own, BYTES);
  EXPECT(startsAt(B, isApart() ? 23 : 22));
  acc_free(own);
}

static void attachments(void) {
  struct {
    int *Data;
  } box = {A}, seen;
  fill(A, 0);
  void *there = acc_copyin(&box, sizeof box), *data = acc_copyin(A, BYTES);
  acc_attach(&box.Data);
  acc_attach_async(&box.Data, 1);
  acc_detach_async(&box.Data, 1);
#pragma acc parallel loop present(box) wait(1)
  for (int i = 0; i < N; i++)
    box.Data[i] += 3;
  acc_memcpy_from_device(&seen, there, sizeof seen);
  EXPECT(seen.Data == data);
  acc_attach(&box.Data);
  acc_detach_finalize(&box.Data);
  acc_memcpy_from_device(&seen, there, sizeof seen);
  EXPECT(seen.Data == A);
  acc_copyout(A, BYTES);
  acc_copyout(&box, sizeof box);
  EXPECT(box.Data == A && startsAt(A, 3));
}

int main(void) {
  counts();
  queued();
  addresses();
  attachments();
  puts("done");
}
