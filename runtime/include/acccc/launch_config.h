/* The fixed parts of a task that launches one of the user's kernels. Like
   <acccc/task_code.h>, it includes no system header, nor any of CUDA's.

   The creator works out the sizes, since they may depend on its globals:

     acccc_config launch = acccc_config_open(&site, shared_bytes);
     acccc_config_add_axis(&launch, &site, rule, global, local);    x, y, z

   The body does what CUDA's compilers make of kernel<<<...>>>(arguments):

     if (acccc_config_begin(&launch, calls)) {
       acccc_config_push(&launch, &site, calls);
       kernel(arguments);
       acccc_config_end(&launch, &site, calls);
     } */
#ifndef ACCCC_LAUNCH_CONFIG_H
#define ACCCC_LAUNCH_CONFIG_H

#include <acccc/device_tasks.h>

/* It is passed as a dim3 is. */
typedef struct acccc_config_extent {
  unsigned acccc_size[3];
#ifdef __CUDA__
  template <class T> T acccc_as() const {
    return T(acccc_size[0], acccc_size[1], acccc_size[2]);
  }
#endif
} acccc_config_extent;

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  acccc_config_extent acccc_grid;
  acccc_config_extent acccc_block;
  unsigned long acccc_shared_bytes;
  int acccc_axes;
} acccc_config;

/* What a global size means. */
enum {
  acccc_counts_threads,
  /* Likewise, and no block is larger than it. */
  acccc_shrinks_blocks,
  acccc_counts_blocks
};

#define ACCCC_LAUNCH_ERROR(site, ...)                                          \
  {                                                                            \
    char acccc_message[256];                                                   \
    __builtin_snprintf(acccc_message, sizeof acccc_message, __VA_ARGS__);      \
    acccc_task_error(site, acccc_message);                                     \
  }

static __inline__ acccc_config acccc_config_open(const acccc_task_site *site,
                                                 long shared_bytes) {
  acccc_config launch = {{{1, 1, 1}}, {{1, 1, 1}}, 0, 0};
  if (shared_bytes < 0)
    ACCCC_LAUNCH_ERROR(site, "'shmem' has the negative size %ld", shared_bytes)
  launch.acccc_shared_bytes = (unsigned long)shared_bytes;
  return launch;
}

static __inline__ int acccc_config_rank(const acccc_task_site *site,
                                        long rank) {
  if (rank < 1 || rank > 3)
    ACCCC_LAUNCH_ERROR(site, "a launch has 1 to 3 dimensions, not %ld", rank)
  return (int)rank;
}

static __inline__ void acccc_config_add_axis(acccc_config *launch,
                                             const acccc_task_site *site,
                                             int rule, long global,
                                             long local) {
  const int axis = launch->acccc_axes++;
  long blocks = global;
  if (global < 0 || local < 0 || (local == 0 && global != 0))
    ACCCC_LAUNCH_ERROR(site,
                       "cannot launch a kernel with the global size %ld and "
                       "the local size %ld in %c",
                       global, local, 'x' + axis)
  if (rule == acccc_shrinks_blocks && global < local)
    local = global;
  if (rule != acccc_counts_blocks && global != 0)
    blocks = ((global - 1) / local) + 1;
  if (blocks > __INT_MAX__ || local > __INT_MAX__)
    ACCCC_LAUNCH_ERROR(site, "cannot launch %ld blocks of %ld threads in %c",
                       blocks, local, 'x' + axis)
  launch->acccc_grid.acccc_size[axis] = (unsigned)blocks;
  launch->acccc_block.acccc_size[axis] = (unsigned)local;
}

/* What a launch needs of CUDA's runtime, or of the simulator's. */
typedef struct {
  int (*acccc_push)(acccc_config_extent, acccc_config_extent, unsigned long,
                    void *);
  int (*acccc_take_error)(void);
  const char *(*acccc_describe)(int);
} acccc_config_calls;

#define ACCCC_LAUNCH_CALLS(kind, prefix)                                       \
  int acccc_push_of_##kind(                                                    \
      acccc_config_extent, acccc_config_extent, unsigned long,                 \
      void *) __asm__(prefix "__cudaPushCallConfiguration");                   \
  int acccc_take_error_of_##kind(void) __asm__(prefix "cudaGetLastError");     \
  const char *acccc_describe_of_##kind(int) __asm__(prefix                     \
                                                    "cudaGetErrorString");     \
  static __inline__ acccc_config_calls acccc_calls_of_##kind(void) {           \
    const acccc_config_calls calls = {acccc_push_of_##kind,                    \
                                      acccc_take_error_of_##kind,              \
                                      acccc_describe_of_##kind};               \
    return calls;                                                              \
  }
ACCCC_LAUNCH_CALLS(cuda, "")
ACCCC_LAUNCH_CALLS(sim, "acccc_sim_")

static __inline__ void acccc_config_check(const acccc_config *launch,
                                          const acccc_task_site *site,
                                          acccc_config_calls calls, int error) {
  const unsigned *grid = launch->acccc_grid.acccc_size;
  const unsigned *block = launch->acccc_block.acccc_size;
  if (error != 0)
    ACCCC_LAUNCH_ERROR(site,
                       "cannot launch %ux%ux%u blocks of %ux%ux%u threads "
                       "with %lu bytes of shared memory: %s",
                       grid[0], grid[1], grid[2], block[0], block[1], block[2],
                       launch->acccc_shared_bytes, calls.acccc_describe(error))
}

/* Gives 0 if there are no threads. */
static __inline__ int acccc_config_begin(const acccc_config *launch,
                                         acccc_config_calls calls) {
  const unsigned *grid = launch->acccc_grid.acccc_size;
  if (grid[0] == 0 || grid[1] == 0 || grid[2] == 0)
    return 0;
  /* An earlier task on this thread may have left an error that it handled. */
  calls.acccc_take_error();
  return 1;
}

static __inline__ void acccc_config_push(const acccc_config *launch,
                                         const acccc_task_site *site,
                                         acccc_config_calls calls) {
  acccc_config_check(launch, site, calls,
                     calls.acccc_push(launch->acccc_grid, launch->acccc_block,
                                      launch->acccc_shared_bytes,
                                      acccc_task_stream()));
}

static __inline__ void acccc_config_end(const acccc_config *launch,
                                        const acccc_task_site *site,
                                        acccc_config_calls calls) {
  acccc_config_check(launch, site, calls, calls.acccc_take_error());
}

#undef ACCCC_LAUNCH_CALLS
#undef ACCCC_LAUNCH_ERROR

#ifdef __cplusplus
}
#endif

#endif
