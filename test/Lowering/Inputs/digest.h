// Prints a line that changes if any bit of an array does.
#include <stdio.h>

static void digest(const char *name, const void *data, size_t bytes) {
  unsigned long hash = 1469598103934665603UL;
  for (size_t at = 0; at < bytes; at++)
    hash = (hash ^ ((const unsigned char *)data)[at]) * 1099511628211UL;
  printf("%s %016lx\n", name, hash);
}

#define SHOW(array) digest(__func__, &(array), sizeof(array))
