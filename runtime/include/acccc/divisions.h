/* The ways in which a loop of tasks is cut into chunks. */
#ifndef ACCCC_DIVISIONS_H
#define ACCCC_DIVISIONS_H

/* What the size of a division means. A size of 0 asks for the default. */
enum {
  /* Iterations in each chunk; by default, one chunk for each thread. */
  acccc_by_grain,
  /* Likewise, but by default there are enough chunks to balance the load. */
  acccc_by_small_grain,
  /* The number of chunks. */
  acccc_by_count,
  /* The fewest iterations in a chunk. The chunks shrink towards the end. */
  acccc_by_remainder,
  /* As OMP_SCHEDULE says, or else by small grain. */
  acccc_by_environment
};

/* Gives one of the other manners, and its size. */
#ifdef __cplusplus
extern "C"
#endif
    int acccc_environment_division(long *size);

#endif
