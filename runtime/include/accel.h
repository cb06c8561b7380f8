/* The run-time library of the PGI Accelerator model. The simulated device
   counts as acc_device_nvidia. */
#ifndef ACCCC_ACCEL_H
#define ACCCC_ACCEL_H

#include <acccc/app_communicator.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host,
  acc_device_nvidia,
  acc_device_radeon,
  acc_device_current = 10
} acc_device_t;

int acc_get_num_devices(acc_device_t type);
/* Asking for a device that is not there gives a warning, and changes nothing.
   The choice holds for the calling thread. */
void acc_set_device(acc_device_t type);
acc_device_t acc_get_device(void);
void acc_set_device_type(acc_device_t type);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int number, acc_device_t type);
int acc_get_device_num(acc_device_t type);
/* The number of the current device, whatever its type. */
void acc_set_deviceid(int number);
int acc_get_deviceid(void);
/* Chooses the type and starts the device, or the host's threads, so that the
   first region does not pay for it. */
void acc_init(acc_device_t type);
/* Waits, drops what `enter data` holds, and gives spare memory back. */
void acc_shutdown(acc_device_t type);
int acc_on_device(acc_device_t type);

/* Memory of the current device; null if there is not enough. */
void *acc_malloc(size_t bytes);
void acc_free(void *address);
size_t acc_get_memory(void);
size_t acc_get_free_memory(void);

/* The queue of an async clause with no argument, that of no clause, and the one
   that acc_async_noval stands for at first. */
enum { acc_async_noval = -1, acc_async_sync = -2, acc_async_default = -3 };

int acc_async_test(int queue);
int acc_async_test_all(void);
void acc_async_wait(int queue);
void acc_async_wait_all(void);
/* Waits for all devices of the type. */
void acc_sync(acc_device_t type);

#ifdef __cplusplus
}

/* As GCC has it. A program may itself put this header in extern "C". */
extern "C++" inline int acc_on_device(int type) {
  return acc_on_device(static_cast<acc_device_t>(type));
}
#endif

#endif
