#include "steps.h"

#include <cuda_runtime.h>

void square(int n, const Table *table) {
  int *values = table->values;
  for (int i = 0; i < n; i++)
    values[i] *= values[i];
}

void duplicate(int n, const int *from, int *to) {
  cudaMemcpy(to, from, n * sizeof *to, cudaMemcpyDeviceToDevice);
}

void duplicateOnHost(int n, const int *source, int *target) {
  while (n--)
    target[n] = source[n];
}
