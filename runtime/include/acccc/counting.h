/* What the planner and the runtime agree on about counts that take time. */
#ifndef ACCCC_COUNTING_H
#define ACCCC_COUNTING_H

enum {
  /* As the traits of acccc_count_fragment: there are no figures yet, and the
     time until the next ones are told is not the program's. */
  acccc_count_follows = -1
};

#endif
