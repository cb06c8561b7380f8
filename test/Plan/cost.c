// Threads start only where they pay.
// RUN: %compare %s
// RUN: %expect %s
#include "../Support/cases.h"

enum { MANY = 1 << 20 };
static float large[MANY];

static void known_to_be_small(void) {
#pragma acc region
  for (int i = 0; i < 100; i++) // says: parallelizable | too little work
    A[i] += B[i];
}

static void any_size(int n, float *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel
    a[i] += i;
}

static void few_long_iterations(int n, int m) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: i parallel
    for (int j = 0; j < m; j++)
      A[i] = large[j] - A[i];
}

static void many_small_steps(int steps, int n) {
#pragma acc region
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) // says: i parallel
      I[i] = J[n - 1 - i] ^ t;
    for (int i = 0; i < n; i++) // says: i parallel
      J[i] = I[i] + 1;
  }
}

// To clear and merge copies of this histogram would cost more than the loop.
static void sparse_histogram(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    large[K[i] * (MANY / KEYS)] += 1;
}

int main(void) {
  ALONE(known_to_be_small());
  ALONE(any_size(100, large));
  SHARED(any_size(MANY, large), SHOW(large));
  SHARED(few_long_iterations(4, MANY));
  ALONE(few_long_iterations(4, 4));
  ALONE(many_small_steps(20000, 50));
  ALONE(sparse_histogram(SIZE), SHOW(large));
}
