// What the triad and the copy share. They move the same number of bytes, so the
// ratio of their times is that of their bandwidths.
#ifndef BUNDLER_BANDWIDTH_H
#define BUNDLER_BANDWIDTH_H

#include "../../../samples/common/support.h"

#include <stdio.h>

typedef struct {
  /// Each round reads and writes three times so many doubles in all.
  int size;
  int rounds;
} Traffic;

static inline Traffic parseTraffic(int argc, char **argv) {
  Traffic traffic = {1 << 26, 200};
  const Option options[] = {{"--size", &traffic.size, 1 << 30, NULL},
                            {"--rounds", &traffic.rounds, 1000000, NULL},
                            {NULL, NULL, 0, NULL}};
  parseOptions(argc, argv, options);
  return traffic;
}

static inline int reportTraffic(Traffic traffic, double seconds, int wrong) {
  printf("bytes moved: %.0f\n",
         3.0 * sizeof(double) * traffic.size * traffic.rounds);
  return report(seconds, within("wrong elements", wrong, 0));
}

#endif
