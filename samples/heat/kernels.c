#include "heat.h"

void diffuse(int n, int rounds, double *plate, double *next) {
#pragma acc kernels
  for (int round = 0; round < rounds; round++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i * n + j] =
            0.25 * (plate[(i - 1) * n + j] + plate[(i + 1) * n + j] +
                    plate[i * n + j - 1] + plate[i * n + j + 1]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        plate[i * n + j] =
            0.25 * (next[(i - 1) * n + j] + next[(i + 1) * n + j] +
                    next[i * n + j - 1] + next[i * n + j + 1]);
  }
}
