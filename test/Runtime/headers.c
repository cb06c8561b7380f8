/* accel.h and openacc.h serve the oldest C and the newest C++.
RUN: %acccc -std=c89 -pedantic-errors -Wall -Wextra -Werror -DHEADER='<accel.h>' %s -o %t
RUN: %t 2>&1 | FileCheck %s
RUN: %acccc -acc=multicore -std=c89 -pedantic-errors -DHEADER='<openacc.h>' %s -o %t
RUN: %t 2>&1 | FileCheck %s
RUN: %accccxx -x c++ -std=c++11 -pedantic-errors -Wall -Werror -DHEADER='<accel.h>' %s -o %t
RUN: %t 2>&1 | FileCheck %s
RUN: %accccxx -x c++ -acc=multicore -std=c++23 -DHEADER='<openacc.h>' %s -o %t
RUN: %t 2>&1 | FileCheck %s
*/
#include HEADER
#include <accelmath.h>
#include <stdio.h>

int main(void) {
  enum { COUNT = 100000 };
  double *roots = (double *)acc_malloc(COUNT * sizeof *roots);
  int i;
  setvbuf(stdout, NULL, _IONBF, 0);

  acc_init(acc_device_default);
  acc_set_device(acc_device_host);
  acc_set_device_num(0, acc_device_host);
  /* CHECK-NOT: warning
     CHECK: devices 1 0 0
  */
  printf("devices %d %d %d\n", acc_get_num_devices(acc_device_host), acc_get_num_devices(acc_device_nvidia), acc_get_num_devices(acc_device_not_host));

  /* CHECK-NEXT: warning: acc_set_device_type: no such device
     CHECK-NEXT: warning: acc_set_device_num: no such device
  */
  acc_set_device_type(acc_device_nvidia);
  acc_set_device_num(3, acc_device_host);
  /* CHECK-NEXT: host 1 1 0 1 0
  */
  printf("host %d %d %d %d %d\n", acc_get_device() == acc_device_host, acc_get_device_type() == acc_device_host, acc_get_device_num(acc_device_host), acc_on_device(acc_device_host), acc_on_device(acc_device_not_host));

#pragma acc region deviceptr(roots) async(1)
  for (i = 0; i < COUNT; i++)
    roots[i] = sqrt((double)i);
  acc_async_wait(1);
  acc_async_wait_all();
  /* CHECK-NEXT: done 1 1 300
  */
  printf("done %d %d %g\n", acc_async_test(1), acc_async_test_all(), roots[90000]);
  acc_free(roots);
  acc_shutdown(acc_device_host);
  return 0;
}
