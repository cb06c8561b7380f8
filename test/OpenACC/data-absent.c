// Data that is absent, or partly present, stops the program.
// RUN: %acccc -acc -ta=sim %s -o %t
// RUN: for how in 1 2 3 4; do not %t $how; done 2>&1 | FileCheck %s
#include <stdlib.h>

static double a[100];

int main(int count, char **words) {
  int how = count > 1 ? atoi(words[1]) : 0;
  double *far = a + 50;
#pragma acc enter data copyin(a[10 : 20])
  // CHECK: data-absent.c:[[#@LINE+2]], in main: 'a' is not on the device: a[40:5] is needed, 40 bytes
  // CHECK-NEXT: note: present nearby: a[10:20], 160 bytes {{.*}}data-absent.c:[[#@LINE-2]]
#pragma acc update self(a[40 : 5]) if (how == 1)
  // CHECK: data-absent.c:[[#@LINE+2]], in main: 'a' is only partly on the device
  // CHECK-NEXT: note: a[20:30] is needed, and a[10:20] is present
#pragma acc enter data copyin(a[20 : 30]) if (how == 2)
  // CHECK: data-absent.c:[[#@LINE+2]], in main: 'far' is not on the device: nothing is held at
  // CHECK-NEXT: note: present nearby: a[10:20]
#pragma acc host_data use_device(far) if (how == 3)
  count = far != 0;
  // CHECK: data-absent.c:[[#@LINE+1]], in main: 'count' is not on the device: count is needed, 4 bytes
#pragma acc update device(count) if (how == 4)
}
