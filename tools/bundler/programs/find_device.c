// Succeeds if there is a device. The loader has other statuses for its errors.
#include <openacc.h>

enum { NoDevice = 3 };

int main(void) {
  return acc_get_num_devices(acc_device_not_host) > 0 ? 0 : NoDevice;
}
