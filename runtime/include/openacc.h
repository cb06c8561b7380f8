/* The run-time library of OpenACC 3.3. What it has in common with the PGI
   Accelerator model is in <accel.h>. */
#ifndef ACCCC_OPENACC_H
#define ACCCC_OPENACC_H

#include <accel.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Devices. */

typedef enum {
  acc_property_memory = 1,
  acc_property_free_memory,
  acc_property_shared_memory_support,
  acc_property_name = 0x10001,
  acc_property_vendor,
  acc_property_driver
} acc_device_property_t;

/* These give 0 for a device or a property that is not there. */
size_t acc_get_property(int number, acc_device_t type,
                        acc_device_property_t property);
const char *acc_get_property_string(int number, acc_device_t type,
                                    acc_device_property_t property);
void acc_init_device(int number, acc_device_t type);
void acc_shutdown_device(int number, acc_device_t type);

/* Queues. A number is that of a device of the current type. */

int acc_get_default_async(void);
void acc_set_default_async(int queue);
int acc_async_test_device(int queue, int number);
int acc_async_test_all_device(int number);
void acc_wait(int awaited);
void acc_wait_device(int awaited, int number);
void acc_wait_async(int awaited, int queue);
void acc_wait_device_async(int awaited, int queue, int number);
void acc_wait_all(void);
void acc_wait_all_device(int number);
void acc_wait_all_async(int queue);
void acc_wait_all_device_async(int queue, int number);
/* The index of a queue that has no work left, or -1 if all the entries are
   acc_async_sync. */
int acc_wait_any(int count, const int *awaited);
int acc_wait_any_device(int count, const int *awaited, int number);

/* Held data. Those that give a pointer give the device's. */

void *acc_copyin(const void *data, size_t bytes);
void *acc_pcopyin(const void *data, size_t bytes);
void *acc_present_or_copyin(const void *data, size_t bytes);
void acc_copyin_async(const void *data, size_t bytes, int queue);
void *acc_create(const void *data, size_t bytes);
void *acc_pcreate(const void *data, size_t bytes);
void *acc_present_or_create(const void *data, size_t bytes);
void acc_create_async(const void *data, size_t bytes, int queue);
void acc_copyout(void *data, size_t bytes);
void acc_copyout_async(void *data, size_t bytes, int queue);
void acc_copyout_finalize(void *data, size_t bytes);
void acc_copyout_finalize_async(void *data, size_t bytes, int queue);
void acc_delete(const void *data, size_t bytes);
void acc_delete_async(const void *data, size_t bytes, int queue);
void acc_delete_finalize(const void *data, size_t bytes);
void acc_delete_finalize_async(const void *data, size_t bytes, int queue);
void acc_update_device(const void *data, size_t bytes);
void acc_update_device_async(const void *data, size_t bytes, int queue);
void acc_update_self(void *data, size_t bytes);
void acc_update_self_async(void *data, size_t bytes, int queue);

/* Each takes the address of a pointer. OpenACC's void ** would need a cast. */
void acc_attach(void *pointer);
void acc_attach_async(void *pointer, int queue);
void acc_detach(void *pointer);
void acc_detach_async(void *pointer, int queue);
void acc_detach_finalize(void *pointer);
void acc_detach_finalize_async(void *pointer, int queue);

void acc_map_data(void *data, void *on_device, size_t bytes);
void acc_unmap_data(void *data);
void *acc_deviceptr(const void *data);
void *acc_hostptr(const void *on_device);
int acc_is_present(const void *data, size_t bytes);

/* Copies. */

void acc_memcpy_to_device(void *to, const void *from, size_t bytes);
void acc_memcpy_to_device_async(void *to, const void *from, size_t bytes,
                                int queue);
void acc_memcpy_from_device(void *to, const void *from, size_t bytes);
void acc_memcpy_from_device_async(void *to, const void *from, size_t bytes,
                                  int queue);
void acc_memcpy_device(void *to, const void *from, size_t bytes);
void acc_memcpy_device_async(void *to, const void *from, size_t bytes,
                             int queue);
/* These take the host addresses of data that the two devices hold. The queue is
   the source's. */
void acc_memcpy_d2d(void *to, const void *from, size_t bytes, int to_number,
                    int from_number);
void acc_memcpy_d2d_async(void *to, const void *from, size_t bytes,
                          int to_number, int from_number, int queue);

/* CUDA. On the host, these give 0. */

/* The address of the CUdevice. */
void *acc_get_current_cuda_device(void);
void *acc_get_current_cuda_context(void);
void *acc_get_cuda_stream(int queue);
/* Waits for the queue first. Gives 1 if the stream is taken. */
int acc_set_cuda_stream(int queue, void *stream);

#ifdef __cplusplus
}
#endif

#endif
