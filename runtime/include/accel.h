/* The run-time library of the PGI Accelerator model. Regions run on the host's
   cores, so the host is the only device. */
#ifndef ACCCC_ACCEL_H
#define ACCCC_ACCEL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host,
  acc_device_nvidia
} acc_device_t;

int acc_get_num_devices(acc_device_t type);
/* Asking for a device that is not there gives a warning; the host is used. */
void acc_set_device(acc_device_t type);
acc_device_t acc_get_device(void);
void acc_set_device_type(acc_device_t type);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int number, acc_device_t type);
int acc_get_device_num(acc_device_t type);
/* Starts the threads, so that the first region does not pay for it. */
void acc_init(acc_device_t type);
void acc_shutdown(acc_device_t type);
int acc_on_device(acc_device_t type);

void *acc_malloc(size_t bytes);
void acc_free(void *address);

/* A region has ended when control leaves it, also with an async clause. */
int acc_async_test(int queue);
int acc_async_test_all(void);
void acc_async_wait(int queue);
void acc_async_wait_all(void);

#ifdef __cplusplus
}
#endif

#endif
