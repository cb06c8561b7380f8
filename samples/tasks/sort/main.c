// Sorts random numbers by merging.
#include "../../common/support.h"
#include "sort.h"

#include <stdlib.h>

/// Does not depend on the order of the keys.
static unsigned long long fingerprint(int n, const unsigned *keys) {
  unsigned long long sum = 0;
  for (int i = 0; i < n; i++) {
    unsigned long long state = keys[i];
    uniform(&state);
    sum += state ^ state >> 31;
  }
  return sum;
}

int main(int argc, char **argv) {
  int n = 10000000, grain = 32768;
  parseOptions(argc, argv,
               (Option[]){{"--size", &n, 2000000000, NULL},
                          {"--grain", &grain, 2000000000, NULL},
                          {0}});
  if (grain < 2)
    fail("--grain must be at least 2");
  unsigned *keys = allocate(n, sizeof *keys);
  unsigned *spare = allocate(n, sizeof *spare);
  unsigned long long seed = 1;
  for (int i = 0; i < n; i++)
    keys[i] = (unsigned)(uniform(&seed) * n);
  unsigned long long before = fingerprint(n, keys);

  double start = secondsNow();
  sort(n, keys, spare, grain);
  double seconds = secondsNow() - start;

  int descents = 0;
  for (int i = 1; i < n; i++)
    descents += keys[i] < keys[i - 1];
  printDigest(keys, n * sizeof *keys);
  bool passed = within("keys out of order", descents, 0);
  passed &= fingerprint(n, keys) == before;
  free(keys);
  free(spare);
  return report(seconds, passed);
}
