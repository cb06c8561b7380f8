// Counts the solutions of the N-queens puzzle.
#include "../../common/support.h"
#include "queens.h"

#include <stdio.h>

/// The published counts, from one queen on.
static const long known[] = {
    1,   0,    0,     2,     10,     4,       40,       92,       352,
    724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624};

int main(int argc, char **argv) {
  int n = 14, depth = 4, largest = sizeof known / sizeof *known;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, largest, NULL},
                          {"--depth", &depth, largest, NULL},
                          {0}});
  double start = secondsNow();
  long found = countPlacements(n, depth);
  double seconds = secondsNow() - start;

  printf("placements of %d queens: %ld\n", n, found);
  return report(seconds, found == known[n - 1]);
}
