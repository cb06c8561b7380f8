// The one test in the bundles of bundle.test and nvidia.test.
// RUN: %compare %s -- 1000 "two words"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3)
    return 1;
  int n = atoi(argv[1]);
  long sum = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    sum += i % 7;
  printf("%s: %ld\n", argv[2], sum);
}
