/* What the generated host code of a region uses to run it on a device. Like
   <acccc/generated.h>, it includes no system header.

   The code works with host addresses throughout, and device memory holds plain
   copies of host bytes, pointers included. Memory is "held" if a data directive
   or a runtime call keeps it on the device, or if it is device memory itself.
   Only the device's copy of held memory counts. All other memory is moved as
   the region needs it, and is back on the host when the region ends. */
#ifndef ACCCC_OFFLOAD_H
#define ACCCC_OFFLOAD_H

#include <acccc/generated.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The kernels of one translation unit. An image that was not built is null. */
struct acccc_module {
  unsigned long hash;
  /* A fat binary for the CUDA driver. */
  const void *cuda;
  unsigned long cuda_bytes;
  /* A shared object for the simulated device. */
  const void *sim;
  unsigned long sim_bytes;
  /* The program was also built for the host, and may run there. */
  int has_host_code;
};

/* Tells the runtime, before main, which devices the program was built for. It
   loads nothing, and keeps no pointer. */
void acccc_register(const struct acccc_module *module);
/* Does what ACC_TIME=1 does. */
void acccc_enable_timing(void);

/* Starts one run of a region. Gives null if the current device is the host. */
void *acccc_region_open_at(const struct acccc_module *module,
                           const char *function, const char *file, int line);
#define acccc_region_open(function)                                            \
  acccc_region_open_at(&acccc_this_module, function, __FILE__, __LINE__)
/* Brings back what the kernels wrote, unless it is held. */
void acccc_region_close(void *region);
/* Nothing reads these bytes again, and the host may free them. */
void acccc_discard(void *region, const void *start, long bytes);
/* Whether the current device holds any memory. */
acccc_bool acccc_holds_memory(void);

/* A launch takes these steps, with no other call between them but those of the
   last section, and other whole launches before the first:
   acccc_launch_open; an acccc_use for each section; acccc_launch_place; and, if
   that gives true, the calls that give addresses, and acccc_launch. */

void acccc_launch_open(void *region);

enum {
  acccc_reads = 1,
  /* The kernel may write any of the bytes. The others keep their host values,
     even if another thread changes them meanwhile. */
  acccc_writes = 2,
  /* The bounds may reach beyond the array, into memory that is not mapped. */
  acccc_loosely = 4,
  /* With that: the kernel touches all of them even so, and must not run unless
     all are known to be on the device. */
  acccc_wholly = 8
};

/* The kernel reaches the bytes from base + low up to base + high by way of
   base. All sections with one base get one displacement on the device. A null
   base stands for a pointer that the kernel loads, and looks up in its table.
   An empty section is ignored. */
void acccc_use_at(void *region, const void *base, long low, long high,
                  int manner, const char *name, const char *file, int line);
#define acccc_use(region, base, low, high, manner, name)                       \
  acccc_use_at(region, base, low, high, manner, name, __FILE__, __LINE__)
/* The kernel writes every byte of so many rows, the first at base + low. The
   stride is not negative, but the rows may overlap. What it also reads is named
   by acccc_use. */
void acccc_overwrite_at(void *region, const void *base, long low,
                        long row_bytes, long stride, long rows,
                        const char *name, const char *file, int line);
#define acccc_overwrite(region, base, low, row_bytes, stride, rows, name)      \
  acccc_overwrite_at(region, base, low, row_bytes, stride, rows, name,         \
                     __FILE__, __LINE__)
/* Whether base points at held memory, or at an array with a held section. */
acccc_bool acccc_is_held(void *region, const void *base);
/* The kernel may use any of the held memory that base leads to. */
void acccc_use_held(void *region, const void *base, int manner);

/* Puts the sections on the device. Gives false, with no harm done, if a loose
   one cannot be read, or is partly held by a clause on another base; the loops
   then run on the host. */
acccc_bool acccc_launch_place(void *region);
/* Base, displaced to the device; unchanged if no section has it. */
void *acccc_on_device(void *region, const void *base);

/* The sections of this launch, in device memory: a count, then that many spans
   in rising order. */
struct acccc_span {
  unsigned long low, high;
  long displacement;
};
void *acccc_span_table(void *region);

/* Sets the grid. Each dimension gets the blocks that it asks for, within CUDA's
   limits and at least one. Kernels loop over the rest. The grid is cut to keep
   all multiprocessors busy just once if is_compact, and so that there is room
   for scratch_bytes for each thread. Gives the number of blocks. */
long acccc_launch_shape(void *region, long blocks_x, long blocks_y,
                        long blocks_z, int threads_x, int threads_y,
                        int threads_z, acccc_bool is_compact,
                        long scratch_bytes);
/* Device memory, aligned to 256 bytes, that lasts until the next
   acccc_launch_open's work can no longer overtake this launch. */
void *acccc_launch_memory(void *region, long bytes);
/* An unsigned int in device memory that is zero. The kernel leaves it so. */
void *acccc_launch_ticket(void *region);

/* The arguments lie in order, each aligned to its size, with no padding after
   the last: CUDA refuses that. After a launch, the same sections, addresses and
   shape may serve for another. */
void acccc_launch_at(void *region, const char *kernel, const void *arguments,
                     long argument_bytes, const char *file, int line);
#define acccc_launch(region, kernel, arguments, argument_bytes)                \
  acccc_launch_at(region, kernel, arguments, argument_bytes, __FILE__, __LINE__)
/* Waits for the launch, and reads what it left in its memory. */
void acccc_launch_result(void *region, void *to, const void *from, long bytes);

/* The region's own code on the host. */

/* The loops of a kernel are about to run here. */
void acccc_fall_back_at(void *region, const char *file, int line);
#define acccc_fall_back(region) acccc_fall_back_at(region, __FILE__, __LINE__)

/* Where to load these few bytes from, or store them to. The address serves for
   at least the next 256 of these calls, until any other call. */
void *acccc_host_load(void *region, const void *address, long bytes);
void *acccc_host_store(void *region, void *address, long bytes);
/* Lets a loop reach the bytes from low up to high directly. Gives false if any
   is held. The bounds may be loose. */
acccc_bool acccc_host_use(void *region, long low, long high, int manner);
/* The same for all memory. */
acccc_bool acccc_host_use_all(void *region, int manner);

#ifdef __cplusplus
}
#endif

#endif
