// What a module of the simulated device and the runtime know of each other.
#ifndef ACCCC_SIM_INTERFACE_H
#define ACCCC_SIM_INTERFACE_H

// A call that was merged with another, or became a jump, would have no line.
#ifdef __CUDA__
#define ACCCC_SIM_SERVICE __attribute__((device, nomerge, not_tail_called))
#else
#define ACCCC_SIM_SERVICE __attribute__((nomerge, not_tail_called))
#endif

extern "C" {

// A module defines one, as acccc_sim_kernel_NAME, for each kernel.
struct acccc_sim_kernel {
  // Runs one thread.
  void (*Enter)(const void *arguments);
  // The kernel itself. Its section's name gives its launch bounds.
  const void *Code;
  unsigned long ArgumentBytes;
};

// A user's own kernel also has acccc_sim_parameters_NAME: one of these for each
// parameter, and then one of no bytes.
struct acccc_sim_parameter {
  unsigned long Offset, Bytes;
};

// Where x, y and z of each built-in variable lie in acccc_sim_place.
enum {
  acccc_sim_thread_index = 0,
  acccc_sim_block_index = 3,
  acccc_sim_block_size = 6,
  acccc_sim_grid_size = 9
};

// Waits for the block. All must name one site. Gives how many voted yes.
ACCCC_SIM_SERVICE int acccc_sim_barrier(int site, bool vote);

// Each waits for the lanes of the mask.
ACCCC_SIM_SERVICE void acccc_sim_sync_warp(unsigned mask);
ACCCC_SIM_SERVICE unsigned acccc_sim_ballot(unsigned mask, bool vote);
ACCCC_SIM_SERVICE unsigned long long
acccc_sim_shuffle(unsigned mask, unsigned long long value, unsigned lane);

// Checks an atomic update, which must follow before any other call.
ACCCC_SIM_SERVICE void acccc_sim_atomic(const void *address,
                                        unsigned long bytes);
// Says whether the update changed anything, or the thread may be spinning.
ACCCC_SIM_SERVICE void acccc_sim_progress(bool is_idle);

// Ends the launch with an error.
[[noreturn]] ACCCC_SIM_SERVICE void acccc_sim_trap(const char *assertion);
}

#endif
